"""An attack in `bands`: the roll, a Complication, the defence and the damage."""

from typing import NamedTuple

from rules.combat.events import Undefended, Weighed, tell_evasion
from rules.engine.dice import die_key
from rules.engine.errors import Refusal
from rules.engine.events import EVERYONE
from rules.model.ammunition import Rest
from rules.model.attack import AttackKind, Outcome
from rules.model.combatant import BUTT, sees
from rules.model.exchange import UNASKED
from rules.model.questions import RESOLVE, Ask, Typed
from rules.model.terms import Term, Terms, modifiers, total
from rules.rulesets.bands import events, hits, setbacks
from rules.rulesets.bands.facts import EVADING, BandsExchange
from rules.rulesets.bands.fighter import Damage

DEFEND, PASSIVE = "defend", "passive"
SETBACK, COLLATERAL = "setback", "collateral"
ENTER_DAMAGE, NO_DAMAGE = "enter damage", "no damage"


class Roll(NamedTuple):
    hits: int
    complication: bool
    face: int | None = None


CALLS = {
    "success": Roll(1, complication=False),
    "failure": Roll(0, complication=False),
    "success with Complication": Roll(1, complication=True),
    "failure with Complication": Roll(0, complication=True),
}

CALLED = Ask(
    "called",
    "call the roll for {}",
    "roll it at the table, then call it",
    theirs=True,
    has_default=False,
    is_a_roll=True,
)
COMPLICATION = Ask(
    "complication",
    "setback or collateral, for the shot by {}",
    "a Complication, waiting for the GM",
    quiet=(COLLATERAL,),
)
DAMAGE = Ask(
    "damage",
    "enter the damage to {}",
    "waiting for the damage",
    has_default=False,
    quiet=(NO_DAMAGE,),
    typed={ENTER_DAMAGE: Typed("Damage after armour, such as 7 or 2d6+1-3", number=True)},
)


def _is_called(exchange: BandsExchange) -> bool:
    return exchange.settings.exchange == "called" and exchange.declared.kind is not AttackKind.HARM


def _roll(exchange: BandsExchange) -> Roll:
    """By the house dice or as the table called it, and then by any ruled number of Hits."""
    if _is_called(exchange):
        reply = exchange.reply(CALLED, exchange.attacker)
        ruled = "success" if exchange.ruling.outcome is Outcome.HIT else "failure"
        roll = CALLS.get(reply.option if reply else "", CALLS[ruled])
    else:
        face = exchange.dice.roll("attack", 100)
        scored = hits.hits(face, total(exchange.attack.terms), exchange.settings.bonus_hit_step)
        roll = Roll(scored, hits.is_complication(face), face)
    return roll if exchange.ruling.level is None else roll._replace(hits=exchange.ruling.level)


def _weigh(exchange: BandsExchange) -> None:
    """At a table that rolls by its own book, the attack waits here."""
    terms, ruling = exchange.attack.terms, exchange.ruling
    is_ruled = ruling.outcome or ruling.level is not None
    reply = exchange.reply(CALLED, exchange.attacker)
    if _is_called(exchange) and not (reply or is_ruled):
        if die_key("attack", 100) in exchange.dice.faces:
            raise Refusal("This table calls its own rolls. Leave out roll, and press the result on the card.")
        exchange.emit_roll(events.ToBeCalled(terms, total(terms)))
        exchange.wait_for(CALLED, exchange.attacker, tuple(CALLS))
    exchange.emit_roll(Weighed(terms, total(terms)))
    if reply and reply.option == RESOLVE and not is_ruled:
        exchange.emit(events.Uncalled(), to=EVERYONE)


def _tell_roll(exchange: BandsExchange, roll: Roll) -> None:
    exchange.emit_roll(events.Scored(roll.face, roll.hits))
    exchange.emit(events.Complicated(roll.complication), to=EVERYONE)


def contest(exchange: BandsExchange) -> bool:
    tell_evasion(exchange, EVADING)
    _weigh(exchange)
    roll, ruled = _roll(exchange), exchange.ruling.outcome
    may_go_astray = roll.hits and roll.complication and exchange.crowd and not exchange.ruling.target
    if may_go_astray:
        _tell_roll(exchange, roll)
        _choose_complication(exchange)
    # Otherwise the defence is chosen before the roll is seen.
    choice = _choice(exchange) if roll.hits and not _is_called(exchange) else UNASKED
    if not may_go_astray:
        _tell_roll(exchange, roll)
    if choice != UNASKED:
        _defend(exchange, roll, choice)

    if ruled is Outcome.HIT or (
        ruled is None and roll.hits and (_is_called(exchange) or _hits_left(exchange))
    ):
        return True
    exchange.emit(events.Unharmed(), to=EVERYONE)
    return False


def _choose_complication(exchange: BandsExchange) -> None:
    reply = exchange.reply(COMPLICATION, exchange.attacker)
    if reply is None and not exchange.ruling.outcome and exchange.present(exchange.attacker):
        exchange.wait_for(COMPLICATION, exchange.attacker, (SETBACK, COLLATERAL))
    if reply and reply.option == COLLATERAL:
        exchange.victim = drawn = exchange.draw()
        everyone = (exchange.declared.target, *(each.who for each in exchange.crowd))
        in_sight = tuple(who for who in everyone if not who.hidden)
        exchange.emit(
            events.Drawn(in_sight, None if drawn.hidden else drawn), to=sees(exchange.declared.target)
        )


