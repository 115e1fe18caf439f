"""Getting somewhere among walls: through doors, to a line of fire, and into cover."""

from collections.abc import Iterator
from itertools import pairwise

from rules.actions.maps.doors import doors_beside
from rules.actions.offers import moves, single
from rules.actions.offers.offer import Choice, Offer, Option
from rules.combat import room
from rules.model.combatant import PRONE
from rules.model.fighter import Fighter
from rules.model.ground import Ground
from rules.model.maps import Door
from rules.model.ruleset import ruleset_of
from rules.model.terrain.index import TINY, WallIndex
from rules.model.terrain.way import Way

_PLACES_TRIED = 40
_FEW_WALLS = 250


def is_slow_to_search(ground: Ground) -> bool:
    """Whether tactics should make do with as few searches for a way as they can."""
    return len(ground.walls) > _FEW_WALLS


def way_to(fighter: Fighter, foe: Fighter) -> Way | None:
    """As the doors now are. None too if either has no position."""
    here, there, game = fighter.position, foe.position, fighter.game
    flies = ruleset_of(game).pace(fighter).flies
    return game.battlefield.ground.way(here, there, flying=flies) if here and there else None


def _with_doors_open(doors: list[Door], ground: Ground) -> Ground:
    walls = ground.walls[: len(ground.walls) - len(ground.doors)]
    return Ground(ground.unit, ground.grid, walls)


def _shut(doors: list[Door]) -> WallIndex:
    return WallIndex([door.wall for door in doors if not door.wall.open], TINY)


def through_a_door(fighter: Fighter, foe: Fighter) -> Iterator[Offer]:
    """Opening the first shut door on the way, or going to it, if that is much the better way to the foe."""
    game, here, there = fighter.game, fighter.position, foe.position
    ground = game.battlefield.ground
    if not (here and there) or all(door.wall.open for door in ground.doors) or fighter.is_beast:
        return
    # On a large map a second search is too slow to make for a detour that is merely long.
    if is_slow_to_search(ground) and way_to(fighter, foe):
        return
    direct = game.derive(Door, game.scene, _with_doors_open, ground).way(here, there)
    round_about, saving = way_to(fighter, foe), ruleset_of(game).pace(fighter).move / 2
    if direct is None or (
        round_about and round_about.climb <= direct.climb and round_about.length <= direct.length + saving
    ):
        return
    shut = game.derive(Door, game.scene, _shut)
    for start, end in pairwise((here, *(leg.to for leg in direct.legs))):
        for share, wall in shut.crossings((start.x, start.y), (end.x, end.y))[:1]:
            if door := next((each for each in doors_beside(fighter) if each.wall == wall), None):
                yield open_door(fighter, door)
            else:
                short_of_it = max(0, share - ground.square / 2 / start.distance_to(end))
                yield single.move_to(fighter, start.towards(end, short_of_it))
            return


def open_door(fighter: Fighter, door: Door) -> Offer:
    return single.offer_of(fighter, Choice(Option.DOOR, str(door.id), moves.OPEN))


def to_a_line_of_fire(fighter: Fighter, foe: Fighter) -> Offer | None:
    """To the first free place on the way from which the foe can be seen. Nobody gives up height for it."""
    way, there, ground = way_to(fighter, foe), foe.position, fighter.game.battlefield.ground
    if way is None or there is None or way.drop:
        return None
    step = max(ground.square, way.length / _PLACES_TRIED)
    for number in range(1, _PLACES_TRIED + 1):
        at = way.after(number * step)
        if ground.cover(at, there, target_prone=foe.has(PRONE)) != "full" and not room.is_taken(fighter, at):
            return single.move_to(fighter, at)
    return None


def into_cover(fighter: Fighter, threat: Fighter) -> Iterator[Offer]:
    """Behind a wall that they can still shoot over."""
    here, there, ground = fighter.position, threat.position, fighter.game.battlefield.ground
    if not (ground.walls and here and there) or fighter.cover or ground.cover(there, here):
        return
    for way, spot in moves.shelters(fighter, threat).items():
        if ground.cover(spot, there) != "full":
            yield single.offer_of(fighter, Choice(Option.SHELTER, way, targets=(threat.id,)))
