"""The shortest line round obstacles on a plane, by A*.

A shortest line bends only at corners. Where there are few, each is tried from each, and the result is
exact. Where there are many that would take too long, so the search goes square by square and the line is
then pulled straight, which can leave it a little longer than the shortest.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product

from rules.model.maps import Wall
from rules.model.terrain.index import TINY, XY

Cost = Callable[[XY, XY], float]
"""Of going straight from one place to another. Infinite where nobody can."""
Steps = Callable[[XY], Iterable[tuple[XY, float]]]
"""The places that can be reached straight from one, with the cost of each."""

_HASTE = 1.2
"""How much the search by squares favours heading for the end, which spares it most of a large map."""


def corners_of(walls: Iterable[Wall], clearance: float) -> Iterator[XY]:
    """The places just outside each corner that juts out, and to either side of each loose end."""
    headings: dict[XY, list[float]] = {}
    for wall in walls:
        heading = math.atan2(wall.y2 - wall.y1, wall.x2 - wall.x1)
        headings.setdefault((wall.x1, wall.y1), []).append(heading % math.tau)
        headings.setdefault((wall.x2, wall.y2), []).append((heading + math.pi) % math.tau)
    for (x, y), around in headings.items():
        for first, second in pairwise([*sorted(around), min(around) + math.tau]):
            opening, middle = second - first, (first + second) / 2
            if opening <= math.pi + TINY:
                continue
            sharp = opening > 1.6 * math.pi
            for heading in (middle - math.pi / 4, middle + math.pi / 4) if sharp else (middle,):
                yield round(x + clearance * math.cos(heading), 6), round(y + clearance * math.sin(heading), 6)


class Squares:
    """The middles of squares and the corners in them, as places for a search to step between."""

    def __init__(self, size: float, corners: Iterable[XY], can_stand: Callable[[XY], bool]) -> None:
        self._size = size
        self._can_stand = can_stand
        self._shut_off: tuple[frozenset[XY], ...] = ()
        """The last areas that were found to have no way out, which is slow to find."""
        self._corners: dict[tuple[int, int], list[XY]] = {}
        for corner in corners:
            self._corners.setdefault(self._square_of(corner), []).append(corner)

    def _square_of(self, at: XY) -> tuple[int, int]:
        return int(at[0] // self._size), int(at[1] // self._size)

    def around(self, at: XY) -> Iterator[XY]:
        """Those in its square and in the eight next to it."""
        column, row = self._square_of(at)
        for square in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            yield (square[0] + 0.5) * self._size, (square[1] + 0.5) * self._size
            yield from self._corners.get(square, ())

    def line(self, start: XY, end: XY, cost: Cost) -> list[XY] | None:
        """Searched for from both ends at once, so that a shut room at either is soon found to be shut."""
        areas = self._shut_off if self._can_stand(start) and self._can_stand(end) else ()
        if any(self._is_in(area, start, cost) != self._is_in(area, end, cost) for area in areas):
            return None
        from_start: dict[XY, XY] = {}
        from_end: dict[XY, XY] = {}
        searches = self._search(start, end, cost, from_start), self._search(end, start, cost, from_end)
        for _ in zip(*searches, strict=False):
            if end in from_start:
                return _pulled_straight(_traced(from_start, end), cost)
            if start in from_end:
                return _pulled_straight(_traced(from_end, start)[::-1], cost)
        # They take turns, so the one that ran out has reached no more places than the other.
        area = frozenset(from_start if len(from_start) <= len(from_end) else from_end)
        self._shut_off = (*self._shut_off[-1:], area)
        return None

    def _is_in(self, area: frozenset[XY], at: XY, cost: Cost) -> bool:
        return any(near in area and cost(at, near) < math.inf for near in self.around(at))

    def _search(self, start: XY, end: XY, cost: Cost, came_from: dict[XY, XY]) -> Iterator[None]:
        """Fills in `came_from`, pausing at each place that it reaches.

        A step is queued at its length, and costed only when its turn comes: most never are.
        """
        queue = [(0.0, 0.0, start, start, True)]
        while queue:
            estimate, spent, here, previous, costed = heapq.heappop(queue)
            if here in came_from:
                continue
            if not costed:
                if here != end and not self._can_stand(here):
                    continue
                if (extra := cost(previous, here) - math.dist(previous, here)) > TINY:
                    if extra < math.inf:
                        heapq.heappush(queue, (estimate + extra, spent + extra, here, previous, True))
                    continue
            came_from[here] = previous
            yield
            near_the_end = [end] if math.dist(here, end) <= 2 * self._size else []
            for there in (*self.around(here), *near_the_end):
                if there not in came_from:
                    so_far = spent + math.dist(here, there)
                    estimate = so_far + _HASTE * math.dist(there, end)
                    heapq.heappush(queue, (estimate, so_far, there, here, False))


def line_by_corners(start: XY, end: XY, steps: Steps, direct: float) -> list[XY] | None:
    """`direct` is the cost of going straight there."""
    last_steps = dict(steps(end)) | {start: direct}
    came_from: dict[XY, XY] = {}
    best = {start: 0.0}
    queue = [(0.0, start, start)]
    while queue:
        _, here, previous = heapq.heappop(queue)
        if here in came_from:
            continue
        came_from[here] = previous
        if here == end:
            return _traced(came_from, end)
        for there, cost in (*steps(here), (end, last_steps.get(here, math.inf))):
            so_far = best[here] + cost
            if so_far < best.get(there, math.inf):
                best[there] = so_far
                heapq.heappush(queue, (so_far + math.dist(there, end), there, here))
    return None


def _traced(came_from: dict[XY, XY], end: XY) -> list[XY]:
    line = [end]
    while came_from[line[-1]] != line[-1]:
        line.append(came_from[line[-1]])
    return line[::-1]


def _pulled_straight(line: Sequence[XY], cost: Cost) -> list[XY]:
    """Without the bends that save nothing."""
    kept = [line[0]]
    for here, following in pairwise(line[1:]):
        if cost(kept[-1], following) > cost(kept[-1], here) + cost(here, following) + TINY:
            kept.append(here)
    return [*kept, line[-1]]