def can_defend(exchange: BandsExchange) -> bool:
    return not (exchange.surprise or exchange.defender.helpless or exchange.victim.id == BUTT)


def _choice(exchange: BandsExchange) -> str:
    if exchange.ruling.outcome is Outcome.MISS and not exchange.can_strike(exchange.victim):
        return UNASKED
    if not can_defend(exchange):
        return PASSIVE
    choice = exchange.choose_defence(exchange.defender.standing, (DEFEND, PASSIVE))
    if choice == UNASKED:
        return choice
    return PASSIVE if choice in (PASSIVE, "ignore") else DEFEND


def _defence_hits(exchange: BandsExchange) -> int:
    """Of the defence that this run of the attack has made, if it made one."""
    return sum([each.hits for each in exchange.events if isinstance(each, events.DefenceChecked)])


def _hits_left(exchange: BandsExchange) -> int:
    return hits.hits_left(_roll(exchange).hits, exchange.defender.passive, _defence_hits(exchange))


def _defend(exchange: BandsExchange, roll: Roll, choice: str) -> None:
    victim, defender, scored = exchange.victim, exchange.defender, 0
    if choice == DEFEND:
        face = exchange.dice.roll("defence", 100)
        scored = hits.hits(face, total(defender.defense), exchange.settings.bonus_hit_step)
    gets_past = hits.hits_left(roll.hits, defender.passive, scored) or exchange.ruling.outcome is Outcome.HIT
    if choice == DEFEND:
        exchange.emit(events.Defended(victim, bool(scored), bool(gets_past)), to=sees(victim))
        exchange.emit_numbers(events.DefenceChecked(defender.defense, face, scored), victim)
    elif gets_past and victim.id != BUTT:
        exchange.emit(Undefended(victim, exchange.surprise or defender.helpless), to=sees(victim))
    if defender.passive:
        exchange.emit_numbers(events.PassivelyDefended(min(defender.passive, roll.hits)), victim)
    if not gets_past:
        exchange.emit(events.Stopped(passively=not scored), to=sees(victim))


def _damage(exchange: BandsExchange) -> tuple[int, Terms] | None:
    """With the sum that gave it. None if the table never entered it."""
    weapon, armour = exchange.facts, exchange.defender.armour
    if exchange.ruling.damage is not None:
        return exchange.ruling.damage, ()
    if _is_called(exchange):
        if exchange.victim.id == BUTT:
            return 0, ()
        reply = exchange.ask(DAMAGE, exchange.victim, (ENTER_DAMAGE, NO_DAMAGE))
        if reply.rolled:
            exchange.emit_numbers(events.DamageRolled(reply.rolled), exchange.victim)
        return None if reply.option == RESOLVE else (reply.number, ())

    rolled = [Term(str(die), die.roll(exchange.dice, purpose)) for purpose, die in weapon.dice.items()]
    parts, left, per_hit = (*rolled, *weapon.damage), 1, exchange.settings.damage_per_hit
    if exchange.declared.kind is not AttackKind.HARM:
        left = max(1, _hits_left(exchange))
    pierced = hits.pierced(armour, weapon.pierces)
    damage = hits.damage(total(parts), left, per_hit, armour - pierced)
    return damage, parts + modifiers(
        ("further Hits", (left - 1) * per_hit), ("armour", -armour), ("pierces", pierced)
    )


def injure(exchange: BandsExchange) -> None:
    victim, defender = exchange.victim, exchange.defender
    exchange.rest = Rest.FLESH
    found = _damage(exchange)
    if found is None:
        exchange.emit(events.Uncalled(hit=True), to=sees(victim))
        return

    damage, parts = found
    if victim.id != BUTT:
        quarters = 4 * damage // max(1, defender.health)
        exchange.emit(events.Hurt(1 + min(quarters, 2) if damage else 0), to=sees(victim))
    exchange.emit_numbers(events.Damaged(damage), victim)
    if len(parts) > 1 or (parts and exchange.facts.dice):
        exchange.emit_numbers(events.DamageSum(parts), victim, exchange.attacker)
    if damage and victim.id != BUTT:
        exchange.effects.append(Damage(victim.id, exchange.attack.id, damage))
        if 0 < defender.health_left <= damage:
            exchange.emit(events.WentDown(victim), to=sees(victim))
        elif not victim.npc:
            exchange.emit(events.HealthLeft(victim, max(0, defender.health_left - damage)), to=sees(victim))


def aftermath(exchange: BandsExchange) -> None:
    """A Complication is a setback, unless it has sent the shot to someone else."""
    if exchange.declared.kind is AttackKind.HARM or not _roll(exchange).complication:
        return
    if exchange.ruling.target or exchange.victim.id == exchange.declared.target.id:
        setbacks.suffer(exchange)
