import io
import math
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor

from cogs.images import canvas as c
from cogs.images import draw, ground, wording
from cogs.images.frame import frame_for
from cogs.images.maps import cast_in_view, draw_map, set_out
from cogs.images.tokens import SMALL, Token
from cogs.images.walls import OPEN, SHUT, WALL, WallsInView
from rules.combat.figures import Map
from rules.model.maps import Grid, Layout, Wall
from rules.parsing.distance import square_in
from tests.support.battle_maps import picture
from tests.support.figures import MAPS, marker, ranks, volley


def lines(figure):
    return {text for text, _ in draw_map(figure).written}


def pieces(figure):
    frame = frame_for(figure)
    found = set_out(figure, frame, cast_in_view(figure, frame), WallsInView(frame, figure.layout.walls))
    return {each.marker.who.name: each for each in found}


def labels(*markers):
    return {name: each.token.label for name, each in pieces(Map("ft", markers)).items()}


def random_map(seed):
    rng = Random(seed)
    span, markers = rng.choice((20, 100, 600)), []

    def place():
        return rng.randint(-span, span), rng.randint(-span, span)

    for n in range(rng.randint(1, 6)):
        markers.append(marker(f"Hero {n}", *place()))
    for group in rng.sample(("Levy", "Orc", "Wolf", "Crossbowman of the Watch", "Ogre"), rng.randint(0, 5)):
        side, cover = rng.choice(("", "", "party", "neutral", "wild")), rng.choice(("", "", "low", "high"))
        markers += ranks(group, rng.randint(1, 32), *place(), side=side, cover=cover)
    markers = [each._replace(down=rng.random() < 0.1) for each in markers]
    if seed % 3:
        return Map("ft", tuple(markers))
    return volley(100, 15, markers, mark=(markers[-1].at.x, markers[-1].at.y))


EVERY_MAP = MAPS | {f"seed {seed}": random_map(seed) for seed in range(18)}


@pytest.fixture(scope="module", params=EVERY_MAP)
def drawn(request):
    return EVERY_MAP[request.param], draw_map(EVERY_MAP[request.param])


def test_no_text_is_over_other_text_or_outside_the_font(drawn):
    _, canvas = drawn
    for (_, a), (_, b) in combinations(canvas.written, 2):
        assert min(a[2], b[2]) - max(a[0], b[0]) < 1 or min(a[3], b[3]) - max(a[1], b[1]) < 1
    assert all(char.isascii() or char == "…" for text, _ in canvas.written for char in text)


def test_every_token_is_whole_and_has_its_sides_colour_and_its_own_label(drawn):
    figure, canvas = drawn
    shown, frame = pieces(figure), frame_for(figure)
    for each in figure.markers:
        assert each.who.name in shown or (figure.mark and not each.hits)
    for _, token, _, at in shown.values():
        assert token.label
        assert token.radius >= SMALL
        assert frame.shows(at, token.radius - 0.01)
        painted = canvas.image.crop(c.around(at, token.radius, token.radius)).getcolors(10_000)
        assert {colour: count for count, colour in painted}[ImageColor.getrgb(token.colour)] > 50
    for one, other in combinations(shown.values(), 2):
        assert math.dist(one.at, other.at) >= 2 * one.token.radius
        same_side = one.marker.who.side_name == other.marker.who.side_name
        assert (one.token.colour == other.token.colour) == same_side
        assert not (same_side and one.token.label == other.token.label)


def test_the_edges_say_where_the_frame_puts_things(drawn):
    figure, canvas = drawn
    frame, grid = frame_for(figure), figure.layout.grid
    square = grid.square if grid else 5
    for text, (left, top, right, bottom) in canvas.written:
        if bottom < frame.plot[1]:
            x = (square_in(f"{text}1")[0] + 0.5) * square if text.isalpha() else float(text.replace(",", ""))
            assert frame.pixel(x, 0)[0] == pytest.approx((left + right) / 2)
        elif right < frame.plot[0] and top < frame.plot[3]:
            y = (int(text) - 0.5) * square if grid or figure.layout.walls else float(text.replace(",", ""))
            assert frame.pixel(0, y)[1] == pytest.approx((top + bottom) / 2)


def test_a_melee_is_opened_out_and_the_distant_archer_stays_put():
    shown = pieces(Map("ft", (marker("Aldith", 0), marker("Brand", 300), *ranks("Bandit", 3, 305, -5))))
    assert shown["Aldith"].at == shown["Aldith"].place
    assert all(shown["Brand"].at[0] < shown[f"Bandit {n}"].at[0] for n in (1, 2, 3))
    assert shown["Bandit 1"].at[1] < shown["Bandit 2"].at[1] < shown["Bandit 3"].at[1]


def test_a_token_is_not_moved_across_a_wall():
    markers = (marker("Aldith", 2.5, 52.5), *ranks("Guard", 6, 192.5, 47.5, abreast=3))
    figure = Map("ft", markers, layout=Layout(Grid(48, 27, 5), (Wall(200, 0, 200, 135),)))
    assert all(each.at[0] < frame_for(figure).pixel(200, 0)[0] for each in pieces(figure).values())


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("three", {"Aria", "Bram", "Troll", "low cover", "high cover", "grid 20 ft"}),
        ("thirty", {"Aria", "Bram", "Zoe", "Dagmar", "Chief", "Levy 1-15", "Archer 1-10", "down"}),
        ("two hundred", {"Aria", "Bram", "Zoe", "Dagmar", "Levy 1-28", "Wolf 1-28", "Knight 1-28"}),
        ("one place", {"Aria", "Bram", "Orc 1-198"}),
        ("foreign", {"Character", "NPC 1-4"}),
        ("scattered", {"and 186 more"}),
        ("siege", {"J", "5", "+20", "20 ft", "shut door", "square 5 ft"}),
        ("walls alone", {"J", "5", "20 ft"}),
    ],
)
def test_what_is_written(name, key):
    assert key <= lines(MAPS[name])


