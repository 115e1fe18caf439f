"""The ground that an encounter is fought on: what can be seen across it, and how it is crossed."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import islice
from typing import Literal, get_args

from rules.engine.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.encounter import Beyond, BySquares, Point
from rules.model.maps import BattleMap, Door, Grid, Layout, Wall, Walls
from rules.model.terrain import squares
from rules.model.terrain.index import TINY, WallIndex, distance_from, nearest_on, top_of
from rules.model.terrain.level import Terrain
from rules.model.terrain.sizes import sizes_in
from rules.model.terrain.way import Leg, Way
from rules.model.terrain.wayfinder import Wayfinder
from rules.parsing import distance
from rules.parsing.text import quoted

WallCover = Literal["", "low", "high", "full"]
"""With full cover there is no line of fire."""

_COVERS = get_args(WallCover)
_NAMED_SQUARES = 702
"""As far as column ZZ, where walls are drawn with no map."""
_SMALLEST, _LARGEST = 0.6, 1.4
"""The squares that hold one person, as shares of the usual square."""
_HOLDING_REACH, _WIDEST_HELD = 1.2, 1.5
"""In squares. The reach takes in a door that lies half in someone's square and half in the next."""
_SHELTERS, _SHELTERS_TRIED = 3, 12


class Ground:
    """It never changes, so it keeps what it works out. With no map and no walls it is open ground."""

    def __init__(
        self, unit: str, grid: Grid | None = None, walls: Sequence[Wall] = (), doors: Sequence[Door] = ()
    ) -> None:
        self.unit = unit
        self.grid = grid
        self.doors = tuple(doors)
        self.walls = (*walls, *(door.wall for door in doors))
        """With the doors and windows."""
        self.mapped = bool(grid or self.walls)
        """Whether it has a map or any wall, and so names its squares."""
        self.roofed = bool(grid and grid.roofed)
        self.square = grid.square if grid else float(distance.SQUARE[unit])
        self.sizes = sizes_in(unit)
        self.one_to_a_square = self.mapped and _SMALLEST <= self.square / self.sizes.step <= _LARGEST
        """Whether a square is about one person's room, so that moves and reach go by squares."""
        self._room = self.square if self.one_to_a_square else self.sizes.step
        self.holding_reach = _HOLDING_REACH * self._room
        """How near someone must be to both sides of a gap, to hold it."""

    @property
    def layout(self) -> Layout:
        return Layout(self.grid, self.walls)

    @cached_property
    def _opaque(self) -> WallIndex:
        return WallIndex([wall for wall in self.walls if not wall.open and wall.kind != "window"], 10 * TINY)

    @cached_property
    def _terrain(self) -> Terrain:
        barriers = WallIndex([wall for wall in self.walls if not wall.open], self.sizes.crack)
        return Terrain(barriers, self.grid, self.square, self.sizes)

    @cached_property
    def _wayfinder(self) -> Wayfinder:
        return Wayfinder(self._terrain)

    # Places.

    def on_map(self, at: Point) -> bool:
        """Everywhere is, where there is no map."""
        return self.grid is None or self.grid.holds(at.x, at.y)

    def square_at(self, at: Point) -> str:
        """Such as "C4". Empty on open ground and off the map."""
        if not self.mapped or not self.on_map(at):
            return ""
        column, row = (math.floor(round(each / self.square, 6)) for each in (at.x, at.y))
        if self.grid:
            column, row = (
                min(column, self.grid.columns - 1),
                min(row, self.grid.rows - 1),
            )
        named = 0 <= column < _NAMED_SQUARES and 0 <= row < _NAMED_SQUARES
        return distance.square_name(column, row) if named else ""

    def name(self, at: Point) -> str:
        return at.text(self.unit, self.by_squares(at))

    def by_squares(self, at: Point) -> BySquares:
        """Such as "C4", or "20 ft west of A3" outside the squares. Empty on open ground."""
        if (square := self.square_at(at)) or not self.mapped:
            return square
        size = (self.grid.columns, self.grid.rows) if self.grid else (_NAMED_SQUARES, _NAMED_SQUARES)
        edge, side = squares.nearest_within(at, self.square, *size)
        return Beyond(self.square_at(edge), side, round(at.level_distance_to(edge)) or 1)

    def is_position(self, text: str) -> bool:
        """Whether text that might be a name reads as a position instead."""
        return distance.position_in(text, self.unit, self.square) is not None

    def read(self, text: str) -> Point:
        """A typed position, which must be on the map if there is one."""
        at = Point(*distance.read_position(text, self.unit, self.square))
        if at.z < 0:
            raise Refusal(
                f"A height cannot be negative, and the one in {quoted(text)} is. The ground is at 0."
            )
        self.need_on_map(at, text)
        return at

    def need_on_map(self, at: Point, typed: str) -> None:
        if self.grid and not self.on_map(at):
            raise Refusal(f"{quoted(typed)} is off the map, which runs from A1 to {self.grid.last_square}.")

    def read_step(self, text: str) -> Point:
        """A typed change of position, such as -30 or 0 10."""
        if distance.square_in(text):
            raise Refusal(f"{quoted(text)} is a square, not a step such as -30 or 0 10. Give it as to.")
        return Point(*distance.read_position(text, self.unit, self.square))

    def in_wall(self, at: Point) -> bool:
        return bool(self.walls) and self._terrain.in_wall(at)

    def gaps_held_from(self, at: Point) -> list[Wall]:
        return self._terrain.gaps_near(at, self.holding_reach, _WIDEST_HELD * self._room)

    def doors_beside(self, at: Point) -> list[Door]:
        """Those that someone there can open or shut, nearest first."""
        reach = max(self.sizes.beside, self.square)
        gaps = (
            (math.hypot(distance_from(door.wall, (at.x, at.y)), at.z), door.id, door) for door in self.doors
        )
        near = sorted(each for each in gaps if each[0] <= reach + TINY)
        return [door for _, _, door in near if self._can_touch(at, door.wall)]

    def _can_touch(self, at: Point, door: Wall) -> bool:
        middle = (door.x1 + door.x2) / 2, (door.y1 + door.y2) / 2
        x, y = nearest_on(door, (at.x, at.y))
        handle = Point(x, y).towards(Point(*middle), 0.5)
        crossed = self._opaque.crossings((at.x, at.y), (handle.x, handle.y))
        return all(share > 0.9 or top_of(wall) <= at.z + self.sizes.high_wall for share, wall in crossed)

    # Sight.

    def cover(
        self, shooter: Point, target: Point, *, shooter_prone: bool = False, target_prone: bool = False
    ) -> WallCover:
        """What the walls hide of the target: their legs, their torso as well, or their head too."""
        if not self.walls:
            return ""
        sizes = self.sizes
        eye = shooter.z + (sizes.prone if shooter_prone else sizes.eye)
        # The lowest height on the target that a line from the eye reaches over every wall.
        lowest = -math.inf
        for share, wall in self._opaque.crossings((shooter.x, shooter.y), (target.x, target.y)):
            top = top_of(wall)
            # Someone up on a wall leans out over it, and so can shoot at those at its foot.
            if shooter.z and not shooter_prone and self._terrain.carries(wall, shooter):
                continue
            # Being put down on the line of a tall wall hides nobody, and blinds nobody.
            on_it = shooter if share <= TINY else target if share >= 1 - TINY else None
            if on_it and top > on_it.z + sizes.high_wall + TINY:
                continue
            lowest = max(lowest, eye + (top - eye) / max(share, TINY))
        hidden = lowest - target.z - TINY
        if target_prone:
            return "full" if hidden > sizes.prone else ""
        if hidden > sizes.head:
            return "full"
        return "high" if hidden > sizes.torso else "low" if hidden > sizes.legs else ""

    # Movement.

    def way(self, start: Point, end: Point, *, flying: bool = False) -> Way | None:
        """The shortest way round the walls that stays on the map, or None if there is none."""
        if not self.on_map(end) and self.on_map(start):
            return None
        if not self.walls and start.z == end.z:
            return Way(start, (Leg(end, start.distance_to(end)),) if start != end else ())
        return self._wayfinder.way(start, end, flying=flying)

    def way_to_reach(
        self,
        start: Point,
        target: Point,
        reach: float,
        *,
        flying: bool = False,
        target_prone: bool = False,
        is_taken: Callable[[Point], bool] = lambda _: False,
    ) -> Way | None:
        """The way to someone, as far as the first place from which they can be struck.

        A climb cannot stop short, so it comes up at a place beside them that is not taken.
        """

        def has_a_line(at: Point) -> bool:
            return self.cover(at, target, target_prone=target_prone) != "full" and not self.in_wall(at)

        def comes_up_clear(way: Way) -> bool:
            return not any(is_taken(leg.to) for leg in way.legs if leg.climb)

        if (
            start.distance_to(target) <= reach
            and self.cover(start, target, target_prone=target_prone) != "full"
        ):
            return Way(start)
        way = self.way(start, target, flying=flying)
        if way and not comes_up_clear(way):
            beside = (at for at in squares.round_about(target, reach) if self.as_far_as(target, at) == at)
            others = (self.way(start, at) for at in beside if not is_taken(at))
            way = min(filter(comes_up_clear, filter(None, others)), key=lambda each: each.length, default=way)
        return way and way.until_near(target, reach, has_a_line)

    def as_far_as(self, start: Point, end: Point) -> Point:
        """Straight and level towards the end, stopping short of any wall, a rampart's edge and the map's."""
        end = end.but(z=start.z)
        length = start.distance_to(end)
        if not self.mapped or not length:
            return end
        terrain = self._terrain
        crossed = terrain.barriers.crossings((start.x, start.y), (end.x, end.y), edge_on=True)
        stops = [share for share, wall in crossed if share > TINY and top_of(wall) >= start.z - TINY]
        if self.grid and self.on_map(start):
            for here, there, edge in (start.x, end.x, self.grid.width), (start.y, end.y, self.grid.depth):
                if not 0 <= there <= edge:
                    stops.append(((0 if there < 0 else edge) - here) / (there - here))
        if stops:
            end = start.towards(end, max(0, min(stops) - self.sizes.clearance / length))
        return terrain.rampart_ends(start, end) if terrain.on_rampart(start) else end

    def sheltered_spots(self, start: Point, threat: Point, within: float) -> list[Point]:
        """A few squares with better cover from the threat, within that much walking, nearest first."""
        better = _COVERS[_COVERS.index(self.cover(threat, start)) + 1 :]
        if not (self.walls and better):
            return []
        beside_walls = squares.beside_walls(self._terrain, start, within)
        sheltered = (spot for spot in beside_walls if self.cover(threat, spot) in better)
        ways = (self.way(start, spot) for spot in islice(sheltered, _SHELTERS_TRIED))
        near = [way for way in ways if way and way.length <= within and not way.climb and not way.drop]
        return [way.end for way in sorted(near, key=lambda way: way.length)[:_SHELTERS]]

    def make_room(self, spots: Sequence[Point], others: Iterable[Point] = ()) -> list[Point]:
        """A formation on the first spot. Any who would be cut off, or in a taken square, stand elsewhere."""
        if not self.mapped or not spots or not self.on_map(spots[0]):
            return [*spots]
        front, middle = spots[0], partial(squares.middle_of_square, square=self.square)
        taken, kept = {middle(front), *map(middle, others)}, {0: front}
        for number, spot in enumerate(spots[1:], 1):
            at = middle(spot) if self.one_to_a_square else spot
            if self.as_far_as(front.but(z=at.z), at) == at and not (self.one_to_a_square and at in taken):
                kept[number] = at
                taken.add(middle(at))
        free = (at for at in squares.spreading(front, self.square, self.as_far_as) if at not in taken)
        return [kept.get(number) or next(free, front) for number in range(len(spots))]


