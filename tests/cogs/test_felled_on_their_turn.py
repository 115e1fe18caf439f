"""An attack that waits for an answer, and fells its target after their turn has begun."""

import pytest

from tests.support.table import text_of
from tests.support.turns import board_text, labels, start_a_fight, tap, turn_card


def title(table):
    return turn_card(table).embeds[0].title


@pytest.fixture
async def shot(table):
    """The entry of one at Ann, who has 1 health left. It is her turn, and then Bob's."""
    t = table
    await start_a_fight(t, "bands", order="Bandit, Ann, Bob")
    await t.do(t.gm, "gm wound", character="Ann", amount="11")
    t.dice.load(attack=12, defence=98)
    entry = (await t.do(t.gm, "shoot", character="Bandit 1", target="Ann")).entry
    await tap(t.gm, turn_card(t), "Take the turn", "End turn")
    assert title(t) == "Round 1 · Ann's turn"
    return entry


@pytest.fixture(params=["Defend", "Resolve all"])
async def felled(request, table, shot):
    await tap(table.gm if request.param == "Resolve all" else table.ann, turn_card(table), request.param)
    assert "Ann · at 0 m · down" in board_text(table)
    return shot


async def test_the_turn_passes_on_and_an_undo_gives_it_back(table, felled):
    assert title(table) == "Round 1 · Bob's turn"
    assert table.bob.mention in turn_card(table).content
    await table.do(table.gm, "undo", entry=felled + 2)
    assert title(table) == "Round 1 · Ann's turn"
    assert "Defend" in labels(turn_card(table))


async def test_a_later_undo_leaves_the_turns_that_were_taken_since(table, felled):
    await tap(table.bob, turn_card(table), "End turn")
    undone = await table.do(table.gm, "undo", entry=felled + 2)
    assert "Ann" in undone.text
    assert title(table) == "Round 2 · Bandit (×3)'s turn"


async def test_a_late_ruling_puts_them_back_in_the_order(table, felled):
    await table.do(table.gm, "gm rule", entry=felled, outcome="miss")
    assert title(table) == "Round 1 · Bob's turn"
    for _ in range(2):
        await table.do(table.gm, "turn next")
    assert title(table) == "Round 2 · Ann's turn"


async def test_it_stays_with_someone_whom_a_ruling_fells_so_that_the_gm_can_think_again(table, shot):
    table.dice.load(defence=2)
    await tap(table.ann, turn_card(table), "Defend")
    await table.do(table.gm, "gm rule", entry=shot, outcome="hit", damage=9)
    assert "Ann is down" in text_of(turn_card(table))
    await table.do(table.gm, "gm rule", entry=shot, outcome="dice")
    assert title(table) == "Round 1 · Ann's turn"
    assert "Shoot" in labels(turn_card(table))


@pytest.mark.parametrize(("answer", "whose"), [("Take shock", "Bob"), ("Waive", "Ann")])
async def test_a_shock_that_kills_passes_it_on_unless_it_is_waived(table, answer, whose):
    t = table
    await start_a_fight(t, order="Bandit, Ann, Bob")
    t.dice.load(attack=31, shock=100)
    shot = (await t.do(t.gm, "shoot", character="Bandit 1", target="Ann", unaware=True)).entry
    await t.do(t.gm, "turn next")
    await t.do(t.gm, "gm rule", entry=shot, outcome="hit", damage=19, location="skull")
    await t.restart()
    assert "shock to take: dead" in board_text(t)
    await tap(t.gm, turn_card(t), answer)
    assert title(t) == f"Round 1 · {whose}'s turn"
