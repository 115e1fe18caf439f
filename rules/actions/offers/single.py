"""The offers of one combatant."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from rules.actions.action import Action
from rules.actions.deeds.advance import Advance, StandUp
from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.maps.doors import doors_beside
from rules.actions.offers import arms, attacks, moves
from rules.actions.offers.offer import Choice, Offer, Option, code
from rules.actions.turns.order import Delay
from rules.actions.turns.taking_part import Flee, JoinFight, Surrender
from rules.combat import roster
from rules.combat.sight import NoLineOfFire
from rules.combat.turns import need_someone_to_act
from rules.engine.errors import NoWeapon, OutOfReach, Refusal, Stale, Unable, Unready
from rules.model.combatant import PRONE
from rules.model.encounter import Point
from rules.model.fighter import Fighter
from rules.model.parts import (
    Volleys,
    steady_aim,
    zones_of,
)

_EFFORT = 3
Planner = Callable[[Offer], None]
"""Fills an offer in, and refuses as its deeds would."""


def _simply(make: Callable[[Offer], Action]) -> Planner:
    def plan(offer: Offer) -> None:
        offer.deeds = (make(offer),)
        offer.deeds[0].check(offer.fighter.game)

    return plan


def _aim_at(offer: Offer) -> Action:
    zones = {code(name): name for name in zones_to_aim_at(offer.fighter)}
    if offer.choice.at not in zones:
        raise Stale("There is no longer such a part to aim at.", cause="no such part")
    offer.name = zones[offer.choice.at]
    return TakeAim(at=offer.name, character=offer.fighter.id)


_PLANNERS: dict[Option, Planner] = {
    Option.SHOOT: attacks.plan_shot,
    Option.VOLLEY: attacks.plan_shot,
    Option.STRIKE: attacks.plan_strike,
    Option.CHARGE: attacks.plan_strike,
    Option.APPROACH: moves.plan_move,
    Option.RUN: moves.plan_move,
    Option.BACK_OFF: moves.plan_move,
    Option.RUN_AWAY: moves.plan_move,
    Option.SHELTER: moves.plan_shelter,
    Option.GO_TO: moves.plan_place,
    Option.COVER: moves.plan_cover,
    Option.DOOR: moves.plan_door,
    Option.TO_A_DOOR: moves.plan_to_a_door,
    Option.READY: arms.plan_ready,
    Option.MEND: arms.plan_mend,
    Option.AIM_AT: _simply(_aim_at),
    Option.STEADY: _simply(lambda offer: TakeAim(ap=int(offer.choice.way), character=offer.fighter.id)),
    Option.STOP_AIMING: _simply(lambda offer: TakeAim(stop=True, character=offer.fighter.id)),
    Option.STAND: _simply(lambda offer: StandUp(offer.fighter.id)),
    Option.EVADE: _simply(lambda offer: Evade(character=offer.fighter.id)),
    Option.REJOIN: _simply(lambda offer: JoinFight(offer.fighter.id)),
    Option.DELAY: _simply(lambda offer: Delay(offer.fighter.id)),
    Option.FLEE: _simply(lambda offer: Flee(offer.fighter.id)),
    Option.SURRENDER: _simply(lambda offer: Surrender(offer.fighter.id)),
    Option.END_TURN: lambda offer: need_someone_to_act(offer.fighter.game),
}


def offer_of(fighter: Fighter, choice: Choice) -> Offer:
    """The one place that says whether something can be done."""
    offer = _checked(fighter, choice)
    if not offer.is_open:
        offer.way_out = first_open(_checked(fighter, each) for each in _ways_out(offer))
    return offer


def _checked(fighter: Fighter, choice: Choice, plan: Planner | None = None) -> Offer:
    offer = Offer(choice, fighter)
    fighter.game.effort.spend(_EFFORT + len(fighter.game.battlefield.ground.walls) // 50)
    try:
        if choice.targets:
            offer.target = roster.named(fighter.game, choice.targets[0])
        if choice.option is not Option.END_TURN and not fighter.down and (why := fighter.out):
            raise Unable(f"{fighter.name} has {why}.", cause=why)
        if choice.option is not Option.REJOIN and fighter.has_left:
            raise Unable(f"{fighter.name} has left this fight. /turn join brings them back.", cause="left")
        (plan or _PLANNERS[choice.option])(offer)
    except Refusal as refusal:
        offer.obstacle = refusal.without_traceback()
    return offer


def _ways_out(offer: Offer) -> Iterator[Choice]:
    fighter, choice, obstacle = offer.fighter, offer.choice, offer.obstacle
    if isinstance(obstacle, Unready | NoWeapon) and offer.deeds:
        if choice.option in (Option.SHOOT, Option.VOLLEY):
            missile = arms.missile_meant(fighter, choice.way)
            yield from arms.remedies(fighter, missile.weapon.name, missile)
        elif choice.option in (Option.STRIKE, Option.CHARGE):
            yield from arms.remedies(fighter, arms.blow_meant(fighter, choice.way).weapon)
    elif fighter.has(PRONE) and (isinstance(obstacle, NoLineOfFire) or choice.option is Option.EVADE):
        yield Choice(Option.STAND)


def first_open(offers: Iterable[Offer]) -> Offer | None:
    return next((each for each in offers if each.is_open), None)


def best_of(offers: Iterable[Offer]) -> Offer | None:
    """The first that is open, or else the first."""
    offers = iter(offers)
    first = next(offers, None)
    return first and (first_open(chain([first], offers)) or first)


def shot_at(fighter: Fighter, target: Fighter, way: str = "", at: str = "") -> Offer:
    """The direct shot, or a volley where only that would get there."""
    shot = offer_of(fighter, Choice(Option.SHOOT, way, at, (target.id,)))
    if isinstance(shot.obstacle, NoLineOfFire) and fighter.game.part(Volleys):
        return first_open([offer_of(fighter, shot.choice._replace(option=Option.VOLLEY, at=""))]) or shot
    return shot


def blow_at(fighter: Fighter, target: Fighter, way: str = "", at: str = "") -> Offer:
    """A strike if they are in reach, or else a charge, or else as much of the way as this turn allows."""
    choice = Choice(Option.STRIKE, way, at, (target.id,))
    strike = offer_of(fighter, choice)
    if not isinstance(strike.obstacle, OutOfReach | NoLineOfFire):
        return strike
    charge = offer_of(fighter, strike.choice._replace(option=Option.CHARGE))
    if charge.is_open:
        return charge
    approaches = [Choice(option, targets=choice.targets) for option in (Option.RUN, Option.APPROACH)]
    return first_open(offer_of(fighter, each) for each in approaches) or charge


def move_to(fighter: Fighter, place: Point) -> Offer:
    """As much of the way as this turn allows. They run only if a move would not get them there."""
    advance = Advance(fighter.id, to=place, run=True)
    return _checked(fighter, Choice(Option.GO_TO), lambda offer: moves.plan_advance(offer, advance))


def at_distance(shot: Offer, distance: float | None) -> Offer:
    """A shot that waits for its distance, with that filled in. With none it is closed."""
    return _checked(shot.fighter, shot.choice, lambda offer: attacks.plan_shot_at(offer, distance))


def zones_to_aim_at(fighter: Fighter) -> list[str]:
    """Those of the nearest foe."""
    return [name for foe in attacks.targets_of(fighter).foes[:1] for name in zones_of(foe)]


def aims(fighter: Fighter) -> list[Choice]:
    held, most = fighter.aim, steady_aim(fighter.game)[1]
    found = [Choice(Option.AIM_AT, at=code(name)) for name in zones_to_aim_at(fighter)]
    if most and next(arms.missiles(fighter), None):
        found += [Choice(Option.STEADY, str(ap)) for ap in range(1, most - (held.ap if held else 0) + 1)]
    return [*found, Choice(Option.STOP_AIMING)] if held else found


def moves_about(fighter: Fighter, other: Fighter) -> list[Choice]:
    """Towards them, away from them, and into cover from them."""
    options = (Option.APPROACH, Option.RUN, Option.BACK_OFF, Option.RUN_AWAY)
    found = [Choice(option, targets=(other.id,)) for option in options]
    return found + [
        Choice(Option.SHELTER, way, targets=(other.id,)) for way in moves.shelters(fighter, other)
    ]


def covers(fighter: Fighter) -> list[Choice]:
    """Where walls are drawn, they are the cover."""
    heights = ("none",) if fighter.game.battlefield.ground.walls else ("low", "high", "none")
    return [Choice(Option.COVER, height) for height in heights if height != (fighter.cover or "none")]


def remedies(fighter: Fighter) -> list[Choice]:
    """Coming back to the fight, getting up, and getting a weapon fit for use."""
    if fighter.has_left:
        return [Choice(Option.REJOIN)]
    found = [Choice(Option.STAND)] if fighter.has(PRONE) else []
    found += [Choice(Option.READY, way) for way in arms.things_to_ready(fighter)]
    return found + [Choice(Option.MEND, way) for way in arms.damaged_weapons(fighter)]


def doors(fighter: Fighter) -> list[Choice]:
    return [
        Choice(Option.DOOR, str(door.id), moves.SHUT if door.wall.open else moves.OPEN)
        for door in doors_beside(fighter)[:2]
    ]
