"""Morale is an Initiative test, and a rally a test of Command."""

from collections.abc import Sequence

from rules.model.kept import kept
from rules.model.morale import Morale, MoraleRules, MoraleTest, Rally, by_side
from rules.model.terms import Terms, total
from rules.rulesets.mastery import testing
from rules.rulesets.mastery.checks import CF, CS, MF, MS
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import SERIOUS

_STATES = {CS: Morale.BRAVE, MS: Morale.STEADY, MF: Morale.WITHDRAWING, CF: Morale.ROUTED}


@kept
def _frightening_wounds(fighter: MasteryFighter) -> list[str]:
    return [each.as_origin for each in fighter.wounds if each.level >= SERIOUS]


def _test(fighter: MasteryFighter, modifier: Terms) -> MoraleTest:
    if fighter.why_crippled("initiative"):
        return MoraleTest(_STATES[MF])
    check = testing.roll(fighter, "initiative", modifier, purpose="morale")
    is_frozen = check.level == CF and check.roll % 10 == 0
    return MoraleTest(Morale.CATATONIC if is_frozen else _STATES[check.level], Checked(check))


def _rally(leaders: Sequence[MasteryFighter]) -> Rally:
    leader = max(leaders, key=lambda each: total(each.stats.terms("command")))
    check = testing.roll(leader, "command", purpose="rally")
    return Rally(check.level == CS, check.level == MS, Checked(check))


RULES = MoraleRules(by_side, _frightening_wounds, _test, _rally)
