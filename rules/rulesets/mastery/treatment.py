"""Wounds that the GM enters or heals by hand."""

from typing import Literal

from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.parsing.names import choose, fold
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import INJURIES, MINOR, WORST, Compounded, Staunching, Wound, injury_name

_LEVELS = {fold(name): level for level in range(MINOR, WORST + 1) for name in (INJURIES[level], str(level))}


class Treated(Deed, frozen=True, tag="mastery_treated"):
    heading = "Wounds"

    how: Literal["added", "healed", "cleared", "staunched"]
    location: str = ""
    level: int = 0
    """As the wound now is."""
    bleeding: bool = False

    def predicate(self, words: Wording) -> str:
        if self.how == "added":
            return (
                f"takes a {injury_name(self.level)} to the "
                f"{self.location}{', bleeding' if self.bleeding else ''}"
            )
        if self.how == "staunched":
            return f"stops bleeding from the {self.location}"
        if self.how == "cleared":
            return f"has no wound to the {self.location} now" if self.location else "is made whole"
        return (
            f"is tended: the wound to the {self.location} is "
            f"{INJURIES[self.level] if self.level else 'healed'}"
        )


def _level(amount: str) -> int:
    if fold(amount) not in _LEVELS:
        raise Refusal("Give the injury level as the amount: M1, S2, S3, G4 or G5 (or 1 to 5).")
    return _LEVELS[fold(amount)]


def wounds_at(fighter: MasteryFighter, location: str, *, bleeding: bool = False) -> list[Wound]:
    """There or anywhere, the worst first. There is at least one."""
    what = "bleeding wound" if bleeding else "wound"
    wounds = [each for each in fighter.stats.wounds if each.bleeding or not bleeding]
    if not wounds:
        raise NothingToDo(f"{fighter.name} has no {what}.")
    if location:
        place = choose(location, f"{what} on {fighter.name}", {each.location for each in wounds})
        wounds = [each for each in wounds if each.location == place]
    return sorted(wounds, key=lambda each: (each.level, each.cause), reverse=True)


def _replace(fighter: MasteryFighter, wound: Wound, level: int) -> None:
    """At that level, with nothing left of its bleeding or its compounding."""
    game = fighter.game
    game.drop(*(each for each in game.rows(Compounded, fighter.id) if each.wound == wound.cause))
    game.drop(game.get(Staunching, fighter.id, wound.cause))
    game.write(Wound, fighter.id, wound.cause, wound.but(level=level, bleeding=False) if level > 0 else None)


def add(fighter: MasteryFighter, amount: str, location: str, *, bleeding: bool) -> None:
    level = _level(amount)
    if not location:
        raise Refusal("Say where the wound is with the location option, such as left forearm.")
    at = choose(location, "location", fighter.location_names())
    fighter.game.put(Wound(fighter.id, str(fighter.game.new_id()), at, level, bleeding))
    fighter.tell(Treated(fighter.who, "added", at, level, bleeding))


def heal(fighter: MasteryFighter, amount: str, location: str) -> None:
    """Lower the worst wound by some levels, or altogether. An amount such as S2 is that many levels."""
    worst = wounds_at(fighter, location)[0]
    level = max(0, worst.level - _level(amount)) if amount else 0
    _replace(fighter, worst, level)
    fighter.tell(Treated(fighter.who, "healed", worst.location, level))


def clear(fighter: MasteryFighter, location: str) -> None:
    wounds = wounds_at(fighter, location) if location else fighter.stats.wounds
    for wound in wounds:
        _replace(fighter, wound, 0)
    if not location:
        fighter.end_shock()
    fighter.tell(Treated(fighter.who, "cleared", wounds[0].location if location else ""))


def stop(fighter: MasteryFighter, cause: str) -> None:
    """Stop one wound's bleeding. Its level stays."""
    game = fighter.game
    if wound := game.get(Wound, fighter.id, cause):
        game.put(wound.but(bleeding=False))
        game.drop(game.get(Staunching, fighter.id, cause))
        fighter.tell(Treated(fighter.who, "staunched", wound.location))


def stop_bleeding(fighter: MasteryFighter, location: str) -> None:
    for wound in wounds_at(fighter, location, bleeding=True):
        stop(fighter, wound.cause)
