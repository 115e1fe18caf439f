"""The picture of the demo's ground: a road across a meadow, and a ruined field wall beside it."""

import io
import math
from random import Random

from PIL import Image, ImageDraw, ImageFilter

COLUMNS, ROWS = 36, 24
WALL_FROM, WALL_TO = "G8", "G18"
_WALL_X, _WALL_TOP, _WALL_BOTTOM = 6, 7, 17
"""In squares: the top left corners of the two that are named above."""
_SQUARE = 40
_TREES = (
    (2, 2.5),
    (9, 1.5),
    (12.5, 3),
    (24, 2),
    (30, 3.5),
    (34, 1.5),
    (3, 21.5),
    (15, 22),
    (26, 21),
    (33, 22),
)


def picture() -> bytes:
    """As a PNG, the same every time."""
    rng = Random(1)
    image = Image.new("RGB", (COLUMNS * _SQUARE, ROWS * _SQUARE), "#6f9450")
    pen = ImageDraw.Draw(image)

    def patch(x: float, y: float, radius: float, *colours: str) -> None:
        pen.circle((x * _SQUARE, y * _SQUARE), radius * _SQUARE, rng.choice(colours))

    for _ in range(500):
        patch(rng.uniform(0, COLUMNS), rng.uniform(0, ROWS), rng.uniform(0.3, 1), "#688c4a", "#779c57")
    for step in range(COLUMNS * 8):
        x = step / 8
        middle = 12.5 + 6.5 / (1 + math.exp((x - 15) / 3.5))
        patch(x, middle + rng.uniform(-0.2, 0.2), 1.3, "#b39c72", "#ad966c")
    image = image.filter(ImageFilter.BoxBlur(4))
    pen = ImageDraw.Draw(image)

    for x, y in _TREES:
        patch(x + 0.3, y + 0.3, 1.6, "#4c6a38")
        for _ in range(30):
            patch(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1), 0.55, "#2f5a30", "#3a6a38", "#447840")
    for _ in range(160):
        x, y = _WALL_X + rng.uniform(-0.25, 0.25), rng.uniform(_WALL_TOP, _WALL_BOTTOM)
        patch(x, y, 0.2, "#8d8d88", "#a5a59e", "#6f6f6b")
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=1)
    return out.getvalue()
