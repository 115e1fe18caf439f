"""What waits on someone, in any of the campaign's channels."""

import pytest

from tests.support.table import text_of
from tests.support.turns import board_text, labels, last_pinged, public, start_a_fight, tap, turn_card


@pytest.fixture
async def side(table):
    """A thread, while in the channel above it Bob is shot at and it is Ann's turn."""
    await start_a_fight(table)
    await table.do(table.gm, "shoot", character="Bandit 1", target="Bob")
    return await table.thread()


async def test_each_player_is_shown_their_own_and_the_gm_all(table, side):
    defence, turn = (f"{text}, in <#{table.channel.id}>" for text in ("a defence for Bob", "Ann's turn"))
    for who, wanted in ((table.ann, [turn]), (table.bob, [defence]), (table.gm, [defence, turn])):
        status = await table.do(who, "status", channel=side)
        assert [each for each in (defence, turn) if each in status.text] == wanted
        assert any(each.startswith("Remind") for each in status.buttons) == (who is table.gm)


async def test_it_is_answered_from_there_weeks_later(table, side):
    status = await table.do(table.bob, "status", channel=side)
    await table.env.advance_time(40 * 86400)
    await table.restart()
    table.dice.load(attack=98)
    assert not (await table.click(table.bob, status, "Dodge")).refused
    assert "Waiting" not in board_text(table)
    assert any("Bandit 1 → Bob\nBandit 1 misses Bob" in text_of(each) for each in public(table))
    assert (await table.click(table.bob, status, "Dodge")).refused


async def test_a_reminder_pings_with_working_buttons_and_lapses(table, side):
    status = await table.do(table.gm, "status")
    reminder = (await table.click(table.gm, status, "Remind Ann")).messages[0]
    assert not reminder.ephemeral
    assert reminder.content.startswith(f"<@{table.ann.id}>")
    assert "Ann is evading" in (await tap(table.ann, public(table)[-1], "Take the turn", "Evade")).text
    assert (await table.click(table.gm, status, "Remind Ann")).refused


async def test_a_reminder_only_points_to_another_channel(table, side):
    reminder = await table.click(table.gm, await table.do(table.gm, "status", channel=side), "Remind Bob")
    assert f"<#{table.channel.id}>" in reminder.public_text
    assert "defence" not in reminder.public_text


async def test_an_answer_pings_only_those_who_are_newly_waited_for(table):
    await start_a_fight(table)
    table.dice.load(attack=[12] * 3, defence=[99] * 3, impact=[6] * 3, shock=[99] * 3)
    await table.do(table.gm, "shoot", character="Bandit", target="Ann, Bob")
    assert last_pinged(table) == {table.ann.id, table.bob.id}
    await tap(table.ann, turn_card(table), "Dodge · Ann")
    assert "take the shock for Ann" in board_text(table)
    assert last_pinged(table) == {table.ann.id}

    await tap(table.gm, turn_card(table), next(each for each in labels(turn_card(table)) if "Bob" in each))
    assert f"<@{table.bob.id}> take the shock for Bob" in public(table)[-1].content
    assert last_pinged(table) == {table.bob.id}
