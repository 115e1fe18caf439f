"""Damage that the GM enters or heals by hand, and that rest heals."""

import math
from typing import Literal

from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.model.parts import (
    TypedWound,
)
from rules.parsing.numbers import read_whole
from rules.parsing.text import DAY, NIGHT, plural
from rules.rulesets.bands.events import HealthLeft
from rules.rulesets.bands.fighter import BandsFighter, Damage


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


def _tell(fighter: BandsFighter, how: Literal["wounded", "tended", "made whole"]) -> None:
    fighter.tell(Treated(fighter.who, how, bool(fighter.down)))
    fighter.tell(HealthLeft(fighter.who, fighter.health_left), numbers=True)


def wound(fighter: BandsFighter, typed: TypedWound) -> None:
    if not typed.amount:
        raise Refusal("Give the damage as the amount, such as 4; or as the impact, to take armour off it.")
    damage = limits.within("Damage", read_whole(typed.amount), 1, limits.NUMBER)
    fighter.game.put(Damage(fighter.id, str(fighter.game.new_id()), damage))
    _tell(fighter, "wounded")


def _give_back(fighter: BandsFighter, health: int) -> None:
    """Health rises from where it shows, however far past 0 the damage went."""
    left = health + max(0, fighter.damage_taken - fighter.stat("health"))
    for each in sorted(fighter.wounds, key=lambda each: each.cause):
        if each.amount <= left:
            fighter.game.drop(each)
        elif left > 0:
            fighter.game.put(each.but(amount=each.amount - left))
        left -= each.amount


def heal(fighter: BandsFighter, amount: str, location: str) -> None:
    if not fighter.wounds:
        raise NothingToDo(f"{fighter.name} has no wound to heal.")
    whole = fighter.damage_taken
    _give_back(
        fighter, limits.within("The amount", read_whole(amount), 1, limits.NUMBER) if amount else whole
    )
    _tell(fighter, "tended")


def _rests(fighter: BandsFighter) -> bool:
    """An NPC who is down may well be dead, and so stays down until a GM says otherwise."""
    return bool(fighter.wounds and fighter.settings.rest_health) and not (fighter.who.npc and fighter.down)


def rest(fighter: BandsFighter, minutes: int) -> None:
    """The first eight hours of each day that passes are a night."""
    nights, was_down = (minutes + DAY - NIGHT) // DAY, bool(fighter.down)
    if nights and _rests(fighter):
        fighter.forget_lapsed_evasion()
        _give_back(fighter, nights * fighter.settings.rest_health)
        left = 0 if fighter.who.npc else fighter.health_left
        fighter.tell(Rested(fighter.who, not fighter.wounds, was_down and not fighter.down, left))


def progress(fighter: BandsFighter) -> list[str]:
    if not _rests(fighter):
        return []
    nights = math.ceil((fighter.stat("health") - fighter.health_left) / fighter.settings.rest_health)
    return [f"whole after {plural(nights, 'night')} of rest"]


def clear(fighter: BandsFighter, location: str) -> None:
    fighter.game.drop(*fighter.wounds)
    _tell(fighter, "made whole")
