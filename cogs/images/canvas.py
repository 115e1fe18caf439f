"""The palette, and a surface whose text never overlaps.

Only small masks are supersampled: smoothing the whole picture would take four times the memory.
"""

import io
import math
from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Shape = tuple[Point, ...]
Layer = tuple[Shape, str]
"""A shape and its colour."""

# A phone shows a chart about 330 px wide, where TEXT comes out near 12 px.
WIDTH, MARGIN, HEADER = 800, 24, 76
TEXT, HEADING, LEADING = 28, 36, 4
PAPER, PANEL, GRID, MUTED, INK = "#171a21", "#232833", "#3a4150", "#aeb6c4", "#f4f6fa"
# From Okabe and Ito's palette for colour-blind readers.
BLUE, ORANGE, YELLOW = "#56b4e9", "#e69f00", "#f0e442"
PINK, GREEN, RED = "#e08fbc", "#2fc79b", "#f4743b"

_font = cache(ImageFont.load_default)


@lru_cache(maxsize=1024)
def width(text: str, size: int = TEXT) -> float:
    return max(map(_font(size).getlength, text.split("\n")))


def shorten(text: str, room: float, size: int = TEXT) -> str:
    while len(text) > 1 and (wide := width(text, size)) > room:
        text = text[: max(0, min(len(text) - 2, int(len(text) * room / wide)))].rstrip() + "…"
    return text


def around(at: Point, half_width: float, half_height: float) -> Box:
    return at[0] - half_width, at[1] - half_height, at[0] + half_width, at[1] + half_height


def star(points: int, *radii: float) -> Shape:
    """A polygon, first corner up, whose corners cycle through the radii."""
    corners = radii * points
    turn = math.tau / len(corners)
    return tuple((r * math.sin(i * turn), -r * math.cos(i * turn)) for i, r in enumerate(corners))


def rectangle(left: float, top: float, right: float, bottom: float) -> Shape:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def ring(radius: float, half_thickness: float) -> Shape:
    outer, inner = star(48, radius + half_thickness), star(48, radius - half_thickness)
    return *outer, outer[0], inner[0], *reversed(inner)


def turned(shape: Shape, angle: float) -> Shape:
    cos, sin = math.cos(angle), math.sin(angle)
    return tuple((x * cos - y * sin, x * sin + y * cos) for x, y in shape)


@lru_cache(maxsize=128)
def mask_of(shape: Shape) -> Image.Image:
    reach = math.ceil(max(math.hypot(*corner) for corner in shape)) + 1
    mask = Image.new("L", (reach * 8, reach * 8))
    ImageDraw.Draw(mask).polygon([((x + reach) * 4, (y + reach) * 4) for x, y in shape], 255)
    return mask.reduce(4)


@lru_cache(maxsize=512)
def lettering(text: str, size: int, bold: bool = False) -> Image.Image:
    """One line of text as a mask. Setting type is the slowest part of drawing, so it is kept."""
    mask = Image.new("L", (math.ceil(width(text, size)) + 4, round(size * 1.4)))
    middle = mask.width / 2, mask.height / 2
    ImageDraw.Draw(mask).text(middle, text, 255, _font(size), "mm", stroke_width=0.6 if bold else 0)
    return mask


def paint(image: Image.Image, at: Point, mask: Image.Image, colour: str) -> None:
    """Centre the mask on the point."""
    image.paste(colour, (round(at[0] - mask.width / 2), round(at[1] - mask.height / 2)), mask)


class Canvas:
    def __init__(self, wide: int, high: int) -> None:
        self.image = Image.new("RGB", (wide, high), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.written: list[tuple[str, Box]] = []
        self._taken: list[Box] = []

    def heading(self, text: str) -> None:
        text = shorten(text, self.image.width - 2 * MARGIN, HEADING)
        self.write(text, [(MARGIN + width(text, HEADING) / 2, HEADER / 2)], size=HEADING)

    def stamp(self, at: Point, *layers: Layer) -> None:
        for shape, colour in layers:
            paint(self.image, at, mask_of(shape), colour)

    def claim(self, box: Box) -> None:
        """Keep later text out of the box."""
        self._taken.append(box)

    def free(self, box: Box) -> bool:
        left, top, right, bottom = box
        if left < 0 or top < 0 or right > self.image.width or bottom > self.image.height:
            return False
        return not any(left < b[2] and b[0] < right and top < b[3] and b[1] < bottom for b in self._taken)

    def write(
        self, text: str, spots: Sequence[Point], colour: str = INK, backing: str = "", size: int = TEXT
    ) -> bool:
        """Centre the text on the first spot with room for it, if any has."""
        half = half_size(text, size)
        for x, y in spots:
            if self.free(box := around((x, y), *half)):
                if backing:
                    self.pen.rounded_rectangle(box, 6, backing)
                for row, line in enumerate(text.split("\n")):
                    middle = x, box[1] + (row + 0.5) * (size + LEADING)
                    paint(self.image, middle, lettering(line, size), colour)
                self.claim(box)
                self.written.append((text, box))
                return True
        return False

    def jpeg(self) -> bytes:
        """JPEG is many times quicker to encode than PNG or WebP."""
        out = io.BytesIO()
        self.image.save(out, "JPEG", quality=85, subsampling="4:4:4")
        return out.getvalue()


def half_size(text: str, size: int = TEXT) -> Point:
    """Half the width and height that `Canvas.write` needs for the text."""
    return width(text, size) / 2 + 4, (text.count("\n") + 1) * (size + LEADING) / 2
