"""Damage that the GM enters or heals by hand."""

from typing import Literal

from rules.engine import limits
from rules.engine.errors import NothingToDo, NotInTheseRules, Refusal
from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.parsing.numbers import read_whole
from rules.rulesets.bands.events import HealthLeft
from rules.rulesets.bands.fighter import BandsFighter, Damage


class Treated(Deed, frozen=True, tag="bands_treated"):
    heading = "Wounds"

    how: Literal["wounded", "tended", "made whole"]
    down: bool = False

    def predicate(self, words: Wording) -> str:
        return f"is {self.how}, and is down" if self.down else f"is {self.how}"


def _tell(fighter: BandsFighter, how: Literal["wounded", "tended", "made whole"]) -> None:
    fighter.tell(Treated(fighter.who, how, bool(fighter.down)))
    fighter.tell(HealthLeft(fighter.who, fighter.health_left), numbers=True)


def _no_location(location: str, *, bleeding: bool = False) -> None:
    if location or bleeding:
        raise NotInTheseRules("These rules have no locations or bleeding. Give only the amount of damage.")


def wound(fighter: BandsFighter, amount: str, location: str, *, bleeding: bool) -> None:
    _no_location(location, bleeding=bleeding)
    if not amount:
        raise Refusal("Give the damage as the amount, such as 4; or as the impact, to take armour off it.")
    damage = limits.within("Damage", read_whole(amount), 1, limits.NUMBER)
    fighter.game.put(Damage(fighter.id, str(fighter.game.new_id()), damage))
    _tell(fighter, "wounded")


def heal(fighter: BandsFighter, amount: str, location: str) -> None:
    """Health rises from where it shows, however far past 0 the damage went."""
    _no_location(location)
    if not fighter.wounds:
        raise NothingToDo(f"{fighter.name} has no wound to heal.")
    left = fighter.damage_taken
    if amount:
        overkill = max(0, fighter.damage_taken - fighter.stat("health"))
        left = limits.within("The amount", read_whole(amount), 1, limits.NUMBER) + overkill
    for each in sorted(fighter.wounds, key=lambda each: each.cause):
        if each.amount <= left:
            fighter.game.drop(each)
        elif left > 0:
            fighter.game.put(each.but(amount=each.amount - left))
        left -= each.amount
    _tell(fighter, "tended")


def clear(fighter: BandsFighter, location: str) -> None:
    _no_location(location)
    fighter.game.drop(*fighter.wounds)
    _tell(fighter, "made whole")
