"""A foe who stands in a doorway or a narrow passage holds it. Anywhere else there is room to get by."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.combat import roster, sight
from rules.model.battlefield import are_foes
from rules.model.combatant import Who
from rules.model.encounter import Point
from rules.model.fighter import Fighter
from rules.model.maps import Wall
from rules.model.ruleset import ruleset_of
from rules.model.terrain.index import TINY, WallIndex, distance_from
from rules.model.terrain.way import Way


class Blocked(NamedTuple):
    by: Who
    after: float
    """How much of the way comes before the gap that they hold."""


def first_block(mover: Fighter, way: Way) -> Blocked | None:
    """The hidden hold nothing, or being stopped would give them away."""
    game = mover.game
    if not game.battlefield.ground.walls:
        return None
    here, walked = way.start, 0.0
    for leg in way.legs:
        held = min(_held_between(mover, here, leg.to), key=lambda each: each[0], default=None)
        if held and not ruleset_of(game).pace(mover).flies:
            share, foe = held
            return Blocked(foe, walked + share * leg.length)
        here, walked = leg.to, walked + leg.length
    return None


def _held_between(mover: Fighter, start: Point, end: Point) -> Iterator[tuple[float, Who]]:
    """Each foe who holds a gap on a straight line, with how far along it that is, from 0 to 1."""
    field = mover.game.battlefield
    ground, line = field.ground, Wall(start.x, start.y, end.x, end.y)
    for who, at in field.positions.items():
        if who == mover.id or abs(at.z - start.z) > ground.sizes.step:
            continue
        if distance_from(line, (at.x, at.y)) <= ground.holding_reach and (gaps := ground.gaps_held_from(at)):
            other = roster.by_id(mover.game, who)
            if other and _stands_against(other, mover):
                crossed = WallIndex(gaps, TINY).crossings((start.x, start.y), (end.x, end.y))
                yield from ((share, other.who) for share, _ in crossed if share > TINY)


def _stands_against(other: Fighter, mover: Fighter) -> bool:
    return are_foes(mover.who, other.who) and not (other.who.hidden or other.out or sight.is_lying(other))
