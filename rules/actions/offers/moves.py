"""Offers to move, to take cover and to use a door."""

from typing import Any

import msgspec

from rules.actions.deeds.advance import Advance, gait_of
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover, need_on_the_map
from rules.actions.maps.doors import OpenDoor
from rules.actions.offers.offer import Offer, Option, code
from rules.combat import movement, room
from rules.combat.doors import door_on_the_way
from rules.engine.errors import NothingToDo, Stale, Unable
from rules.engine.steps import Field, Form
from rules.model.encounter import Point
from rules.model.fighter import Fighter

_PLACE = Form(
    "Move to a place",
    (Field("to", "Where", "A square such as C4, or a position such as 120 15", required=True),),
)
OPEN, SHUT = "open", "shut"


def plan_move(offer: Offer) -> None:
    """Towards the target or away from them. A run is offered only if it goes further than a move."""
    fighter, target, option = offer.fighter, offer.target, offer.choice.option
    assert target is not None
    run, away = option in (Option.RUN, Option.RUN_AWAY), option in (Option.BACK_OFF, Option.RUN_AWAY)
    if run and not fighter.game.turn.round:
        raise NothingToDo("With no turn order, nobody needs to run.", cause="no order")
    advance = Advance(fighter.id, run=run).but(**{"away_from" if away else "towards": target.id})
    plan_advance(offer, advance)
    assert offer.route is not None
    if run and gait_of(fighter, offer.route) not in ("run", "climb"):
        raise NothingToDo(f"{fighter.name} would get no further by running.", cause="no further by running")


def plan_advance(offer: Offer, advance: Advance) -> None:
    offer.deeds, offer.route = (advance,), advance.route(offer.fighter)
    need_on_the_map(offer.fighter.game, offer.route.end)


def shelters(fighter: Fighter, threat: Fighter) -> dict[str, Point]:
    """By code: the free places behind a wall that they can reach and still act."""
    here, there, ground = fighter.position, threat.position, fighter.game.battlefield.ground
    if here is None or there is None:
        return {}
    walk = movement.allowance(fighter).walk
    spots = (at for at in ground.sheltered_spots(here, there, walk) if movement.length_to(fighter, at, walk))
    free = (at for at in spots if at.distance_to(here) > ground.square / 2 and not room.is_taken(fighter, at))
    return {code(at.text(ground.unit, ground.square_at(at))): at for at in free}


def plan_shelter(offer: Offer) -> None:
    assert offer.target is not None
    found, way = shelters(offer.fighter, offer.target), offer.choice.way
    spot = found.get(way) if way else next(iter(found.values()), None)
    if spot is None:
        raise Stale(f"{offer.fighter.name} has no such cover within a move.", cause="no cover near")
    offer.name = offer.fighter.game.battlefield.ground.name(spot)
    plan_advance(offer, Advance(offer.fighter.id, to=spot))


def plan_place(offer: Offer) -> None:
    fighter = offer.fighter
    movement.need_free_to_move(fighter)
    if fighter.position and not movement.allowance(fighter).run:
        raise Unable(f"{fighter.name} has no movement left this turn.", cause="no movement left")
    offer.deeds, offer.blank = (MoveTo(character=fighter.id, by_the_rules=True),), _PLACE


def plan_cover(offer: Offer) -> None:
    fields: dict[str, Any] = {"height": offer.choice.way, "character": offer.fighter.id}
    offer.name, offer.deeds = offer.choice.way, (msgspec.convert(fields, TakeCover),)
    offer.deeds[0].check(offer.fighter.game)


def plan_to_a_door(offer: Offer) -> None:
    """The shut one that is between them and the target. They run only if a move would not get them there."""
    fighter = offer.fighter
    assert offer.target is not None
    ahead = door_on_the_way(fighter, offer.target) if fighter.game.turn.round else None
    if ahead is None or ahead.at_hand:
        raise NothingToDo(f"{fighter.name} has no shut door to go to.", cause="no door to go to")
    plan_advance(offer, Advance(fighter.id, to=ahead.before_it, run=True))


def plan_door(offer: Offer) -> None:
    """Its `at` says whether the door is to be open or shut."""
    choice = offer.choice
    offer.name, offer.deeds = choice.at, (OpenDoor(int(choice.way), choice.at == OPEN, offer.fighter.id),)
    offer.deeds[0].check(offer.fighter.game)
