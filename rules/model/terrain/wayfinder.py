"""The way between two places at any heights: down first, then along, and then up."""

import math
from collections.abc import Iterator
from itertools import product

from rules.model.encounter import Point
from rules.model.terrain.index import TINY, distance_from, nearest_on, top_of
from rules.model.terrain.level import Level, Terrain
from rules.model.terrain.way import Leg, Way

REMEMBERED_WAYS = 512
REMEMBERED_LEVELS = 6


class Wayfinder:
    """A map has no floors. Someone is up on a wall if they are beside it and level with it, and anyone
    else above the ground is taken to stand on something that the GM has in mind."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._levels: dict[tuple[float, bool, bool], Level] = {}
        self._ways: dict[tuple[Point, Point, bool], Way | None] = {}
        self._can_be_climbed = any(wall.height > terrain.sizes.high_wall for wall in terrain.barriers.walls)

    def way(self, start: Point, end: Point, *, flying: bool) -> Way | None:
        if (start, end, flying) in (ways := self._ways):
            return ways[start, end, flying]
        if len(ways) >= REMEMBERED_WAYS:
            self._ways = {}
        way = self._ways[start, end, flying] = self._flown(start, end) if flying else self._walked(start, end)
        return way

    def _level(self, z: float, *, climbing: bool = False, on_rampart: bool = False) -> Level:
        level = self._levels.get((z, climbing, on_rampart))
        if level is None:
            if len(self._levels) >= REMEMBERED_LEVELS:
                self._levels = {}
            level = Level(self.terrain, z, climbing=climbing, on_rampart=on_rampart)
            self._levels[z, climbing, on_rampart] = level
        return level

    def _walked(self, start: Point, end: Point) -> Way | None:
        lower = min(start.z, end.z)
        on_rampart = all(self.terrain.on_rampart(each.but(z=lower)) for each in (start, end))
        levels = [self._level(lower, on_rampart=on_rampart)]
        if lower > 0:
            levels.append(self._level(0))
        if self._can_be_climbed:
            levels.append(self._level(min(lower, 0), climbing=True))
        for level in levels:
            if ways := [*self._ways_on(level, start, end)]:
                return min(ways, key=lambda way: way.length)
        return None

    def _ways_on(self, level: Level, start: Point, end: Point) -> Iterator[Way]:
        for (brink, bottom), (top, foot) in product(
            self._ladders(start, level.z), self._ladders(end, level.z)
        ):
            along = level.legs((bottom.x, bottom.y), (foot.x, foot.y))
            if along is not None:
                legs = (*self._step(start, brink), *self._step(brink, bottom), *along)
                yield Way(start, (*legs, *self._step(foot, top), *self._step(top, end)))

    def _ladders(self, high: Point, z: float) -> list[tuple[Point, Point]]:
        """The top and the foot of each climb between a place and a level below it.

        A wall is climbed by either face. Anything else is climbed straight up.
        """
        terrain, at = self.terrain, (high.x, high.y)
        straight_up = [(high, high.but(z=z))]
        if high.z - z <= terrain.sizes.step:
            return straight_up
        walls = [wall for wall in terrain.barriers.near(at, terrain.square) if terrain.carries(wall, high)]
        if not walls:
            return straight_up
        wall = min(walls, key=lambda wall: distance_from(wall, at))
        x, y = nearest_on(wall, at)
        out = terrain.sizes.clearance / math.hypot(wall.x2 - wall.x1, wall.y2 - wall.y1)
        dx, dy = (wall.y1 - wall.y2) * out, (wall.x2 - wall.x1) * out
        faces = [Point(x, y, z).shifted(dx, dy), Point(x, y, z).shifted(-dx, -dy)]
        top = min(faces, key=high.distance_to).but(z=high.z)
        return [
            (top, foot)
            for foot in faces
            if terrain.on_map((foot.x, foot.y))
            and self._open_between(high, top)
            and self._open_between(top, foot)
        ] or straight_up

    def _open_between(self, high: Point, other: Point) -> bool:
        crossed = self.terrain.barriers.crossings((high.x, high.y), (other.x, other.y))
        return all(top_of(wall) - high.z <= self.terrain.sizes.high_wall + TINY for _, wall in crossed)

    def _step(self, start: Point, end: Point) -> list[Leg]:
        """A leg with nothing in its way, which is level or else goes up or down all at once."""
        rise = round(end.z - start.z, 6)
        if not rise:
            return [Leg(end, start.distance_to(end))] if start != end else []
        if abs(rise) <= self.terrain.sizes.step:
            return [Leg(end, 0, whole=True)]
        return [Leg(end, abs(rise), whole=True, climb=max(0, rise), drop=max(0, -rise))]

    def _flown(self, start: Point, end: Point) -> Way | None:
        """Straight if nothing is in the way; or else round the walls, or over all that have a top."""
        here, there = (start.x, start.y), (end.x, end.y)
        crossed = self.terrain.barriers.crossings(here, there, edge_on=True)
        if all(top_of(wall) <= start.towards(end, share).z for share, wall in crossed):
            return Way(start, (Leg(end, start.distance_to(end)),))
        higher = max(start.z, end.z)
        ways = []
        for z in sorted({higher, max(higher, *(wall.height for wall in self.terrain.barriers.walls))}):
            if (along := self._level(z).legs(here, there)) is not None:
                legs = Leg(start.but(z=z), z - start.z), *along, Leg(end, z - end.z)
                ways.append(Way(start, tuple(leg for leg in legs if leg.length)))
        return min(ways, key=lambda way: way.length, default=None)