def ground_of(campaign: Campaign, scene: int) -> Ground:
    """Kept until the scene's map, walls or doors change."""
    battle_map, unit = campaign.get(BattleMap, scene), campaign.book.unit
    grid = battle_map.grid if battle_map else None
    # It is kept with rows that exist: what is derived from no rows is shared by every campaign.
    if campaign.has_any(Door, scene):
        return campaign.derive(Door, scene, _with_doors, unit, grid, campaign.derive(Walls, scene, _joined))
    if campaign.has_any(Walls, scene):
        return campaign.derive(Walls, scene, _with_walls, unit, grid)
    return campaign.derive(BattleMap, scene, _with_grid, unit) if grid else _open_ground(unit)


def _joined(rows: list[Walls]) -> tuple[Wall, ...]:
    return tuple(wall for row in sorted(rows, key=lambda row: row.id) for wall in row.walls)


def _with_doors(doors: list[Door], unit: str, grid: Grid | None, walls: tuple[Wall, ...]) -> Ground:
    return Ground(unit, grid, walls, sorted(doors, key=lambda door: door.id))


def _with_walls(rows: list[Walls], unit: str, grid: Grid | None) -> Ground:
    return Ground(unit, grid, _joined(rows))


def _with_grid(rows: list[BattleMap], unit: str) -> Ground:
    return Ground(unit, rows[0].grid)


@cache
def _open_ground(unit: str) -> Ground:
    return Ground(unit)
