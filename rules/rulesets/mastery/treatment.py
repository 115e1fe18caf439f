"""Adding, lowering and removing wounds, as the GM does by hand."""

from typing import Literal

from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.model.parts import (
    TypedWound,
)
from rules.parsing.names import choose, fold
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.modes import ASPECTS
from rules.rulesets.mastery.rows import (
    INJURIES,
    MINOR,
    WORST,
    Compounded,
    LostBlood,
    Staunching,
    Wound,
    injury_name,
)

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
    wounds = [each for each in fighter.wounds if each.bleeding or not bleeding]
    if not wounds:
        raise NothingToDo(f"{fighter.name} has no {what}.")
    if location:
        place = choose(location, f"{what} on {fighter.name}", {each.location for each in wounds})
        wounds = [each for each in wounds if each.location == place]
    return wounds


def _rises_of(fighter: MasteryFighter, wound: Wound) -> list[Compounded]:
    return [each for each in fighter.game.rows(Compounded, fighter.id) if each.wound == wound.cause]


def as_stored(fighter: MasteryFighter, wound: Wound) -> Wound:
    """The row of a wound that is given as it stands."""
    return fighter.game.get(Wound, fighter.id, wound.cause) or wound


def remove(fighter: MasteryFighter, wound: Wound) -> None:
    """With its compounding and its infection. The blood that it lost stays lost."""
    game = fighter.game
    game.drop(wound, fighter.course_of(wound), game.get(Staunching, fighter.id, wound.cause))
    game.drop(*_rises_of(fighter, wound))


def lower(fighter: MasteryFighter, wound: Wound, levels: int) -> None:
    """A wound that has begun to heal bleeds no more."""
    if levels >= wound.level:
        remove(fighter, wound)
        return
    stored = as_stored(fighter, wound)
    healed = stored.level + len(_rises_of(fighter, wound)) - (wound.level - levels)
    fighter.game.put(stored.but(healed=healed))
    stop(fighter, wound)


def stop(fighter: MasteryFighter, wound: Wound) -> None:
    """Stop one wound's bleeding. Its level stays."""
    game = fighter.game
    game.put(as_stored(fighter, wound).but(bleeding=False))
    game.drop(game.get(Staunching, fighter.id, wound.cause))


def add(fighter: MasteryFighter, typed: TypedWound) -> None:
    amount, location, aspect, bleeding = typed
    level = _level(amount)
    if not location:
        raise Refusal("Say where the wound is with the location option, such as left forearm.")
    at = choose(location, "location", fighter.location_names())
    aspect = aspect and choose(aspect, "aspect", ASPECTS)
    if bleeding and aspect == "fire":
        raise Refusal("A burn never bleeds. Leave out bleeding, or give another aspect.")
    fighter.game.put(Wound(fighter.id, str(fighter.game.new_id()), at, level, bleeding, aspect))
    fighter.tell(Treated(fighter.who, "added", at, level, bleeding))


def heal(fighter: MasteryFighter, amount: str, location: str) -> None:
    """Lower the worst wound by some levels, or altogether. An amount such as S2 is that many levels."""
    worst = wounds_at(fighter, location)[0]
    levels = _level(amount) if amount else worst.level
    lower(fighter, worst, levels)
    fighter.tell(Treated(fighter.who, "healed", worst.location, max(0, worst.level - levels)))


def clear(fighter: MasteryFighter, location: str) -> None:
    game = fighter.game
    wounds = wounds_at(fighter, location) if location else game.rows(Wound, fighter.id)
    for wound in wounds:
        remove(fighter, wound)
    if not location:
        fighter.end_shock()
        game.drop(*game.rows(LostBlood, fighter.id))
    fighter.tell(Treated(fighter.who, "cleared", wounds[0].location if location else ""))


def stop_bleeding(fighter: MasteryFighter, location: str) -> None:
    for wound in wounds_at(fighter, location, bleeding=True):
        stop(fighter, wound)
        fighter.tell(Treated(fighter.who, "staunched", wound.location))
