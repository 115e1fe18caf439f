"""The shut door that stands between someone and a foe."""

from itertools import pairwise
from typing import NamedTuple

from rules.combat.movement import pace_of
from rules.model.encounter import Point
from rules.model.fighter import Fighter
from rules.model.ground import Ground
from rules.model.maps import Door
from rules.model.terrain.index import TINY, WallIndex
from rules.model.terrain.way import Way

_FEW_WALLS = 250


class DoorAhead(NamedTuple):
    before_it: Point
    at_hand: Door | None
    """The door, if they can open it from where they stand."""


def is_slow_to_search(ground: Ground) -> bool:
    """Whether to make do with as few searches for a way as possible."""
    return len(ground.walls) > _FEW_WALLS


def way_to(fighter: Fighter, foe: Fighter) -> Way | None:
    """As the doors now are. None too if either has no position."""
    here, there, game = fighter.position, foe.position, fighter.game
    flies = pace_of(fighter).flies
    return game.battlefield.ground.way(here, there, flying=flies) if here and there else None


def _with_doors_open(doors: list[Door], ground: Ground) -> Ground:
    walls = ground.walls[: len(ground.walls) - len(ground.doors)]
    return Ground(ground.unit, ground.grid, walls)


def _shut(doors: list[Door]) -> WallIndex:
    return WallIndex([door.wall for door in doors if not door.wall.open], TINY)


def door_on_the_way(fighter: Fighter, foe: Fighter) -> DoorAhead | None:
    """The first shut one, if through it is much the better way to the foe."""
    game, here, there = fighter.game, fighter.position, foe.position
    ground = game.battlefield.ground
    if not (here and there) or all(door.wall.open for door in ground.doors) or fighter.is_beast:
        return None
    # On a large map a second search is too slow to make for a detour that is merely long.
    if is_slow_to_search(ground) and way_to(fighter, foe):
        return None
    direct = game.derive(Door, game.scene, _with_doors_open, ground).way(here, there)
    round_about, saving = way_to(fighter, foe), pace_of(fighter).move / 2
    if direct is None or (
        round_about and round_about.climb <= direct.climb and round_about.length <= direct.length + saving
    ):
        return None
    shut = game.derive(Door, game.scene, _shut)
    for start, end in pairwise((here, *(leg.to for leg in direct.legs))):
        for share, wall in shut.crossings((start.x, start.y), (end.x, end.y))[:1]:
            short_of_it = max(0, share - ground.square / 2 / start.distance_to(end))
            at_hand = next((door for door in ground.doors_beside(here) if door.wall == wall), None)
            return DoorAhead(start.towards(end, short_of_it), at_hand)
    return None
