"""A fight in which nobody is left who can take a turn."""

import pytest

from tests.support.table import text_of
from tests.support.turns import labels, start_a_fight, tap, turn_card


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_the_turn_cannot_be_ended_but_the_fight_can(table, ruleset):
    t = table
    await start_a_fight(t, ruleset)
    await t.do(t.gm, "gm condition", character="Ann, Bob, Bandit", condition="surrendered")
    assert labels(turn_card(t)) == ["Status", "End the fight"]
    assert "Next turn" not in (await t.do(t.gm, "turn show")).buttons
    assert "Nobody here can take a turn" in (await t.refuse(t.gm, "turn next")).text


async def test_the_last_one_up_keeps_a_failed_re_test(table):
    t = table
    await start_a_fight(t, order="Bob, Ann, Bandit")
    await t.do(t.gm, "gm condition", character="Ann", condition="incapacitated")
    await t.do(t.gm, "turn next")
    await t.do(t.gm, "gm condition", character="Bob, Bandit", condition="surrendered")
    t.dice.load(shock=[99])
    assert not (await tap(t.ann, turn_card(t), "End turn")).refused
    assert "extended shock" in (await t.do(t.gm, "status")).text
    assert labels(turn_card(t)) == ["Status", "End the fight"]
    assert "Ann is incapacitated" in text_of(turn_card(t))
