"""Cutting the stretch that lies along a line out of a wall."""

import math

from rules.model.maps import Wall
from rules.model.terrain.index import TINY

_SLANT = 0.7
"""A wall lies along a line only if this much of its length does: within about 45 degrees."""


def without(wall: Wall, line: Wall, tolerance: float) -> list[Wall] | None:
    """What is left of a wall, or None if no part of it lies along the line, to within the tolerance."""
    length = math.hypot(line.x2 - line.x1, line.y2 - line.y1)
    east, south = (line.x2 - line.x1) / length, (line.y2 - line.y1) / length
    ends = (wall.x1 - line.x1, wall.y1 - line.y1), (wall.x2 - line.x1, wall.y2 - line.y1)
    along, along_to = (x * east + y * south for x, y in ends)
    aside, aside_to = (y * east - x * south for x, y in ends)
    run = along_to - along
    if abs(run) <= _SLANT * math.dist(*ends):
        return None
    first, last = sorted((-along / run, (length - along) / run))
    first, last = max(0, first), min(1, last)
    if last - first <= TINY or any(abs(aside + (aside_to - aside) * at) > tolerance for at in (first, last)):
        return None
    return [_part(wall, *part) for part in ((0, first), (last, 1)) if part[1] - part[0] > TINY]


def _part(wall: Wall, first: float, last: float) -> Wall:
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    return wall.but(
        x1=round(wall.x1 + dx * first, 6),
        y1=round(wall.y1 + dy * first, 6),
        x2=round(wall.x1 + dx * last, 6),
        y2=round(wall.y1 + dy * last, 6),
    )
