from types import SimpleNamespace

import pytest

from rules.actions.deeds.advance import Closed, StoodUp
from rules.actions.deeds.evade import Evaded
from rules.actions.deeds.ready import Readied, ShieldRaised
from rules.actions.effects.conditions import ConditionLifted, ConditionSet
from rules.actions.encounters.end import StillBleeding
from rules.actions.encounters.fled import Fled
from rules.actions.tactics.turn import StayedPut
from rules.actions.turns.taking_part import LeftFight
from rules.combat.wording import headline, lines, title
from rules.model.combatant import DROPPED, Who

ONE, TWO = (Who(number, f"Gob {number}", npc=True, group="Gob") for number in (1, 2))


@pytest.mark.parametrize(
    ("people", "line"),
    [
        ([ONE], "Gob 1 has fled."),
        ([ONE, ONE], "Gob 1 has fled."),
        ([ONE, TWO, ONE], "Gob 1–2 have fled."),
    ],
)
def test_like_deeds_share_a_line_that_names_each_once(people, line):
    assert [each.text for each in lines([Fled(who) for who in people], None)] == [line]


@pytest.mark.parametrize(
    ("deed", "line"),
    [
        (Readied(ONE, "Sling"), "Gob 1–2 each ready their Sling."),
        (Readied(ONE, "Club", (DROPPED,)), "Gob 1–2 each pick up their Club."),
        (ShieldRaised(ONE), "Gob 1–2 raise their shields, and can block."),
        (Evaded(ONE, -10), "Gob 1–2 are evading: every missile attacker suffers −10."),
        (ConditionSet(ONE, "prone", 2), "Gob 1–2 are prone for 2 rounds."),
        (ConditionSet(ONE, "surrendered"), "Gob 1–2 have surrendered."),
        (ConditionLifted(ONE, "sprinting"), "Gob 1–2 are no longer sprinting."),
        (StillBleeding(ONE), "Each of Gob 1–2 is still bleeding."),
    ],
)
def test_what_a_group_does_on_its_turn_is_told_in_the_plural(deed, line):
    assert [each.text for each in lines([deed, deed.but(who=TWO)], None)] == [line]


ANN = Who(3, "Ann")


@pytest.mark.parametrize(
    ("deeds", "heading", "line"),
    [
        ([StoodUp(ONE)], "Back on their feet", "Gob 1 stands up."),
        ([StoodUp(ONE), StoodUp(TWO), Closed(ONE, ANN)], "Move", "Gob 1 closes with Ann."),
        ([StayedPut(ONE), StoodUp(TWO)], "Back on their feet", "Gob 2 stands up."),
        ([Closed(ONE, ANN), Closed(TWO, ANN), Readied(TWO, "Sling")], "Move", "Gob 1–2 close with Ann."),
        ([Closed(ONE, ANN), Readied(ONE, "Sling")], "Ready", "Gob 1 readies the Sling."),
        ([Closed(ONE, ANN), LeftFight(TWO, fled=True)], "Flight", "Gob 2 flees the fight."),
        ([StayedPut(ONE), ConditionLifted(ANN, "prone")], "No move", "Gob 1 stays put."),
        ([ConditionLifted(ANN, "prone"), Closed(ONE, ANN)], "Condition", "Ann is no longer prone."),
    ],
)
def test_a_turn_of_several_deeds_is_known_by_the_weightiest(deeds, heading, line):
    entry = SimpleNamespace(events=deeds, attacks=(), kind="turn")
    assert (title(entry), headline(SimpleNamespace(wording=None), entry)) == (heading, line)
