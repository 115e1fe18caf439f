"""Tests outside any attack."""

from typing import Literal

from rules.engine.errors import Refusal, Unable
from rules.engine.events import Event, Wording
from rules.model.combatant import Deed, Who
from rules.model.terms import Terms, total
from rules.model.trial import Trial, compare
from rules.rulesets.mastery.checks import MS, Check
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import STUNNED
from rules.rulesets.mastery.skills import ATTRIBUTES, SKILLS
from rules.rulesets.mastery.stats import OTHER_STATS, is_impaired_by_wounds

STEALTH, AWARENESS = "stealth", "awareness"
_STANDS_IN = {"jumping": "acrobatics"}
OPPOSED_BY = {STEALTH: AWARENESS, AWARENESS: STEALTH}


class Tested(Deed, frozen=True, tag="mastery_tested"):
    heading, shares_a_line = "Test", False

    skill: str
    passed: bool = False

    def predicate(self, words: Wording) -> str:
        return f"tests {self.skill} and {'succeeds' if self.passed else 'fails'}"


class Watched(Deed, frozen=True, tag="watched"):
    """What a watcher makes of someone's stealth. The game gives being confused no effect."""

    heading = "Stealth against Awareness"

    sneak: Who
    state: Literal["aware", "confused", "unaware"]

    def predicate(self, words: Wording) -> str:
        return f"is {self._of_the_sneak()}"

    def of_several(self, words: Wording) -> str:
        return f"are {self._of_the_sneak()}"

    def _of_the_sneak(self) -> str:
        return f"{self.state} {'about' if self.state == 'confused' else 'of'} {self.sneak.name}"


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


def _best_for(fighter: MasteryFighter, name: str) -> str:
    """The skill that stands in for this one, if they are better at it."""
    other, stats = _STANDS_IN.get(name), fighter.stats
    if other and not stats.crippling(other) and total(stats.terms(other)) > total(stats.terms(name)):
        return other
    return name


def test(fighter: MasteryFighter, name: str, modifier: Terms) -> Trial:
    if name in OTHER_STATS:
        raise Refusal(f"{name.capitalize()} is not something to test. Name a skill or an attribute.")
    if name not in ATTRIBUTES and name not in SKILLS and name not in fighter.sheet.stats:
        raise Refusal(f"{fighter.name}'s sheet has no {name}. Add it with /character edit.")
    check = roll(fighter, _best_for(fighter, name), modifier, purpose="test")
    return Trial(fighter, name, check.level, Tested(fighter.who, name, check.passed), Checked(check))


def verdict(one: Trial, other: Trial) -> Event:
    if {one.skill, other.skill} != {STEALTH, AWARENESS}:
        return compare(one, other)
    watcher, sneak = (one, other) if one.skill == AWARENESS else (other, one)
    who, whom, lead = watcher.fighter.who, sneak.fighter.who, watcher.level - sneak.level
    if lead > 0 or (lead == 0 and watcher.level >= MS):
        return Watched(who, whom, "aware")
    return Watched(who, whom, "confused" if lead >= -1 else "unaware")
