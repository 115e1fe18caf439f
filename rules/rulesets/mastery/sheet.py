"""Attributes, skills, and what comes off them."""

from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.model.catalogue import Kind
from rules.model.fighter import Fighter
from rules.rows import Wound
from rules.rulesets.mastery.items import MasteryItem, figures
from rules.rulesets.mastery.skills import ATTRIBUTES, SKILLS
from rules.rulesets.mastery.tests import rolled
from rules.shot import Term, Test, terms

STATS = (*ATTRIBUTES, *SKILLS, "fatigue", "encumbrance", "reach")
_KNACKS = {"throwing": "legerdemain", "dodge": "acrobatics"}
SERIOUS, GRIEVOUS = 2, 4


def stat(fighter: Fighter, name: str) -> int:
    if (value := fighter.sheet.stats.get(name)) is not None:
        return value
    if name in SKILLS:
        multiple = SKILLS[name].multiple
        return multiple and multiple * skill_base(fighter, name)
    if name == "reach":
        return fighter.game.number("reach")
    return 10 if name in ATTRIBUTES else 0


def skill_base(fighter: Fighter, name: str) -> int:
    skill = SKILLS[name]
    first, second = stat(fighter, skill.first), stat(fighter, skill.second)
    return (first + second + (first > second)) // 2


def index(fighter: Fighter, name: str) -> int:
    return stat(fighter, name) // 10


def untrained_floor(fighter: Fighter, name: str) -> int:
    """For the crossbow and the bench: the better of the skill and three times its base."""
    return max(stat(fighter, name), 3 * skill_base(fighter, name))


def worn(fighter: Fighter) -> list[MasteryItem]:
    return [figures(item) for item in fighter.gear(Kind.ARMOUR)]


def worst_wound(fighter: Fighter, name: str) -> Wound | None:
    """The worst wound among the parts that a skill uses. A throw uses only the better arm."""
    if not fighter.wounds:
        return None
    locations = fighter.body.locations
    worst: dict[tuple[str, str], Wound] = {}
    for wound in sorted(fighter.wounds, key=lambda wound: wound.level):
        if (at := locations.get(wound.location)) and at.roles & SKILLS[name].roles:
            worst[at.limb, at.part] = wound
    if name == "throwing" and (arms := [part for part in worst if part[0] == "arm"]):
        del worst[max(arms, key=lambda part: worst[part].level)]
    return max(worst.values(), key=lambda wound: wound.level, default=None)


def crippled(fighter: Fighter, name: str) -> str:
    """Why any test of this skill would fail outright, if it would."""
    wound = worst_wound(fighter, name)
    if wound and wound.level >= GRIEVOUS:
        return f"{fighter.name} has a grievous wound to the {wound.location}, so any test of {name} fails."
    return ""


def _helm(armour: list[MasteryItem]) -> tuple[str, int]:
    return "helm", -max([0, *[each.perception for each in armour]])


def burdens(fighter: Fighter, name: str, *, helm: bool = True) -> list[tuple[str, int]]:
    skill, stats = SKILLS[name], fighter.sheet.stats
    found = [("fatigue", -stats.get("fatigue", 0))] if skill.fights or name == "shock" else []
    if skill.roles:
        armour, wound = worn(fighter), worst_wound(fighter, name)
        if skill.fights:
            found.append(
                ("encumbrance", -sum([stats.get("encumbrance", 0), *[each.encumbrance for each in armour]]))
            )
        if wound and wound.level >= SERIOUS:
            found.append(("wounded", -10))
        if helm and "perception" in (skill.first, skill.second):
            found.append(_helm(armour))
    return found


def skill_terms(
    fighter: Fighter, name: str, *more: tuple[str, int], level: int | None = None
) -> tuple[Term, ...]:
    """The named sum that a skill or attribute tests at. `level` stands in for the sheet's."""
    if name in ATTRIBUTES:
        helm = _helm(worn(fighter) if name == "perception" else [])
        return terms((name.capitalize(), 5 * stat(fighter, name)), helm, *more)
    knack = _KNACKS.get(name)
    return terms(
        (name.capitalize(), stat(fighter, name) if level is None else level),
        (knack or "", 2 * index(fighter, knack) if knack else 0),
        *burdens(fighter, name),
        *more,
    )


def test(fighter: Fighter, name: str, modifier: Term, dice: Dice) -> Test:
    if name not in ATTRIBUTES and name not in SKILLS:
        raise Refusal(f"{name.capitalize()} is not something to test. Name a skill or an attribute.")
    if name in SKILLS and (why := crippled(fighter, name)):
        raise Refusal(why)
    return rolled(skill_terms(fighter, name, modifier), dice.roll("test", 100))
