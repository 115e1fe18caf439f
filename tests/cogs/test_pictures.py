import io
import random
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from cogs.pictures import describe, draw, words
from cogs.pictures.chart import draw_chart
from cogs.pictures.field import draw_map
from rules.combat.figures import Chart, Map, Marker, Shaft, Stretch
from rules.parsing.text import plural


def ranks(stem, n, x):
    return tuple(Marker(f"{stem} {i + 1}", x + i // 4 * 5, i % 4 * 5 - 5, True) for i in range(n))


def volley(n, spread, origin=(0, 0)):
    rng = random.Random(n)
    points = [(rng.gauss(600, spread), rng.gauss(0, spread)) for _ in range(n)]
    foes = ranks("Bandit", 12, 595)
    under = [next((m for m in foes if max(abs(m.x - x), abs(m.y - y)) < 1.5), None) for x, y in points]
    markers = (*(replace(m, hits=under.count(m)) for m in foes), Marker("Aria", *origin, False))
    shafts = tuple(Shaft(x, y, m is not None) for (x, y), m in zip(points, under, strict=True))
    return Map("ft", markers, shafts, (600, 0), origin)


def scatter():
    rng = random.Random(1)
    spots = [(rng.uniform(-1e5, 1e5), rng.uniform(-1e5, 1e5)) for _ in range(200)]
    return Map("ft", tuple(Marker(f"N{i}".ljust(64, "w"), *at, i < 195) for i, at in enumerate(spots)))


def stretches(*rows):
    return tuple(Stretch(*row) for row in rows)


PARTY = (Marker("Aria", 0, 0, False), Marker("Bram", 0, 0, False), Marker("Zoë", 30, 0, False, down=True))
MASTERY = stretches(
    ("point blank", 105, 0.95),
    ("direct", 210, 0.65),
    *(("volley", 210 + 126 * n, 0.3 / n**2) for n in range(1, 6)),
)
BANDS = stretches(
    ("close quarters", 1, 0.4),
    ("close", 8, 1),
    ("short", 15, 0.7),
    ("medium", 30, 0.55),
    ("long", 60, 0.3),
    ("extreme", 90, 0.05),
)
FIGURES = {
    "line": Map("ft", (*PARTY, *ranks("Bandit", 8, 300), Marker("Scout", 420, 0, True, hidden=True))),
    "ranks": Map("ft", (*PARTY, *ranks("Bandit", 12, 60))),
    "heap": Map("m", (*PARTY[:2], *(Marker(f"Orc {i}", 0, 0, True, down=i > 190) for i in range(1, 199)))),
    "scatter": scatter(),
    "foreign": Map("m", (Marker("Лучник", 0, 0, False), Marker("🏹", 20, 0, False), *ranks("盗賊", 4, 60))),
    "empty": Map("m", ()),
    "volley": volley(20, 9),
    "storm": volley(500, 14, (200, 400)),
    "underfoot": volley(1, 0, (600, 0)),
    "mastery": Chart("ft", MASTERY, 210),
    "bands": Chart("m", BANDS, 22.5),
    "touching": Chart("m", BANDS, 0),
    "beyond": Chart("m", BANDS, 120),
    "fine": Chart(
        "ft", MASTERY[:2] + stretches(*(("volley", 210 + 21 * n, 0.4 / n) for n in range(1, 31))), 840
    ),
}
every_figure = pytest.mark.parametrize("figure", FIGURES.values(), ids=FIGURES)


def written(figure):
    return (draw_map(figure) if isinstance(figure, Map) else draw_chart(figure)).written


def lines(figure):
    return {line for text, _ in written(figure) for line in text.split("\n")}


def test_pillow_is_not_loaded_until_something_is_drawn():
    code = "import sys, cogs.pictures; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0


@every_figure
def test_pictures_are_small_opaque_pngs_with_alt_text(figure):
    image = Image.open(io.BytesIO(draw(figure)))
    assert (image.format, image.mode) == ("PNG", "RGB")
    assert max(image.size) <= 900
    assert 0 < len(describe(figure)) <= 1024


@every_figure
def test_text_never_overlaps_and_is_all_in_the_font(figure):
    for (_, a), (_, b) in combinations(written(figure), 2):
        assert min(a[2], b[2]) - max(a[0], b[0]) < 1 or min(a[3], b[3]) - max(a[1], b[1]) < 1
    assert all(char.isascii() or char in "…·" for line in lines(figure) for char in line)


def test_crowded_runs_share_a_label():
    assert {"Aria", "Bram", "Zoe", "Bandit 1-8", "Scout"} <= lines(FIGURES["line"])
    assert {"Aria", "Bram", "Orc 1-190", "Orc 191-198"} <= lines(FIGURES["heap"])
    assert words.collapse(["Orc 7", "Orc 1", "Orc", "Orc 2"]) == [("Orc", " 1-2, 7"), ("Orc", "")]


def test_characters_are_named_first_and_the_rest_are_counted():
    shown = lines(FIGURES["scatter"])
    assert {f"N{i}" for i in range(195, 200)} <= {line[:4] for line in shown}
    assert any(line.endswith("unlabelled") for line in shown)


def test_a_volley_frames_the_mark_and_names_the_struck():
    figure = FIGURES["volley"]
    struck = {f"{m.name}: {plural(m.hits, 'hit')}" for m in figure.markers if m.hits}
    assert struck
    assert struck <= lines(figure)
    assert any("1 out of view" in line for line in lines(figure))
    assert draw(figure) != draw(replace(figure, origin=(1200, 0)))


def test_every_state_has_its_own_shape():
    plain = Marker("A", 0, 0, False)
    shapes = []
    for change in ({}, {"npc": True}, {"down": True}, {"hidden": True}, {"hits": 1}):
        symbol = draw_map(Map("m", (replace(plain, **change),))).image.crop((376, 232, 424, 280))
        shapes.append(symbol.convert("L").point(lambda grey: 255 * (grey > 110)))
    assert all(ImageChops.difference(a, b).histogram()[255] > 40 for a, b in combinations(shapes, 2))


def test_names_the_font_lacks_get_stand_ins_that_the_alt_text_explains():
    assert words.plain("Łucja Ærøß 🏹 Ｘ") == "Lucja Aeross X"
    assert {"Character A", "Character B", "NPC C 1-4"} <= lines(FIGURES["foreign"])
    assert "Лучник (drawn as Character A) at x 0, y 0." in describe(FIGURES["foreign"])


def test_a_chart_labels_every_band_step_and_boundary():
    expected = {"quarters", "close", "short", "medium", "long", "extreme", "this shot: 22.5 m"}
    expected |= {"40%", "100%", "70%", "55%", "30%", "5%", "0", "1", "8", "15", "30", "60", "90"}
    assert expected <= lines(FIGURES["bands"])
    assert [text for text, _ in written(FIGURES["fine"])].count("volley") == 1


def test_a_boundary_belongs_to_the_nearer_stretch():
    assert "65% to hit at 210 ft (direct)" in describe(FIGURES["mastery"])
    assert "0% to hit at 120 m (out of range)" in describe(FIGURES["beyond"])


def test_percentages_never_round_to_a_certainty():
    assert [words.percent(p) for p in (0, 0.002, 0.5, 0.998, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_alt_text_groups_runs_and_says_what_it_left_out():
    assert "Bandit 1-8 (NPC) at x 300 to 305, y -5 to 10." in describe(FIGURES["line"])
    assert describe(FIGURES["scatter"]).endswith(" more.")
