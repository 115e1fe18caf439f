import io
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from cogs.images import describe, draw
from tests.support.figures import CHARTS, FORECASTS, MAPS

FIGURES = MAPS | CHARTS | FORECASTS


def test_pillow_is_not_loaded_until_something_is_drawn():
    code = "import sys, cogs.images; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0


@pytest.mark.parametrize("figure", FIGURES.values(), ids=FIGURES)
def test_pictures_are_small_jpegs_with_alt_text(figure):
    image = Image.open(io.BytesIO(draw(figure)))
    assert (image.format, image.mode) == ("JPEG", "RGB")
    assert max(image.size) <= (1800 if getattr(figure, "whole", False) else 1100)
    assert 0 < len(describe(figure)) <= 1024


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("three", "Bram (party, low cover, marked B) at 15 ft. Troll (foe, high cover, marked T) at 90 ft."),
        ("far", "Bandit 1-25 (foe) from 300 ft to (320, 20) ft."),
        ("foreign", "Лучник (party, marked A) at 0 m."),
        ("siege", "Map of squares A1 to AD20. Aria (party, marked A) at J5, 20 ft up."),
        ("siege", "5 wall segments. Shut door at K10. Open door at E4."),
        ("scattered", " more."),
    ],
)
def test_alt_text_gives_the_facts_and_says_what_it_left_out(name, words):
    assert words in describe(MAPS[name])
