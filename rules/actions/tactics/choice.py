"""What someone does next, by their tactics. Nothing here changes the game or throws a die."""

from collections.abc import Callable, Iterator

from rules.actions.offers import single
from rules.actions.offers.offer import Choice, Offer, Option
from rules.actions.tactics import melee, retreat, shooting
from rules.actions.tactics.foes import Foe, foes_of, nearest_of
from rules.combat import roster
from rules.combat.tactics import tactic_of
from rules.model.combatant import NEUTRAL, PRONE, UNAWARE
from rules.model.fighter import Fighter
from rules.model.morale import Morale, morale_of
from rules.model.tactics import Tactic

Plan = Callable[[Fighter, list[Foe]], Iterator[Offer]]
"""What they would like to do about these foes, best first. Some of it may be closed."""

_PLANS: dict[Tactic, Plan] = {
    Tactic.ARCHER: shooting.shoot_and_move,
    Tactic.FIGHTER: melee.fight,
    Tactic.HOLD: shooting.hold,
    Tactic.FLEE: retreat.flee,
}


def _plan_of(fighter: Fighter) -> Plan:
    tactic, morale = tactic_of(fighter), morale_of(fighter)
    if morale is Morale.ROUTED:
        return retreat.flee
    return retreat.withdraw if morale is Morale.WITHDRAWING and tactic is not Tactic.FLEE else _PLANS[tactic]


def is_retreating(fighter: Fighter) -> bool:
    return _plan_of(fighter) in (retreat.flee, retreat.withdraw)


def _threats_to_a_neutral(fighter: Fighter) -> list[Foe]:
    """Whoever is fighting, nearest first."""
    fighting = (each for each in roster.present(fighter.game) if each.who.side_name != NEUTRAL)
    return nearest_of(fighter, fighting)


def choose(fighter: Fighter) -> Offer | None:
    """The open offer that they take next. With none, the first that was closed to them, if any was.

    It is asked again after each step of a turn, such as standing up or a short move.
    """
    if fighter.has(UNAWARE) or morale_of(fighter) is Morale.CATATONIC:
        return None
    closed = None
    for offer in _wishes(fighter):
        if offer.is_open:
            return offer
        closed = closed or offer
    return closed


def _wishes(fighter: Fighter) -> Iterator[Offer]:
    plan = _plan_of(fighter)
    if fighter.has(PRONE):
        yield single.offer_of(fighter, Choice(Option.STAND))
    if fighter.who.side_name != NEUTRAL:
        if foes := foes_of(fighter):
            yield from plan(fighter, foes)
    elif is_retreating(fighter) and (threats := _threats_to_a_neutral(fighter)):
        yield from (each for each in plan(fighter, threats) if each.declared is None)
