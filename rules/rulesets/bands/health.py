"""Damage that the GM enters or heals by hand, and that rest heals."""

import math
from typing import Literal

from rules.combat.events import Followed
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Wording
from rules.model.combatant import Deed, sees
from rules.model.parts import (
    TypedWound,
)
from rules.parsing.numbers import read_whole
from rules.parsing.text import DAY, HOUR, NIGHT, plural, span
from rules.rulesets.bands.events import HealthLeft, HealthNow, WentDown
from rules.rulesets.bands.facts import BandsExchange
from rules.rulesets.bands.fighter import BandsFighter, Damage, Respite


class Treated(Deed, frozen=True, tag="bands_treated"):
    heading = "Wounds"

    how: Literal["wounded", "tended", "made whole"]
    down: bool = False

    def predicate(self, words: Wording) -> str:
        return f"is {self.how}, and is down" if self.down else f"is {self.how}"


class Rested(Deed, frozen=True, tag="bands_rested"):
    whole: bool = False
    came_round: bool = False
    left: int = 0
    """Their health; left out for an NPC."""

    def predicate(self, words: Wording) -> str:
        now = (
            "whole again" if self.whole else f"back to {self.left} health" if self.left else "a little better"
        )
        return f"rests{', comes round' if self.came_round else ''} and is {now}"


class NoBetterYet(Deed, frozen=True, tag="bands_no_better_yet"):
    minutes: int

    def predicate(self, words: Wording) -> str:
        return f"rests, and next gets health back in {span(self.minutes)}"


def _tell(fighter: BandsFighter, how: Literal["wounded", "tended", "made whole"]) -> None:
    fighter.tell(Treated(fighter.who, how, bool(fighter.down)))
    fighter.tell(HealthLeft(fighter.who, fighter.health_left), numbers=True)


def amended(exchange: BandsExchange) -> None:
    """The blow was worked out on the victim as they then were. The card must agree with their sheet."""
    victim, told = BandsFighter.find(exchange.game, exchange.victim.id), exchange.events
    if victim is None or not any(isinstance(each, Damage) for each in exchange.effects):
        return
    left = victim.health_left
    for event in [each for each in told if isinstance(each, HealthLeft | WentDown)]:
        if left != (event.left if isinstance(event, HealthLeft) else 0):
            told.remove(event)
    if any(isinstance(each, HealthLeft | WentDown) for each in told):
        return
    if not left and exchange.defender.health_left:
        exchange.emit(Followed(exchange.victim, victim.down), to=sees(exchange.victim))
    elif left and not exchange.victim.npc:
        exchange.emit(HealthNow(exchange.victim, left), to=sees(exchange.victim))


def wound(fighter: BandsFighter, typed: TypedWound) -> None:
    if not typed.amount:
        raise Refusal("Give the damage as the amount, such as 4; or as the impact, to take armour off it.")
    damage = limits.within("Damage", read_whole(typed.amount), 1, limits.NUMBER)
    fighter.game.put(Damage(fighter.id, str(fighter.game.new_id()), damage))
    _tell(fighter, "wounded")


def _respite(fighter: BandsFighter) -> Respite:
    """The one that they are in. A fresh wound begins another."""
    game, wounds = fighter.game, {each.cause for each in fighter.wounds}
    last = max(game.rows(Respite, fighter.id), key=lambda each: each.entry, default=None)
    if last and wounds <= set(last.wounds):
        return last
    return Respite(fighter.id, game.entry, tuple(sorted(wounds)), fighter.stat("health"))


def _give_back(fighter: BandsFighter, health: int, minutes: int = 0) -> None:
    respite = _respite(fighter)
    fighter.game.put(respite.but(health=respite.health + health, minutes=respite.minutes + minutes))
    if not fighter.damage_taken:
        _make_whole(fighter)


def _make_whole(fighter: BandsFighter) -> None:
    fighter.game.drop(*fighter.wounds, *fighter.game.rows(Respite, fighter.id))


def heal(fighter: BandsFighter, amount: str, location: str) -> None:
    if not fighter.damage_taken:
        raise NothingToDo(f"{fighter.name} has no wound to heal.")
    whole = fighter.damage_taken
    _give_back(
        fighter, limits.within("The amount", read_whole(amount), 1, limits.NUMBER) if amount else whole
    )
    _tell(fighter, "tended")


def _rests(fighter: BandsFighter) -> bool:
    """An NPC who is down may well be dead, and so stays down until a GM says otherwise."""
    is_mending = fighter.damage_taken and fighter.settings.rest_health
    return bool(is_mending) and not (fighter.who.npc and fighter.down)


def _nights_in(minutes: int) -> int:
    """The first eight hours of each day of a respite are a night."""
    return (minutes + DAY - NIGHT) // DAY


def _until_a_night_ends(fighter: BandsFighter) -> int:
    return (NIGHT - _respite(fighter).minutes) % DAY or DAY


def rest(fighter: BandsFighter, minutes: int) -> None:
    if not _rests(fighter):
        return
    so_far, was_down = _respite(fighter).minutes, bool(fighter.down)
    nights = _nights_in(so_far + minutes) - _nights_in(so_far)
    fighter.forget_lapsed_evasion()
    _give_back(fighter, nights * fighter.settings.rest_health, minutes)
    if nights:
        left = 0 if fighter.who.npc else fighter.health_left
        fighter.tell(Rested(fighter.who, not fighter.wounds, was_down and not fighter.down, left))
    elif minutes >= HOUR and not fighter.who.npc:
        fighter.tell(NoBetterYet(fighter.who, _until_a_night_ends(fighter)))


def progress(fighter: BandsFighter) -> list[str]:
    if not _rests(fighter):
        return []
    nights = math.ceil((fighter.stat("health") - fighter.health_left) / fighter.settings.rest_health)
    wait = span(_until_a_night_ends(fighter))
    return [f"whole after {plural(nights, 'night')} of rest; the next ends in {wait}"]


def clear(fighter: BandsFighter, location: str) -> None:
    _make_whole(fighter)
    _tell(fighter, "made whole")
