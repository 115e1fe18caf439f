"""Fumbles, stumbles, misfires and breakages."""

from typing import ClassVar

from rules.engine.events import Event, Upshot, Wording
from rules.model.combatant import BUTT, DAMAGED, DROPPED, PRONE, Deed, Who, sees
from rules.model.terms import Terms
from rules.rulesets.mastery.checks import Check
from rules.rulesets.mastery.events import Checked, Missed
from rules.rulesets.mastery.facts import MasteryExchange, Poise


class Mishap(Deed, frozen=True):
    shares_a_line = False

    if_failed: ClassVar[Upshot]

    failed: bool = False

    def upshot(self) -> Upshot | None:
        return self.if_failed if self.failed else None

    def brief(self) -> str:
        return f"{self.who.name} {self.what_happens()}" if self.failed else ""

    def predicate(self, words: Wording) -> str:
        return self.what_happens()

    def what_happens(self) -> str:
        raise NotImplementedError


class Fumbled(Mishap, frozen=True, tag="fumbled"):
    if_failed = Upshot("is disarmed", "are disarmed")

    weapon: str = ""
    """Not named where it may be an NPC's, and not yet seen."""

    def what_happens(self) -> str:
        if not self.failed:
            return "keeps their grip"
        return f"drops the {self.weapon}" if self.weapon else "drops what they hold"


class Stumbled(Mishap, frozen=True, tag="stumbled"):
    if_failed = Upshot("falls prone", "fall prone")

    def what_happens(self) -> str:
        return "falls prone" if self.failed else "keeps their feet"


class Misfired(Mishap, frozen=True, tag="misfired"):
    if_failed = Upshot("damages their weapon", "damage their weapons")

    weapon: str = ""

    def what_happens(self) -> str:
        weapon = self.weapon or "weapon"
        return (
            f"damages the {weapon}: it needs /quiver repair"
            if self.failed
            else f"finds the {weapon} unharmed"
        )


def _blocker(*, is_shield: bool) -> str:
    return "shield" if is_shield else "weapon"


class BlockTested(Mishap, frozen=True, tag="block_tested"):
    is_shield: bool = False

    @property
    def item(self) -> str:
        return _blocker(is_shield=self.is_shield)

    def upshot(self) -> Upshot | None:
        return Upshot(f"damages their {self.item}", f"damage their {self.item}s") if self.failed else None

    def what_happens(self) -> str:
        return (
            f"damages their {self.item}: it needs repair"
            if self.failed
            else f"finds their {self.item} unharmed"
        )


class MayBreak(Deed, frozen=True, tag="may_break"):
    """For a block from format 2, whose item is not known."""

    is_shield: bool = False

    def predicate(self, words: Wording) -> str:
        return f"must check their {_blocker(is_shield=self.is_shield)} for breakage"

    def brief(self) -> str:
        return f"{self.who.name} checks for breakage"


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
