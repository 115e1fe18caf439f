import io
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from cogs.images import describe, draw
from tests.support.figures import CHARTS, MAPS

FIGURES = MAPS | CHARTS


def test_pillow_is_not_loaded_until_something_is_drawn():
    code = "import sys, cogs.images; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0


@pytest.mark.parametrize("figure", FIGURES.values(), ids=FIGURES)
def test_pictures_are_small_opaque_pngs_with_alt_text(figure):
    image = Image.open(io.BytesIO(draw(figure)))
    assert (image.format, image.mode) == ("PNG", "RGB")
    assert max(image.size) <= 1000
    assert 0 < len(describe(figure)) <= 1024


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("three", "Aria (their turn) at x 0, y 0. Bram (low cover) at x 15, y 0. Troll (NPC, high cover) at"),
        ("far", "Bandit 1-25 (NPC) at x 300 to 320, y 0 to 20."),
        ("foreign", "Лучник (drawn as Character A) at x 0, y 0."),
        ("scattered", " more."),
    ],
)
def test_alt_text_gives_the_facts_and_says_what_it_left_out(name, words):
    assert words in describe(MAPS[name])
