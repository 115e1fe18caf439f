"""The way that someone can take past their foes.

One who stands in a doorway or a narrow passage holds it. Anywhere else there is room to get by.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from rules.combat import room, roster, sight
from rules.model.battlefield import are_foes
from rules.model.combatant import Who
from rules.model.encounter import Point
from rules.model.fighter import Fighter
from rules.model.ground import Ground
from rules.model.maps import Wall
from rules.model.ruleset import ruleset_of
from rules.model.terrain.index import TINY, WallIndex, distance_from
from rules.model.terrain.way import Leg, Way

_MOST_GONE_ROUND = 3
"""How many who hold a gap one way is searched round."""


class Blocked(NamedTuple):
    by: Who
    after: float
    """How much of the way comes before the gap that they hold."""


class Passage(NamedTuple):
    way: Way
    block: Blocked | None = None


def passage_to(mover: Fighter, place: Point) -> Passage | None:
    here, flies = mover.game.battlefield.positions[mover.id], _flies(mover)
    return _passage(mover, lambda ground: ground.way(here, place, flying=flies))


def passage_towards(mover: Fighter, other: Fighter) -> Passage | None:
    """To within arm's length. If the other holds a gap whose near side is full, that may be from behind."""
    field = mover.game.battlefield
    here, there = field.positions[mover.id], field.positions[other.id]
    is_taken, flies, is_lying = partial(room.is_taken, mover), _flies(mover), sight.is_lying(other)
    found = _passage(
        mover,
        lambda ground: ground.way_to_reach(
            here, there, field.arms_length, flying=flies, target_prone=is_lying, is_taken=is_taken
        ),
    )
    if found and (found.block or is_taken(found.way.end)) and _holds_a_gap(other, against=mover):
        mover.game.effort.spend(len(field.ground.walls))
        spots = room.spots_to_strike_from(mover, other, here)
        ways = filter(None, (field.ground.way(here, spot, flying=flies) for spot in spots))
        nearest_first = sorted(ways, key=lambda way: (way.climb, way.length))
        passages = (passage_to(mover, way.end) for way in nearest_first)
        return next((each for each in passages if each and not each.block), found)
    return found


def straight_towards(mover: Fighter, place: Point) -> Point:
    """As far as they get before a wall, the map's edge or a foe who holds a gap."""
    ground, here = mover.game.battlefield.ground, mover.game.battlefield.positions[mover.id]
    end = ground.as_far_as(here, place)
    way = Way(here, (Leg(end, here.distance_to(end)),))
    block = _first_block(mover, way) if end != here else None
    return way.after(block.after - ground.sizes.clearance) if block else end


def _flies(mover: Fighter) -> bool:
    return ruleset_of(mover.game).pace(mover).flies


def _passage(mover: Fighter, find_way: Callable[[Ground], Way | None]) -> Passage | None:
    """The shortest way that no foe holds. If there is none, the shortest, and who holds it."""
    field = mover.game.battlefield
    ground = field.ground
    if (shortest := find_way(ground)) is None:
        return None
    block = first = _first_block(mover, shortest)
    for _ in range(_MOST_GONE_ROUND):
        if block is None:
            break
        mover.game.effort.spend(len(ground.walls))
        ground = _barred(ground, *field.ground.gaps_held_from(field.positions[block.by.id]))
        if (way := find_way(ground)) is None:
            break
        if (block := _first_block(mover, way)) is None:
            return Passage(way)
    return Passage(shortest, first)


@lru_cache(maxsize=2 * _MOST_GONE_ROUND)
def _barred(ground: Ground, *gaps: Wall) -> Ground:
    """The same ground with no way through those gaps. It is kept, since its first search is the slow one."""
    return Ground(ground.unit, ground.grid, (*ground.walls, *(gap.but(kind="window") for gap in gaps)))


def _holds_a_gap(other: Fighter, *, against: Fighter) -> bool:
    ground, at = other.game.battlefield.ground, other.position
    return bool(ground.walls and at and _stands_against(other, against) and ground.gaps_held_from(at))


def _first_block(mover: Fighter, way: Way) -> Blocked | None:
    """The hidden hold nothing, or being stopped would give them away."""
    field = mover.game.battlefield
    if not field.ground.walls:
        return None
    people = ((field.npcs.get(who) or field.characters.get(who), at) for who, at in field.positions.items())
    foes = [(who, at) for who, at in people if who and are_foes(mover.who, who)]
    here, walked = way.start, 0.0
    for leg in way.legs:
        held = min(_held_between(mover, foes, here, leg.to), key=lambda each: each[0], default=None)
        if held and not _flies(mover):
            share, foe = held
            return Blocked(foe, walked + share * leg.length)
        here, walked = leg.to, walked + leg.length
    return None


def _held_between(
    mover: Fighter, foes: list[tuple[Who, Point]], start: Point, end: Point
) -> Iterator[tuple[float, Who]]:
    """Each foe who holds a gap on a straight line, with how far along it that is, from 0 to 1."""
    ground, line = mover.game.battlefield.ground, Wall(start.x, start.y, end.x, end.y)
    for who, at in foes:
        if (
            abs(at.z - start.z) > ground.sizes.step
            or distance_from(line, (at.x, at.y)) > ground.holding_reach
        ):
            continue
        other = roster.by_id(mover.game, who.id)
        if other and _stands_against(other, mover) and (gaps := ground.gaps_held_from(at)):
            crossed = WallIndex(gaps, TINY).crossings((start.x, start.y), (end.x, end.y))
            yield from ((share, who) for share, _ in crossed if share > TINY)


def _stands_against(other: Fighter, mover: Fighter) -> bool:
    return are_foes(mover.who, other.who) and not (other.who.hidden or other.out or sight.is_lying(other))
