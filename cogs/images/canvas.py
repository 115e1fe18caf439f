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

# A phone shows the picture about 330 px wide, where TEXT comes out near 12 px.
WIDTH, MARGIN, TEXT, LINE, HEADER = 800, 24, 28, 32, 76
PAPER, PANEL, GRID, MUTED, INK = "#171a21", "#232833", "#3a4150", "#aeb6c4", "#f4f6fa"
# From Okabe and Ito's palette for colour-blind readers.
BLUE, ORANGE, YELLOW = "#56b4e9", "#e69f00", "#f0e442"
PINK, GREEN, RED = "#e08fbc", "#2fc79b", "#f4743b"

_font = cache(ImageFont.load_default)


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
def _mask(shape: Shape) -> Image.Image:
    reach = math.ceil(max(math.hypot(*corner) for corner in shape)) + 1
    mask = Image.new("L", (reach * 8, reach * 8))
    ImageDraw.Draw(mask).polygon([((x + reach) * 4, (y + reach) * 4) for x, y in shape], 255)
    return mask.reduce(4)


class Canvas:
    def __init__(self, height: int, title: str) -> None:
        self.image = Image.new("RGB", (WIDTH, height), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.written: list[tuple[str, Box]] = []
        self._taken = Image.new("1", self.image.size)
        self._claims = ImageDraw.Draw(self._taken)
        self.pen.text((MARGIN, HEADER / 2), shorten(title, WIDTH - 2 * MARGIN, 36), INK, _font(36), "lm")

    def stamp(self, at: Point, *layers: Layer) -> None:
        for shape, colour in layers:
            mask = _mask(shape)
            self.image.paste(colour, (round(at[0] - mask.width / 2), round(at[1] - mask.height / 2)), mask)

    def claim(self, box: Box) -> None:
        """Keep later text out of the box."""
        self._claims.rectangle(box, 1)

    def line(self, start: Point, end: Point, colour: str, thickness: int = 2) -> None:
        """Draw a line that later text keeps clear of."""
        self.pen.line((start, end), colour, thickness)
        self._claims.line((start, end), 1, thickness)

    def free(self, box: Box, within: Box | None = None) -> bool:
        left, top, right, bottom = within or (0, 0, *self.image.size)
        inside = left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom
        return inside and self._taken.crop(box).getbbox() is None

    def crosses_text(self, start: Point, end: Point) -> bool:
        steps = int(math.dist(start, end) / 4) + 1
        dx, dy = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        path = [(start[0] + dx * step, start[1] + dy * step) for step in range(steps + 1)]
        return any(
            left <= x <= right and top <= y <= bottom
            for _, (left, top, right, bottom) in self.written
            for x, y in path
        )

    def write_inside(self, text: str, at: Point, radius: int, colour: str) -> None:
        """Write on a symbol, which has claimed the room already."""
        size = round(radius * 1.3)
        self.pen.text(at, text, colour, _font(size), "mm", stroke_width=0.5)
        self.written.append((text, around(at, width(text, size) / 2, size / 2)))

    def write(self, text: str, spots: Sequence[Point], colour: str = INK, backing: str | None = None) -> bool:
        """Centre the text on the first spot with room for it, if any has."""
        lines, half = text.split("\n"), half_size(text)
        for x, y in spots:
            if self.free(box := around((x, y), *half)):
                if backing:
                    self.pen.rounded_rectangle(box, 6, backing)
                for row, line in enumerate(lines):
                    self.pen.text((x, box[1] + (row + 0.5) * LINE), line, colour, _font(TEXT), "mm")
                self.claim(box)
                self.written.append((text, box))
                return True
        return False

    def png(self) -> bytes:
        out = io.BytesIO()
        self.image.save(out, "PNG", compress_level=3)
        return out.getvalue()


def half_size(text: str) -> Point:
    """Half the width and height that `Canvas.write` needs for the text."""
    return width(text) / 2 + 4, (text.count("\n") + 1) * LINE / 2
