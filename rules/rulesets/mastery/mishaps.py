"""Fumbles, stumbles and misfires."""

from rules.engine.events import Event
from rules.model.combatant import BUTT, DAMAGED, DROPPED, PRONE, Who, sees
from rules.model.terms import Terms
from rules.rulesets.mastery.checks import Check
from rules.rulesets.mastery.events import BlockTested, Checked, Fumbled, MayBreak, Misfired, Missed, Stumbled
from rules.rulesets.mastery.facts import MasteryExchange, Poise


def tell(exchange: MasteryExchange, who: Who, event: Event, check: Check | None) -> None:
    """What came of a test for all to see, and its numbers for those who may know them."""
    exchange.emit(event, to=sees(who))
    if check:
        exchange.emit_numbers(Checked(check), who)


def _keep_control(exchange: MasteryExchange, terms: Terms, purpose: str, *, outright: bool) -> Check | None:
    return None if outright else Check(terms, exchange.dice.roll(purpose, 100))


def _public_weapon(exchange: MasteryExchange, who: Who) -> str:
    """The attacker's is on the card already."""
    is_shown = who.id == exchange.attacker.id and not exchange.declared.secret_gear
    return exchange.declared.weapon if is_shown else ""


def fumble(exchange: MasteryExchange, who: Who, poise: Poise, why: str, *, outright: bool = False) -> None:
    if not poise.holding or exchange.afflicts(who, DROPPED):
        return
    check = _keep_control(exchange, poise.grip, f"{why} fumble", outright=outright)
    failed = not (check and check.passed)
    if failed:
        exchange.afflict(who, DROPPED, poise.holding)
    tell(exchange, who, Fumbled(who, failed, _public_weapon(exchange, who)), check)


def stumble(exchange: MasteryExchange, who: Who, poise: Poise, why: str, *, outright: bool = False) -> None:
    if poise.prone or exchange.afflicts(who, PRONE):
        return
    check = _keep_control(exchange, poise.footing, f"{why} stumble", outright=outright)
    failed = not (check and check.passed)
    if failed:
        exchange.afflict(who, PRONE)
    tell(exchange, who, Stumbled(who, failed), check)


def _breaks(exchange: MasteryExchange, purpose: str, durability: int) -> bool:
    return exchange.dice.roll(purpose, 20) > durability + exchange.settings.misfire_margin


def of_attack(exchange: MasteryExchange, attack: Check) -> None:
    """A Critical Failure reads by its last digit."""
    if not attack.fell_critical_failure:
        return
    attacker, blow = exchange.attacker, exchange.facts
    is_fumble = attack.roll % 10 == 0
    exchange.emit(
        Missed("fumble" if is_fumble else "stumble" if exchange.is_strike else "misfire"), to=sees(attacker)
    )
    if exchange.declared.massed:
        return
    if is_fumble:
        fumble(exchange, attacker, blow.poise, "attack")
    elif exchange.is_strike or blow.family == "thrown":
        stumble(exchange, attacker, blow.poise, "attack")
    else:
        at_the_butt = exchange.declared.target.id == BUTT
        damaged = not at_the_butt and _breaks(exchange, "misfire", blow.durability)
        if damaged:
            exchange.afflict(attacker, DAMAGED, exchange.declared.weapon, lasting=True)
        tell(exchange, attacker, Misfired(attacker, damaged, _public_weapon(exchange, attacker)), None)


def of_tied_block(exchange: MasteryExchange) -> None:
    """What it was made with is tested for breakage, as a launcher is after a misfire."""
    victim, blocker = exchange.victim, exchange.defender.blocker
    if blocker is None:
        tell(exchange, victim, MayBreak(victim, exchange.defender.blocks_with == "shield"), None)
        return
    damaged = _breaks(exchange, "breakage", blocker.durability)
    if damaged:
        exchange.afflict(victim, DAMAGED, blocker.item, lasting=True)
    tell(exchange, victim, BlockTested(victim, damaged, blocker.is_shield), None)


def of_defence(exchange: MasteryExchange, defence: Check) -> None:
    if defence.fell_critical_failure:
        mishap = fumble if defence.roll % 10 == 0 else stumble
        mishap(exchange, exchange.victim, exchange.defender.poise, "defence")
