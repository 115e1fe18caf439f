"""Getting somewhere among walls: through doors, to a line of fire, and into cover."""

from collections.abc import Iterator

from rules.actions.offers import moves, single
from rules.actions.offers.offer import Choice, Offer, Option
from rules.combat import room
from rules.combat.doors import door_on_the_way, way_to
from rules.model.combatant import PRONE
from rules.model.fighter import Fighter
from rules.model.maps import Door

_PLACES_TRIED = 40


def through_a_door(fighter: Fighter, foe: Fighter) -> Iterator[Offer]:
    """Opening the first shut door on the way, or going to it."""
    if ahead := door_on_the_way(fighter, foe):
        if ahead.at_hand:
            yield open_door(fighter, ahead.at_hand)
        else:
            yield single.move_to(fighter, ahead.before_it)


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
