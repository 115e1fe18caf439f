"""The board and the turn's message where the bot has few permissions, or loses them."""

from unittest.mock import patch

import discord
import pytest

from cogs.core.turn_messages import TurnMessageKeeper
from tests.support.table import text_of
from tests.support.turns import board_text, boards, labels, public, start_a_fight, tap, turn_card

WARNING = "The board may fall behind"


def without(table, **permissions):
    denied = {table.bot.user: discord.PermissionOverwrite(**permissions)}
    table.channel = table.guild.create_text_channel("closed", overwrites=denied)


def channel_requests(table, since=0):
    return [each for each in table.env.http_requests[since:] if each.path.startswith("/channels/")]


@pytest.fixture
async def shut_out(table):
    """/turn order has named the order in public, in a channel that the bot cannot view."""
    without(table, view_channel=False)
    await table.set_up()
    await table.do(table.ann, "move", to="0")
    await table.do(table.bob, "move", to="0 10")
    table.started = await table.do(table.gm, "turn order", names="Ann, Bob")
    return table


async def test_shut_out_it_plays_by_tokens_and_tells_the_gm_once(shut_out):
    t = shut_out
    assert WARNING in t.started.text
    await tap(t.ann, turn_card(t), "Shoot", "Straw Butt")
    await tap(t.bob, turn_card(t), "End turn")
    assert WARNING not in (await t.do(t.gm, "turn next")).text
    assert "Round 2 · Bob to act" in board_text(t)
    assert turn_card(t).id == public(t)[-1].id
    assert channel_requests(t) == []


async def test_shut_out_a_turns_message_that_a_result_replies_to_is_stripped_and_not_deleted(shut_out):
    t, pressed = shut_out, turn_card(shut_out)
    with patch.object(TurnMessageKeeper, "take", return_value=False):
        await tap(t.ann, pressed, "Evade")
    assert [labels(each) for each in public(t) if each.id == pressed.id] == [[]]
    assert "Bob's turn" in text_of(turn_card(t))


async def test_shut_out_it_posts_the_board_afresh_once_the_token_has_gone(shut_out):
    t = shut_out
    await t.restart()
    await tap(t.ann, turn_card(t), "End turn")
    assert "Bob to act" in text_of(boards(t)[-1])
    assert turn_card(t).id == public(t)[-1].id
    assert channel_requests(t) == []


async def test_shut_out_nothing_public_follows_a_command_with_secrets(table):
    without(table, view_channel=False)
    await table.set_up()
    await table.do(table.gm, "npc add", name="Lurker", template="bandit", hidden=True)
    reply = await table.do(table.gm, "turn order", names="Ann, Lurker, Bob")
    assert all(each.ephemeral for each in (reply.result.response, *reply.result.followups))
    await table.click(table.gm, reply, "Post it")
    assert "Ann to act" in board_text(table)
    assert "End turn" in labels(public(table)[-1])


async def test_without_attach_files_the_board_is_text_alone(table):
    without(table, attach_files=False)
    await start_a_fight(table)
    await table.do(table.gm, "turn next")
    assert "Bandit (×3) to act" in board_text(table)
    assert boards(table)[0].attachments == []


async def test_one_forbidden_request_is_the_last(table):
    await start_a_fight(table)
    table.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    sent = len(table.env.http_requests)
    told = [WARNING in (await table.do(table.gm, "turn next")).text for _ in range(3)]
    assert told.count(True) == 1
    assert len(channel_requests(table, sent)) == 1
    assert "Round 2 · Ann to act" in text_of(boards(table)[-1])
    assert "Round 2 · Ann's turn" in text_of(public(table)[-1])


async def test_shut_out_a_turn_that_a_secret_command_passes_is_one_press_from_being_shown(shut_out):
    t = shut_out
    await t.do(t.gm, "npc add", name="Lurker", template="bandit", hidden=True)
    await t.do(t.gm, "turn order", names="Ann, Lurker, Bob")
    await t.click(t.gm, await t.do(t.gm, "turn next"), "Post the turn")
    assert "Bob's turn" in text_of(public(t)[-1])


async def test_an_archived_threads_board_is_tried_once_and_caught_up_when_play_returns(mastery):
    t, side = mastery, await mastery.thread()
    await t.do(t.gm, "turn order", channel=side, names="Bob, Ann")
    t.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    sent = len(t.env.http_requests)
    replies = [await t.do(t.gm, "character edit", character=old, name=f"{old}a") for old in ("Ann", "Anna")]
    assert len([each for each in channel_requests(t, sent) if str(side.id) in each.path]) == 1
    assert WARNING in replies[-1].text
    await t.do(t.gm, "turn next", channel=side)
    assert "Annaa to act" in board_text(t, side)
