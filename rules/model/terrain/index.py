"""Finding the walls that a line crosses, without trying them all."""

import math
from collections.abc import Iterator, Sequence

from rules.model.maps import Wall

XY = tuple[float, float]

TINY = 1e-7
"""Less than any real difference between lengths, and more than the error in working one out."""


def nearest_on(wall: Wall, at: XY) -> XY:
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    along = ((at[0] - wall.x1) * dx + (at[1] - wall.y1) * dy) / (dx * dx + dy * dy or 1)
    along = min(1.0, max(0.0, along))
    return wall.x1 + along * dx, wall.y1 + along * dy


def distance_from(wall: Wall, at: XY) -> float:
    return math.dist(at, nearest_on(wall, at))


def separates(wall: Wall, start: XY, end: XY) -> bool:
    """Whether a line plainly crosses a wall, and does not merely touch it."""
    dx, dy, wall_dx, wall_dy = end[0] - start[0], end[1] - start[1], wall.x2 - wall.x1, wall.y2 - wall.y1
    to_x, to_y, turn = wall.x1 - start[0], wall.y1 - start[1], dx * wall_dy - dy * wall_dx
    return (
        abs(turn) > TINY
        and 0 < (to_x * dy - to_y * dx) / turn < 1
        and TINY < (to_x * wall_dy - to_y * wall_dx) / turn < 1 - TINY
    )


def top_of(wall: Wall) -> float:
    return wall.height or math.inf


class WallIndex:
    """Walls, filed by the cells of a coarse grid that they pass through.

    Each counts as longer by `overhang` at both ends, which closes the cracks where walls nearly meet.
    """

    def __init__(self, walls: Sequence[Wall], overhang: float) -> None:
        self.walls = [wall for wall in walls if abs(wall.x2 - wall.x1) + abs(wall.y2 - wall.y1) > TINY]
        xs = [x for wall in self.walls for x in (wall.x1, wall.x2)] or [0]
        ys = [y for wall in self.walls for y in (wall.y1, wall.y2)] or [0]
        self.left, self.top = min(xs) - overhang, min(ys) - overhang
        self.right, self.bottom = max(xs) + overhang, max(ys) + overhang
        self._across = math.isqrt(len(self.walls)) + 1
        self._cell = max(self.right - self.left, self.bottom - self.top) / self._across
        self._lines = [_lengthened(wall, overhang) for wall in self.walls]
        self._filed: dict[tuple[int, int], list[int]] = {}
        for number, (x, y, dx, dy) in enumerate(self._lines):
            for cell in self._cells((x, y), (x + dx, y + dy), TINY):
                self._filed.setdefault(cell, []).append(number)

    def _cells(self, start: XY, end: XY, margin: float) -> Iterator[tuple[int, int]]:
        """Those that come within the margin of a line, a column at a time."""
        (x1, y1), (x2, y2) = (start, end) if start <= end else (end, start)
        slope = (y2 - y1) / (x2 - x1) if x2 - x1 > TINY else None
        for column in self._span(x1 - self.left, x2 - self.left, margin):
            enters, leaves = y1, y2
            if slope is not None:
                edge = self.left + column * self._cell
                enters = y1 + slope * (max(x1, edge - margin) - x1)
                leaves = y1 + slope * (min(x2, edge + self._cell + margin) - x1)
            if enters > leaves:
                enters, leaves = leaves, enters
            for row in self._span(enters - self.top, leaves - self.top, margin):
                yield column, row

    def _span(self, low: float, high: float, margin: float) -> range:
        first, last = int((low - margin) // self._cell), int((high + margin) // self._cell)
        return range(max(0, first), min(self._across, last) + 1)

    def _candidates(self, start: XY, end: XY, margin: float) -> set[int]:
        return {number for cell in self._cells(start, end, margin) for number in self._filed.get(cell, ())}

    def crossings(self, start: XY, end: XY, *, edge_on: bool = False) -> list[tuple[float, Wall]]:
        """Each wall that a line touches, in order, with how far along the line it is, from 0 to 1.

        A wall that the line runs along counts only with `edge_on`.
        """
        x, y = start
        dx, dy = end[0] - x, end[1] - y
        found = []
        for number in self._candidates(start, end, TINY) if dx or dy else ():
            wall_x, wall_y, wall_dx, wall_dy = self._lines[number]
            to_x, to_y = wall_x - x, wall_y - y
            turn, aside = dx * wall_dy - dy * wall_dx, to_x * dy - to_y * dx
            if abs(turn) > TINY:
                if 0 <= aside / turn <= 1:
                    share = (to_x * wall_dy - to_y * wall_dx) / turn
                    if -TINY <= share <= 1 + TINY:
                        found.append((share, number))
            elif edge_on and abs(aside) <= TINY:
                first = (to_x * dx + to_y * dy) / (dx * dx + dy * dy)
                last = first + (wall_dx * dx + wall_dy * dy) / (dx * dx + dy * dy)
                enters, leaves = max(0.0, min(first, last)), min(1.0, max(first, last))
                if enters <= leaves:
                    found.append(((enters + leaves) / 2, number))
        return [(share, self.walls[number]) for share, number in sorted(found)]

    def near(self, at: XY, radius: float) -> list[Wall]:
        walls = (self.walls[number] for number in sorted(self._candidates(at, at, radius)))
        return [wall for wall in walls if distance_from(wall, at) <= radius]


def _lengthened(wall: Wall, by: float) -> tuple[float, float, float, float]:
    """Where it starts, and the step to its other end."""
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    more = by / math.hypot(dx, dy)
    return wall.x1 - dx * more, wall.y1 - dy * more, dx * (1 + 2 * more), dy * (1 + 2 * more)
