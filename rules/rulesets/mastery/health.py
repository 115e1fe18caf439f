"""Wounds and shock, as they stand on someone."""

from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.model.fighter import PRONE, Fighter
from rules.parsing.names import choose, fold
from rules.rows import Wound
from rules.rulesets.mastery.sheet import skill_terms
from rules.rulesets.mastery.tests import Level, rolled
from rules.shot import Test

STUNNED, INCAPACITATED, UNCONSCIOUS, DEAD = STATES = ("stunned", "incapacitated", "unconscious", "dead")
INJURIES = ("no wound", "M1", "S2", "S3", "G4", "G5")
_SEVERITY = ("no", "minor", "serious", "serious", "grievous", "grievous")


def injury_name(level: int) -> str:
    return f"{_SEVERITY[level]} wound" + (f" ({INJURIES[level]})" if level else "")


def worsened(now: str, shock: str) -> str:
    if now == shock and now in (STUNNED, INCAPACITATED):
        return STATES[STATES.index(now) + 1]
    return max(now, shock, key=("", *STATES).index)


def state(fighter: Fighter) -> str:
    """Worked out from each shock in turn, so that a ruling can take one out of the middle."""
    if not (conditions := fighter.conditions):
        return ""
    now = ""
    for shock in sorted((each for each in conditions if each.name in STATES), key=lambda each: each.id):
        now = worsened(now, shock.name)
    return now


def down(fighter: Fighter) -> str:
    now = state(fighter)
    return "" if now == STUNNED else now


def health(fighter: Fighter, *, numbers: bool) -> list[str]:
    """A wound shows on the body, so there is nothing here to keep back."""
    now = state(fighter)
    wounds = sorted(fighter.wounds, key=lambda wound: (-wound.level, wound.location))
    return [
        *([now] if now else []),
        *([PRONE] if now in (INCAPACITATED, UNCONSCIOUS) else []),
        *(f"{INJURIES[each.level]} {each.location}{' (bleeding)' * each.bleeding}" for each in wounds),
    ]


def impose(fighter: Fighter, condition: str, *, by_gm: bool) -> None:
    shock = condition in STATES
    if shock and by_gm:
        fighter.lose(*STATES)
    fighter.gain(condition, lasting=shock, imposed=by_gm)


def behind(fighter: Fighter, condition: str) -> tuple[str, ...]:
    if condition in STATES:
        return STATES if state(fighter) == condition else ()
    return (condition,) if fighter.has(condition) else ()


def _location(fighter: Fighter, text: str) -> str:
    if not text:
        raise Refusal("Say where the wound is with the location option, such as left forearm.")
    return choose(text, "location", fighter.body.locations)


def wound(fighter: Fighter, location: str, amount: str, *, bleeding: bool) -> Wound:
    levels = {fold(name): n for n in range(1, 6) for name in (INJURIES[n], str(n))}
    if fold(amount) not in levels:
        raise Refusal("Give the injury level as the amount: M1, S2, S3, G4 or G5 (or 1 to 5).")
    return Wound(
        who=fighter.id,
        cause=str(fighter.game.new_id()),
        location=_location(fighter, location),
        level=levels[fold(amount)],
        bleeding=bleeding,
    )


def heal(fighter: Fighter, location: str, amount: int | None) -> None:
    """Lower the worst wound, there or anywhere, by some levels or altogether. It stops bleeding."""
    wounds = list(fighter.wounds)
    if location:
        place = choose(location, f"wound on {fighter.name}", {each.location for each in wounds})
        wounds = [each for each in wounds if each.location == place]
    worst = max(wounds, key=lambda each: (each.level, each.cause))
    if amount is None or amount >= worst.level:
        fighter.game.drop(worst)
    else:
        fighter.game.put(worst.but(level=worst.level - amount, bleeding=False))


def can_rally(fighter: Fighter) -> bool:
    return state(fighter) in (STUNNED, INCAPACITATED, UNCONSCIOUS)


def rally(fighter: Fighter, dice: Dice) -> tuple[Test, str]:
    was = state(fighter)
    test = rolled(skill_terms(fighter, "shock", (was, 0 if was == STUNNED else -20)), dice.roll("shock", 100))
    if test.level < Level.MARGINAL_SUCCESS:
        return test, f"is still {was}"
    fighter.lose(*STATES)
    if was != STUNNED:
        fighter.gain(PRONE)
        if test.level == Level.MARGINAL_SUCCESS:
            fighter.gain(STUNNED, lasting=True, imposed=True)
            return test, "comes round on the ground, stunned"
        return test, "shakes it off, and is prone"
    return test, "shakes it off"


def encounter_ends(fighter: Fighter) -> None:
    if state(fighter) == STUNNED:
        fighter.lose(STUNNED)
