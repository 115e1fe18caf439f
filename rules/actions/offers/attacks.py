"""Offers to shoot and to strike. Each is checked by the action that would make it."""

from typing import NamedTuple, TypeVar

from rules.actions.deeds.advance import Advance
from rules.actions.deeds.attack import AttackAction, aims_at_a_missing_part
from rules.actions.deeds.placing import place
from rules.actions.deeds.shoot import DISTANCE, Mark, Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.offers import arms
from rules.actions.offers.offer import ANYWHERE, Offer, Option, code
from rules.combat import roster, weapons
from rules.combat.resolution import exchange_for, new_attack
from rules.combat.visibility import Viewer
from rules.engine.errors import NoDistance, OutOfReach, Stale
from rules.model.battlefield import are_foes
from rules.model.combatant import BUTT
from rules.model.fighter import Fighter
from rules.model.parts import (
    zones_of,
)
from rules.model.prospect import ExactOdds
from rules.model.terms import total

Attack = TypeVar("Attack", bound=AttackAction)


class Targets(NamedTuple):
    """Nearest first, and never anyone hidden."""

    foes: list[Fighter]
    """Those on another side who are still in the fight."""
    others: list[Fighter]


def targets_of(fighter: Fighter) -> Targets:
    game, field, found = fighter.game, fighter.game.battlefield, Targets([], [])
    npcs = [each for each in roster.present(game) if each.who.npc and not each.who.hidden]
    gaps = [(field.distance(fighter.id, each.id), each) for each in (*roster.party(game), *npcs)]
    for _, each in sorted(gaps, key=lambda pair: (pair[0] is None, pair[0] or 0)):
        if each.id != fighter.id:
            is_foe = are_foes(fighter.who, each.who) and not each.out
            (found.foes if is_foe else found.others).append(each)
    if not (npcs or found.foes or fighter.who.npc):
        found.foes.append(roster.known(game, BUTT))
    return found


def _aimed(offer: Offer, attack: Attack) -> Attack:
    at, target = offer.choice.at, offer.target
    assert target is not None
    if not at:
        return attack.but(anywhere=True) if aims_at_a_missing_part(offer.fighter, target) else attack
    if at == ANYWHERE:
        return attack.but(anywhere=True)
    zone = next((name for name in zones_of(target) if code(name) == at), None)
    if zone is None:
        raise Stale(f"{target.name} has no such part to aim at.", cause="no such part")
    return attack.but(at=zone)


def plan_shot(offer: Offer) -> None:
    try:
        plan_shot_at(offer, None)
    except NoDistance:
        offer.blank = DISTANCE


def plan_shot_at(offer: Offer, distance: float | None) -> None:
    """At that distance, or with none at the one that the field gives."""
    fighter, target, lob = offer.fighter, offer.target, offer.choice.option is Option.VOLLEY
    assert target is not None
    fighter.need_able()
    missile = arms.missile_meant(fighter, offer.choice.way)
    weapon, ammo = missile.weapon.name, missile.ammo.name
    offer.name = arms.missile_name(missile)
    offer.choice = offer.choice._replace(way=arms.missile_code(missile))
    shot = Shoot(target=target.id, weapon=weapon, ammo=ammo, character=fighter.id, lob=lob)
    shot = shot if lob else _aimed(offer, shot)
    if distance is not None:
        shot = shot.but(distance=f"{distance:f}")
    offer.deeds = (shot,)
    weapons.need_ready(fighter, missile)
    offer.declared = shot.prepare(fighter, missile, [Mark(target, distance)])[0].declared


def plan_strike(offer: Offer) -> None:
    fighter, target, game = offer.fighter, offer.target, offer.fighter.game
    assert target is not None
    fighter.need_able()
    blow = arms.blow_meant(fighter, offer.choice.way)
    offer.name = arms.melee_name(blow)
    offer.choice = offer.choice._replace(way=arms.melee_code(blow))
    weapon, mode = (blow.weapon, blow.mode or None) if blow.weapon else (blow.mode, None)
    strike = _aimed(offer, Strike(target=target.id, weapon=weapon, mode=mode, character=fighter.id))
    offer.deeds = (strike,)
    weapons.need_to_hand(fighter, blow.weapon)
    if offer.choice.option is Option.CHARGE:
        advance = Advance(fighter.id, towards=target.id)
        offer.route, offer.deeds = advance.route(fighter), (advance, strike)
        if offer.route.left > blow.reach:
            raise OutOfReach(f"{target.name} is too far for {fighter.name} to charge.", "too far to charge")
        there = game.trial()
        place(roster.known(there, fighter.id), offer.route.end)
        fighter, target = roster.known(there, fighter.id), roster.known(there, target.id)
    offer.declared = strike.prepare(fighter, target, blow)[1]


def hit_chance(offer: Offer) -> float | None:
    """As far as the user may know it. None for what is no attack, and at a table that rolls its own."""
    if offer.declared is None:
        return None
    game = offer.fighter.game
    blind = not Viewer.private(game).knows(offer.declared.target)
    odds = game.part(ExactOdds)
    if odds is None:
        return None
    return odds.hit_chance(exchange_for(game, new_attack(game, offer.declared)), blind=blind)


def number_to_roll(offer: Offer) -> int | None:
    """What the attacker's sum comes to."""
    declared = offer.declared
    return total(declared.terms + declared.target_terms) if declared else None
