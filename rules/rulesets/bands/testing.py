"""Tests outside any attack. In an opposed one, the more Hits win."""

from rules.engine.errors import Refusal
from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.model.terms import Terms, terms, total
from rules.model.trial import Trial
from rules.rulesets.bands.events import Checked
from rules.rulesets.bands.fighter import BandsFighter
from rules.rulesets.bands.hits import hits
from rules.rulesets.bands.stats import STATS, TESTED


class Tested(Deed, frozen=True, tag="bands_tested"):
    heading, shares_a_line = "Test", False

    skill: str
    passed: bool = False

    def predicate(self, words: Wording) -> str:
        return f"tests {self.skill} and {'succeeds' if self.passed else 'fails'}"


def test(fighter: BandsFighter, name: str, modifier: Terms) -> Trial:
    if name in STATS and name not in TESTED:
        raise Refusal(f"{name.capitalize()} is not something to test. Choose from {', '.join(TESTED)}.")
    if name not in TESTED and name not in fighter.sheet.stats:
        raise Refusal(f"{fighter.name}'s sheet has no {name}. Add it with /character edit.")
    sum_of = terms((name.capitalize(), fighter.stat(name))) + modifier
    roll = fighter.game.dice.fresh("test", 100)
    scored = hits(roll, total(sum_of), fighter.settings.bonus_hit_step)
    result = Tested(fighter.who, name, bool(scored))
    return Trial(fighter, name, scored, result, Checked(sum_of, roll, scored))
