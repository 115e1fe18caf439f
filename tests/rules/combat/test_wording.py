import pytest

from rules.actions.encounters.end import Fled
from rules.combat.wording import lines
from rules.model.combatant import Who

ONE, TWO = (Who(number, f"Gob {number}", npc=True, group="Gob") for number in (1, 2))


@pytest.mark.parametrize(
    ("people", "line"),
    [
        ([ONE], "Gob 1 has fled."),
        ([ONE, ONE], "Gob 1 has fled."),
        ([ONE, TWO, ONE], "Each of Gob 1–2 has fled."),
    ],
)
def test_like_deeds_share_a_line_that_names_each_once(people, line):
    assert [each.text for each in lines([Fled(who) for who in people], None)] == [line]
