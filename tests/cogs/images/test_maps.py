from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from PIL import ImageChops, ImageColor

from cogs.images import canvas as c
from cogs.images import draw, wording
from cogs.images.frame import frame_for
from cogs.images.maps import draw_map
from rules.combat.figures import Map, Marker
from tests.support.figures import MAPS, ranks, volley


def lines(figure):
    return {line for text, _ in draw_map(figure).written for line in text.split("\n")}


def random_map(seed):
    rng = Random(seed)
    span, markers = rng.choice((20, 100, 600)), []

    def place():
        return rng.randint(-span, span), rng.randint(-span, span)

    for n in range(rng.randint(1, 6)):
        markers.append(Marker(f"Hero {n}", *place(), False, active=n == 0))
    for group in rng.sample(
        ("Levy", "Orc", "Wolf", "Crossbowman of the Watch", "Gob", "Pike"), rng.randint(0, 6)
    ):
        markers += ranks(group, rng.randint(1, 32), *place(), cover=rng.choice(("", "", "low", "high")))
    markers = [replace(each, down=rng.random() < 0.1) for each in markers]
    if seed % 3:
        return Map("ft", tuple(markers))
    return volley(100, 15, markers, mark=(markers[-1].x, markers[-1].y))


EVERY_MAP = MAPS | {f"seed {seed}": random_map(seed) for seed in range(18)}


@pytest.fixture(scope="module", params=EVERY_MAP)
def drawn(request):
    return EVERY_MAP[request.param], draw_map(EVERY_MAP[request.param])


def test_no_text_is_over_other_text_or_outside_the_font(drawn):
    _, canvas = drawn
    for (_, a), (_, b) in combinations(canvas.written, 2):
        assert min(a[2], b[2]) - max(a[0], b[0]) < 1 or min(a[3], b[3]) - max(a[1], b[1]) < 1
    assert all(char.isascii() or char in "…·" for text, _ in canvas.written for char in text)


def test_every_marker_is_painted_on_its_place_and_no_label_covers_it(drawn):
    figure, canvas = drawn
    frame = frame_for(figure)
    colours = {ImageColor.getrgb(colour) for colour in (c.BLUE, c.ORANGE, c.PINK, c.GREEN, c.RED, c.YELLOW)}
    for marker in figure.markers:
        x, y = frame.pixel(marker.x, marker.y)
        if not frame.shows((x, y), 24):
            assert figure.mark
            assert not marker.hits
            continue
        over = [text for text, box in canvas.written if box[0] < x < box[2] and box[1] < y < box[3]]
        assert over in ([], [wording.member_number(marker)])
        if not over and not marker.hidden:
            # A neighbour's dark outline may pass over the very centre.
            assert colours & {colour for _, colour in canvas.image.crop(c.around((x, y), 4, 4)).getcolors()}


def test_the_axes_say_where_the_frame_puts_things(drawn):
    figure, canvas = drawn
    frame, checked = frame_for(figure), 0
    for text, (left, top, right, bottom) in canvas.written:
        if 0 < top - frame.plot[3] < 10 and right > frame.plot[0]:
            assert frame.pixel(float(text.replace(",", "")), 0)[0] == pytest.approx((left + right) / 2)
            checked += 1
        elif right < frame.plot[0] and top < frame.plot[3]:
            assert frame.pixel(0, float(text.replace(",", "")))[1] == pytest.approx((top + bottom) / 2)
    assert checked >= 2


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("three", {"Aria", "Bram", "Troll", "their turn", "low cover", "high cover"}),
        ("thirty", {"Aria", "Bram", "Zoe", "Dagmar", "Chief", "Levy 1-15", "Archer 1-10"}),
        ("two hundred", {"Aria", "Bram", "Zoe", "Dagmar", "Levy 1-28", "Wolf 1-28", "Knight 1-28"}),
        ("one place", {"Aria", "Bram", "Orc 1-198"}),
        ("foreign", {"Character A", "Character B", "NPC C 1-4"}),
    ],
)
def test_everyone_is_named(name, labels):
    shown = lines(MAPS[name])
    assert labels <= shown
    assert not any("unnamed" in line for line in shown)


def test_characters_are_named_first_and_the_rest_are_counted():
    shown = lines(MAPS["scattered"])
    assert {f"N{n}w" for n in range(5)} <= {line[:3] for line in shown}
    assert any(line.endswith("unnamed") for line in shown)


def test_a_count_never_reads_as_a_members_number():
    levy = ranks("Levy", 26, 0)
    assert "13 x Levy" in lines(Map("ft", levy[::2]))
    assert "Levy 13" in lines(Map("ft", levy[12:13]))


def test_only_a_group_shares_a_name():
    pair = Marker("Agent 6", 0, 0, True), Marker("Agent 7", 0, 0, True)
    assert {"Agent 6", "Agent 7"} <= lines(Map("ft", pair))
    assert {"Gob 1-3", "Snaga"} <= lines(
        Map("ft", (*ranks("Gob", 3, 0), Marker("Snaga", 5, 0, True, group="Gob")))
    )


def test_a_volley_is_framed_on_the_people_and_numbers_them():
    figure = MAPS["volley"]
    shown = lines(figure)
    assert {str(n) for n, levy in enumerate(figure.markers[:30], 1) if not levy.down} <= shown
    assert f"Levy 1-30: {sum(shaft.struck for shaft in figure.shafts)} hits" in shown
    assert any("1 out of view" in line and "fell wide" in line for line in shown)
    assert draw(figure) != draw(replace(figure, origin=(1200, 0)))


def test_every_state_has_its_own_shape():
    shapes = []
    for change in (
        {},
        {"npc": True},
        {"down": True},
        {"hidden": True},
        {"hits": 1},
        {"active": True},
        {"cover": "low"},
        {"cover": "high"},
    ):
        figure = Map("m", (replace(Marker("A", 0, 0, False), **change),))
        symbol = draw_map(figure).image.crop(c.around(frame_for(figure).pixel(0, 0), 38, 38))
        shapes.append(symbol.convert("L").point(lambda grey: 255 if grey > 110 else 0))
    assert all(ImageChops.difference(a, b).histogram()[255] > 150 for a, b in combinations(shapes, 2))


def test_letters_the_font_lacks_are_spelled_plainly():
    assert wording.plain("Łucja Ærøß 🏹 Ｘ") == "Lucja Aeross X"
