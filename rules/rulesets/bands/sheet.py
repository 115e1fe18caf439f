"""The sheet, health and conditions."""

from rules.engine import limits
from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.model.catalogue import Kind
from rules.model.fighter import Fighter
from rules.parsing.numbers import read_whole
from rules.rows import Wound
from rules.rulesets.bands.exchange import rolled
from rules.rulesets.bands.items import figures
from rules.shot import BUTT, Term, Test, terms

TESTED = ("strength", "ranged", "melee", "athletics", "defense", "initiative")
STATS = (*TESTED[:5], "passive_defense", "armour", "health", "initiative")


def stat(fighter: Fighter, name: str) -> int:
    value = fighter.sheet.stats.get(name)
    if value is None:
        return 0 if fighter.id == BUTT and name != "health" else fighter.game.number(f"default_{name}")
    return value


def armour(fighter: Fighter) -> int:
    return stat(fighter, "armour") + sum(figures(each).armour for each in fighter.gear(Kind.ARMOUR))


def test(fighter: Fighter, name: str, modifier: Term, dice: Dice) -> Test:
    if name not in TESTED:
        raise Refusal(f"{name.capitalize()} is not something to test. Choose from {', '.join(TESTED)}.")
    return rolled(
        fighter.game, terms((name.capitalize(), stat(fighter, name)), modifier), dice.roll("test", 100)
    )


def _taken(fighter: Fighter) -> int:
    return sum(wound.damage for wound in fighter.wounds)


def health_left(fighter: Fighter) -> int:
    return max(0, stat(fighter, "health") - _taken(fighter))


def down(fighter: Fighter) -> str:
    return "" if health_left(fighter) else "down"


def looks(fighter: Fighter, damage: int) -> str:
    quarters = 4 * damage // max(1, stat(fighter, "health"))
    return "no harm done" if not damage else f"{('light', 'serious', 'grievous')[min(quarters, 2)]} wound"


def health(fighter: Fighter, *, numbers: bool) -> list[str]:
    found = ["down"] if down(fighter) else ["wounded"] if fighter.wounds and not numbers else []
    return [*found, f"health {health_left(fighter)}/{stat(fighter, 'health')}"] if numbers else found


def impose(fighter: Fighter, condition: str, *, by_gm: bool) -> None:
    fighter.gain(condition, imposed=by_gm)


def behind(fighter: Fighter, condition: str) -> tuple[str, ...]:
    return (condition,) if fighter.has(condition) else ()


def wound(fighter: Fighter, location: str, amount: str, *, bleeding: bool) -> Wound:
    if location or bleeding:
        raise Refusal("These rules have no locations or bleeding. Give only the amount of damage.")
    if not amount:
        raise Refusal("Give the damage as the amount, such as 4.")
    damage = limits.within("Damage", read_whole(amount), 1, limits.NUMBER)
    return Wound(who=fighter.id, cause=str(fighter.game.new_id()), damage=damage)


def heal(fighter: Fighter, location: str, amount: int | None) -> None:
    """Health rises from where it shows, however far past 0 the damage went."""
    if location:
        raise Refusal("These rules have no locations. Give only the amount to heal.")
    taken = _taken(fighter)
    left = taken if amount is None else amount + max(0, taken - stat(fighter, "health"))
    for each in sorted(fighter.wounds, key=lambda each: each.cause):
        if each.damage <= left:
            fighter.game.drop(each)
        elif left > 0:
            fighter.game.put(each.but(damage=each.damage - left))
        left -= each.damage


def can_rally(fighter: Fighter) -> bool:
    return False


def rally(fighter: Fighter, dice: Dice) -> tuple[Test, str]:
    raise Refusal("These rules have no shock to shake off.")


def encounter_ends(fighter: Fighter) -> None:
    """Damage lasts, and every condition passes with the encounter anyway."""