def test_a_count_never_reads_as_a_members_number():
    levy = ranks("Levy", 26, 0)
    assert "13 x Levy" in lines(Map("ft", levy[::2]))
    assert "Levy 13" in lines(Map("ft", levy[12:13]))


def test_labels_come_from_names():
    found = labels(
        marker("Brand", 0),
        marker("Bryn", 0),
        marker("Agent 7", 0, npc=True),
        *ranks("Gob", 1, 0),
        marker("Snaga", 5, npc=True, group="Gob"),
        *ranks("Wolf", 1, 0),
    )
    assert found == {"Brand": "B", "Bryn": "Br", "Agent 7": "A", "Gob 1": "1", "Snaga": "S", "Wolf 1": "w1"}


def test_a_groups_letter_is_never_one_that_reads_as_a_digit():
    assert labels(*ranks("Gob", 1, 0), *ranks("Levy", 1, 0)) == {"Gob 1": "1", "Levy 1": "a1"}


def test_the_hidden_change_nobodys_label_on_the_gms_copy():
    hidden = marker("Wight", 0, npc=True, hidden=True), *ranks("Lurker", 2, 0, hidden=True)
    seen = marker("Wolf", 0, npc=True), *ranks("Gob", 2, 0)
    assert labels(*seen).items() <= labels(*hidden, *seen).items()


def test_a_volley_is_framed_on_the_people_and_names_the_worst_hit_first():
    figure = MAPS["volley"]
    shown = lines(figure)
    assert f"Levy 1-30: {sum(shaft.struck for shaft in figure.shafts)} hits" in shown
    assert "1 out of view" in shown
    assert any("fell wide" in line for line in shown)
    assert draw(figure) != draw(replace(figure, origin=(1200, 0)))
    many = (*(marker(f"Hero {n}", 600, n) for n in range(20)), *ranks("Orc", 1, 605, hits=2))
    assert "Orc 1: 2 hits" in lines(replace(figure, markers=many))


def test_every_state_has_its_own_shape():
    shapes = []
    for state in (
        {},
        {"npc": True},
        {"down": True},
        {"hidden": True},
        {"hit": True},
        {"cover": "low"},
        {"cover": "high"},
    ):
        canvas = c.Canvas(80, 80)
        Token("A", c.BLUE, 21, **state).draw(canvas, (40, 40))
        shapes.append(canvas.image.convert("L").point(lambda grey: 255 if grey > 110 else 0))
    assert all(ImageChops.difference(a, b).histogram()[255] > 100 for a, b in combinations(shapes, 2))


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("far", [30, 150])
def test_walls_and_doors_lie_on_the_picture(whole, far):
    """The picture is red to the left of the wall and blue to its right."""
    painted, kept = Image.new("RGB", (2000, 1000), "blue"), io.BytesIO()
    painted.paste("red", (0, 0, 500, 1000))
    painted.save(kept, "JPEG")
    walls = (
        Wall(50, 0, 50, 40),
        Wall(50, 40, 50, 45, kind="door"),
        Wall(50, 45, 50, 50, kind="door", open=True),
    )
    markers = marker("Ann", 32.5, 42.5), marker("Bob", 32.5 + far, 42.5)
    figure = Map("ft", markers, layout=Layout(Grid(40, 20, 5, picture="halves"), walls), whole=whole)
    image, frame = draw_map(figure, kept.getvalue()).image, frame_for(figure)

    def colour(y, aside=0):
        across, down = frame.pixel(50, y)
        return image.getpixel((round(across + aside), round(down)))

    assert colour(32.5) == ImageColor.getrgb(WALL.colour)
    assert colour(42.5) == ImageColor.getrgb(SHUT.colour)
    assert colour(49) not in [ImageColor.getrgb(style.colour) for style in (WALL, SHUT, OPEN)]
    assert colour(32.5, -11) == pytest.approx((255, 0, 0), abs=20)
    assert colour(32.5, 11) == pytest.approx((0, 0, 255), abs=20)


def test_the_frame_stays_on_the_map():
    field = frame_for(Map("ft", (marker("Ann", 2.5, 2.5),), layout=Layout(Grid(48, 27, 5)))).field
    assert field[:2] == pytest.approx((0, 0), abs=0.5)


def test_only_so_many_pictures_stay_decoded():
    kept = picture((2048, 2048), "JPEG")
    for key in "abc":
        draw_map(Map("ft", (marker("Ann", 5, 5),), layout=Layout(Grid(40, 40, 5, picture=key))), kept)
    assert [key for key, _ in ground._decoded] == ["c"]


def test_letters_the_font_lacks_are_spelled_plainly():
    assert wording.plain("Łucja Ærøß 🏹 Ｘ") == "Lucja Aeross X"
