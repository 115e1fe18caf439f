"""Tests outside any attack."""

from rules.engine.errors import Refusal, Unable
from rules.engine.events import Event, Wording
from rules.model.combatant import Deed
from rules.model.terms import Terms
from rules.rulesets.mastery.checks import Check
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import STUNNED
from rules.rulesets.mastery.skills import ATTRIBUTES, SKILLS
from rules.rulesets.mastery.stats import OTHER_STATS, is_impaired_by_wounds


class Tested(Deed, frozen=True, tag="mastery_tested"):
    heading, shares_a_line = "Test", False

    skill: str
    passed: bool = False

    def predicate(self, words: Wording) -> str:
        return f"tests {self.skill} and {'succeeds' if self.passed else 'fails'}"


def roll(
    fighter: MasteryFighter, name: str, more: Terms = (), *, floor: bool = False, purpose: str = ""
) -> Check:
    if why := fighter.why_crippled(name):
        raise Unable(why)
    stunned = fighter.state == STUNNED and is_impaired_by_wounds(name)
    return Check(
        fighter.stats.terms(name, floor=floor) + more, fighter.game.dice.fresh(purpose or name, 100), stunned
    )


def tell(fighter: MasteryFighter, event: Event, check: Check) -> None:
    fighter.tell(event)
    fighter.tell(Checked(check), numbers=True)


def test(fighter: MasteryFighter, name: str, modifier: Terms) -> None:
    if name in OTHER_STATS:
        raise Refusal(f"{name.capitalize()} is not something to test. Name a skill or an attribute.")
    if name not in ATTRIBUTES and name not in SKILLS and name not in fighter.sheet.stats:
        raise Refusal(f"{fighter.name}'s sheet has no {name}. Add it with /character edit.")
    check = roll(fighter, name, modifier, purpose="test")
    tell(fighter, Tested(fighter.who, name, check.passed), check)
