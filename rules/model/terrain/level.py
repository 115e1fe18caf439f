"""Walking at one height: which walls are in the way, and the shortest line round them."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

from rules.model.encounter import Point
from rules.model.maps import Grid, Wall
from rules.model.terrain.index import TINY, XY, WallIndex, distance_from, nearest_on, separates, top_of
from rules.model.terrain.search import Squares, corners_of, line_by_corners
from rules.model.terrain.sizes import Sizes
from rules.model.terrain.way import Leg

IN_WALL = 0.001
"""Nearer to a wall's line than this is in the wall."""
FEW_CORNERS = 300
"""The most that are searched exactly."""
MOST_SQUARES_ACROSS = 200
MOST_SIDES = 12
"""Of the gaps round one person, where a wall is drawn in very many pieces."""
REMEMBERED_STEPS = 20_000


class Terrain(NamedTuple):
    """What every level shares."""

    barriers: WallIndex
    grid: Grid | None
    square: float
    sizes: Sizes

    def on_map(self, at: XY) -> bool:
        return self.grid is None or self.grid.holds(*at)

    def carries(self, wall: Wall, at: Point) -> bool:
        """Whether someone stands on this wall's walk: beside it, and level with its top or its parapet."""
        above = wall.height - at.z
        return (
            at.z > self.sizes.step
            and -TINY <= above <= self.sizes.high_wall + TINY
            and distance_from(wall, (at.x, at.y)) <= self.square
        )

    def in_wall(self, at: Point) -> bool:
        walls = self.barriers.near((at.x, at.y), IN_WALL)
        return any(top_of(wall) > at.z and not self.carries(wall, at) for wall in walls)

    def gaps_near(self, at: Point, radius: float, widest: float) -> list[Wall]:
        """The openings between tall walls that have both sides near a place, each as a line across it."""
        spot, crossable = (at.x, at.y), at.z + self.sizes.high_wall + TINY
        walls = [wall for wall in self.barriers.near(spot, radius) if top_of(wall) > crossable]
        sides = sorted({nearest_on(wall, spot) for wall in walls})
        gaps = []
        for one, other in combinations(sides[:: 1 + len(sides) // MOST_SIDES], 2):
            middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
            if math.dist(one, other) <= widest and not any(separates(wall, spot, middle) for wall in walls):
                gaps.append(Wall(*one, *other))
        return gaps

    def on_rampart(self, at: Point) -> bool:
        return at.z > self.sizes.step and any(
            self.carries(wall, at) for wall in self.barriers.near((at.x, at.y), self.square)
        )

    def rampart_ends(self, start: Point, end: Point) -> Point:
        """The last place on a straight line that is still on a wall's walk."""
        paces = math.ceil(start.distance_to(end) / self.sizes.clearance)
        last = start
        for pace in range(1, paces + 1):
            if not self.on_rampart(ahead := start.towards(end, pace / paces)):
                return last
            last = ahead
        return end


class Obstacle(NamedTuple):
    """Walls that a line crosses so close together that they are got past as one."""

    first: float
    last: float
    """How far along the line they begin and end."""
    tallest: Wall


class Level:
    """The ground as someone meets it whose feet are at one height.

    With `climbing` they may go over any wall that has a top. With `on_rampart` they keep to the walls' walks.
    """

    def __init__(self, terrain: Terrain, z: float, *, climbing: bool, on_rampart: bool) -> None:
        self.terrain, self.z = terrain, z
        self.climbing, self.on_rampart = climbing, on_rampart
        self._steps: dict[XY, list[tuple[XY, float]]] = {}
        self._remembered = 0

    def _toll(self, wall: Wall) -> float:
        """What getting past a wall costs."""
        above, sizes = top_of(wall) - self.z, self.terrain.sizes
        if above <= TINY:
            return 0
        if above <= sizes.high_wall + TINY:
            return sizes.crossing
        return max(above, sizes.crossing) if self.climbing else math.inf

    def _obstacles(self, start: XY, end: XY) -> list[Obstacle]:
        """Someone who was put down on a wall's line may leave it, or be come up to, on either side."""
        length, gap = math.dist(start, end), 2 * self.terrain.sizes.clearance
        found: list[Obstacle] = []
        for share, wall in self.terrain.barriers.crossings(start, end, edge_on=True):
            if not TINY < share < 1 - TINY or not self._toll(wall):
                continue
            along = share * length
            if found and along - found[-1].last <= gap:
                found[-1] = Obstacle(found[-1].first, along, max(found[-1].tallest, wall, key=top_of))
            else:
                found.append(Obstacle(along, along, wall))
        return found

    def cost(self, start: XY, end: XY) -> float:
        """Of going straight. Infinite where nobody can."""
        here, there = Point(*start, self.z), Point(*end, self.z)
        if self.on_rampart and self.terrain.rampart_ends(here, there) != there:
            return math.inf
        return math.dist(start, end) + sum(self._toll(each.tallest) for each in self._obstacles(start, end))

    def _walls_at(self, at: XY, radius: float) -> list[Wall]:
        return [wall for wall in self.terrain.barriers.near(at, radius) if self._toll(wall)]

    def _can_stand(self, at: XY) -> bool:
        if self.on_rampart and not self.terrain.on_rampart(Point(*at, self.z)):
            return False
        return self.terrain.on_map(at) and not self._walls_at(at, self.terrain.sizes.crack)

    @cached_property
    def _corners(self) -> list[XY]:
        """Where a tall wall gives way to a low one is a corner too, so the tallest are also taken alone."""
        walls, sizes = self.terrain.barriers.walls, self.terrain.sizes
        tolls = [(wall, toll) for wall in walls if (toll := self._toll(wall))]
        corners: set[XY] = set()
        costs = [toll for _, toll in tolls] or [0]
        for least in {min(costs), max(costs)}:
            corners.update(corners_of((wall for wall, toll in tolls if toll >= least), sizes.clearance))
        return sorted(corner for corner in corners if self.terrain.on_map(corner))

    @cached_property
    def _clear_corners(self) -> list[XY]:
        return [corner for corner in self._corners if self._can_stand(corner)]

    def _steps_from(self, at: XY) -> list[tuple[XY, float]]:
        steps = self._steps.get(at)
        if steps is None:
            if self._remembered > REMEMBERED_STEPS:
                self._steps, self._remembered = {}, 0
            steps = self._steps[at] = [*self._corners_reached_from(at)]
            self._remembered += len(steps) + 1
        return steps

    def _corners_reached_from(self, at: XY) -> Iterator[tuple[XY, float]]:
        """They are taken in a sweep, because the wall that bars one usually bars the next."""
        barring: Wall | None = None
        for corner in sorted(self._clear_corners, key=lambda to: math.atan2(to[1] - at[1], to[0] - at[0])):
            if barring and separates(barring, at, corner):
                continue
            walls = [each.tallest for each in self._obstacles(at, corner)]
            barring = next((wall for wall in walls if self._toll(wall) == math.inf), None)
            if barring is None:
                yield corner, math.dist(at, corner) + sum(map(self._toll, walls))

    def _line(self, start: XY, end: XY) -> list[XY] | None:
        direct = self.cost(start, end)
        if direct <= math.dist(start, end):
            return [start, end]
        if not self.on_rampart and len(self._corners) <= FEW_CORNERS:
            return line_by_corners(start, end, self._steps_from, direct)
        squares = self._squares_of_map if self.terrain.grid else self._squares_around(start, end)
        return squares.line(start, end, self.cost)

    @cached_property
    def _squares_of_map(self) -> Squares:
        return Squares(self.terrain.square, self._corners, self._can_stand)

    def _squares_around(self, start: XY, end: XY) -> Squares:
        """With no map the ground has no edge, so the search keeps to a box around the walls and the ends."""
        barriers = self.terrain.barriers
        left, *_, right = sorted((barriers.left, barriers.right, start[0], end[0]))
        top, *_, bottom = sorted((barriers.top, barriers.bottom, start[1], end[1]))
        size = max(self.terrain.square, max(right - left, bottom - top) // MOST_SQUARES_ACROSS)

        def can_stand(at: XY) -> bool:
            among_walls = left - size <= at[0] <= right + size and top - size <= at[1] <= bottom + size
            return among_walls and self._can_stand(at)

        return Squares(size, self._corners, can_stand)

    def legs(self, start: XY, end: XY) -> list[Leg] | None:
        """The shortest way, which stops short if the end is in a wall."""
        line = self._line(start, end)
        if line is None:
            return None
        if start != end and not self.terrain.on_rampart(Point(*end, self.z)) and self._walls_at(end, IN_WALL):
            line[-1] = self._short_of(line[-2], end)
        return [leg for here, there in pairwise(line) for leg in self._straight(here, there) if leg.length]

    def _short_of(self, start: XY, end: XY) -> XY:
        share = max(0, 1 - self.terrain.sizes.clearance / math.dist(start, end))
        short = Point(*start).towards(Point(*end), share)
        return short.x, short.y

    def _straight(self, start: XY, end: XY) -> Iterator[Leg]:
        here, there = Point(*start, self.z), Point(*end, self.z)
        length, sizes = math.dist(start, end), self.terrain.sizes
        walked = 0.0
        for first, last, wall in self._obstacles(start, end):
            before, past = max(walked, first - sizes.clearance), min(length, last + sizes.clearance)
            yield Leg(here.towards(there, before / length), before - walked)
            above = wall.height - self.z
            climb = above if above > sizes.high_wall + TINY else 0
            cost = past - before + self._toll(wall)
            yield Leg(here.towards(there, past / length), cost, whole=True, climb=climb)
            walked = past
        yield Leg(there, length - walked)
