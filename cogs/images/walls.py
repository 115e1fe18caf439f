"""Walls, doors and windows on a map."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.images import canvas as c
from cogs.images import wording
from cogs.images.frame import TEXT, WIDTH, Frame
from rules.model.maps import Wall

MOST_HEIGHTS = 8
"""How many walls have their height written on them, the longest first."""
_SWING = math.radians(70)
_UNDERFOOT = 5
"""In px. A wall this near to someone may be the one that they stand on."""


class Style(NamedTuple):
    name: str
    colour: str
    thickness: int


WALL, LOW_WALL = Style("wall", c.INK, 3), Style("wall", "#e3c08d", 5)
WINDOW = Style("window", "#9fe3ff", 2)
SHUT, OPEN = Style("shut door", c.YELLOW, 7), Style("open door", c.GREEN, 4)


def style_of(wall: Wall) -> Style:
    if wall.kind == "door":
        return OPEN if wall.open else SHUT
    if wall.kind == "window":
        return WINDOW
    return LOW_WALL if wall.height else WALL


class WallsInView:
    def __init__(self, frame: Frame, walls: Sequence[Wall]) -> None:
        left, top, right, bottom = frame.field
        self._frame = frame
        self._lines = [
            (wall, frame.pixel(wall.x1, wall.y1), frame.pixel(wall.x2, wall.y2))
            for wall in walls
            if (wall.x1 >= left or wall.x2 >= left)
            and (wall.x1 <= right or wall.x2 <= right)
            and (wall.y1 >= top or wall.y2 >= top)
            and (wall.y1 <= bottom or wall.y2 <= bottom)
        ]
        self._mask: Image.Image | None = None

    @property
    def styles(self) -> set[Style]:
        return {style_of(wall) for wall, _, _ in self._lines}

    def draw(self, canvas: c.Canvas) -> None:
        """Each has a dark edge, so that it shows on any picture. An open door is drawn swung aside."""
        if not self._lines:
            return
        times = math.ceil(self._frame.width / WIDTH)
        lines = [
            (style_of(wall), (start, _swung(start, end) if wall.open else end))
            for wall, start, end in self._lines
        ]
        lines.sort(key=lambda line: line[0] in (SHUT, OPEN))
        # Drawn on a copy, of which only the plot is kept: a wall may run on past it.
        copy = canvas.image.copy()
        pen = ImageDraw.Draw(copy)
        for style, ends in lines:
            pen.line(ends, c.PAPER, (style.thickness + 2) * times)
        for style, ends in lines:
            pen.line(ends, style.colour, style.thickness * times)
        canvas.image.paste(copy.crop(self._frame.plot), self._frame.plot)

    def write_heights(self, canvas: c.Canvas, unit: str) -> None:
        with_height = [line for line in self._lines if line[0].height and not line[0].kind]
        with_height.sort(key=lambda line: -math.dist(line[1], line[2]))
        for wall, (x1, y1), (x2, y2) in with_height[:MOST_HEIGHTS]:
            text = f"{wording.number(wall.height)} {unit}"
            along = [
                (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in (0.15, 0.85, 0.5, 0.3, 0.7)
            ]
            # Beside an end comes last: it is for a wall so short that the words would hide it.
            spots = (along if math.dist((x1, y1), (x2, y2)) > 90 else []) + [
                (x1, min(y1, y2) - 16),
                (x2, max(y1, y2) + 16),
            ]
            spots = [spot for spot in spots if self._frame.shows(spot, 14)]
            canvas.write(text, spots, LOW_WALL.colour, c.PAPER, TEXT - 3)

    def lie_between(self, start: c.Point, end: c.Point) -> bool:
        """Whether a token that is moved from the one pixel to the other would seem to have crossed a wall."""
        length = math.dist(start, end)
        if not self._lines or length <= _UNDERFOOT:
            return False
        mask = self._solid()
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        path = (
            (start[0] + dx * step, start[1] + dy * step) for step in range(_UNDERFOOT, int(length) + 1, 2)
        )
        return any(self._frame.shows(at, 1) and mask.getpixel((int(at[0]), int(at[1]))) for at in path)

    def _solid(self) -> Image.Image:
        if self._mask is None:
            self._mask = Image.new("1", self._frame.plot[2:])
            pen = ImageDraw.Draw(self._mask)
            for _, start, end in self._lines:
                pen.line((start, end), 1, 3)
        return self._mask


def _swung(hinge: c.Point, end: c.Point) -> c.Point:
    ((x, y),) = c.turned(((end[0] - hinge[0], end[1] - hinge[1]),), _SWING)
    return hinge[0] + x, hinge[1] + y
