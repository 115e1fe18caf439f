"""Discord, the disk or the bot itself fails in mid-command."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from cogs.core import responder
from cogs.core.publish import Publisher
from cogs.core.throttle import BURST, Throttle
from data import store
from data.doctor import examine
from rules.actions.deeds.shoot import Shoot
from rules.engine.errors import Refusal
from tests.support.overlap import all_at_once
from tests.support.table import text_of

ARROW = "Standard Arrow"
CALLBACK = "POST", "/interactions/*/callback"


async def shoot(table, who=None, **options):
    table.dice.load(attack=22)
    return await table.run(who or table.ann, "shoot", **{"target": "Straw Butt"} | options)


async def left_after_a_restart(table):
    """Ann's arrows, on which memory and the disk must agree."""
    in_memory = await table.quiver(table.ann, ARROW)
    await table.restart()
    assert await table.quiver(table.ann, ARROW) == in_memory
    assert (await examine(table.database)).faults == []
    return in_memory[0]


def excuse_the_error(table):
    """simcord keeps whatever reaches the command tree's handler, and the table fails on any that is left."""
    assert len(table.env.errors) == 1
    table.env._errors.clear()


def fail(*args, **kwargs):
    raise ZeroDivisionError("the inner detail")


@pytest.mark.faults
async def test_a_card_whose_reply_failed_is_posted_to_the_channel(mastery):
    before = len(mastery.channel.history())
    mastery.env.inject_error(*CALLBACK, status=404, code=10062)
    await shoot(mastery)
    (card,) = mastery.channel.history()[before:]
    assert "Straw Butt" in text_of(card)
    assert await left_after_a_restart(mastery) == 11


@pytest.mark.faults
async def test_a_shot_that_reached_nobody_can_be_answered_from_status(mastery):
    mastery.env.inject_error(*CALLBACK)
    mastery.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert (await shoot(mastery, target="Bob", distance="60")).buttons == ["Post it"]
    assert not (await mastery.click(mastery.bob, await mastery.do(mastery.bob, "status"), "Dodge")).refused
    assert await left_after_a_restart(mastery) == 11


@pytest.mark.faults
async def test_a_private_reply_that_failed_is_never_posted(mastery):
    before = len(mastery.channel.history())
    mastery.env.inject_error(*CALLBACK, times=2)
    await mastery.run(mastery.gm, "npc add", name="Lurker", template="bandit", hidden=True)
    await shoot(mastery, target="Nobody")
    assert len(mastery.channel.history()) == before


@pytest.mark.faults
async def test_a_full_disk_changes_nothing_and_play_goes_on(mastery):
    writer = mastery.bot.store.writer
    # SQLite raises this to the present size.
    await writer.db.executescript("PRAGMA max_page_count = 1")
    loosed, before = 0, await mastery.stored()
    while not (reply := await shoot(mastery)).private:
        loosed, before = loosed + 1, await mastery.stored()
    assert "disk is full. Nothing was changed." in reply.text
    assert await mastery.stored() == before
    assert (await mastery.quiver(mastery.ann, ARROW))[0] == 12 - loosed
    await writer.db.executescript("PRAGMA max_page_count = 1000000")
    assert not (await shoot(mastery)).private
    assert await left_after_a_restart(mastery) == 11 - loosed


@pytest.mark.faults
async def test_a_locked_database_changes_nothing_and_play_goes_on(
    mastery,
):
    await mastery.bot.store.writer.db.executescript("PRAGMA busy_timeout = 0")
    elsewhere = mastery.guild.create_text_channel("elsewhere")
    before = await mastery.stored()
    with closing(sqlite3.connect(mastery.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        async with all_at_once(mastery):
            replies = [await shoot(mastery, who) for who in (mastery.ann, mastery.bob)]
            replies.append(await mastery.run(mastery.gm, "gm setup", channel=elsewhere, ruleset="bands"))
        assert await mastery.quiver(mastery.ann, ARROW) == (12, 0, 0, 0)
    for reply in replies:
        assert reply.private
        assert "locked by another program. Nothing was changed." in reply.text
    assert await mastery.stored() == before
    await mastery.do(mastery.gm, "gm setup", channel=elsewhere, ruleset="bands")
    assert not (await shoot(mastery)).private
    assert await left_after_a_restart(mastery) == 11


def slow_the_disk(table, monkeypatch):
    """No campaign is found until the event that this returns is set."""
    free, campaign_in = asyncio.Event(), table.bot.store.campaign_in

    async def slowly(channel):
        await table.env.external_wait(free.wait(), reason="a slow disk")
        return await campaign_in(channel)

    monkeypatch.setattr(table.bot.store, "campaign_in", slowly)
    # simcord waits a short timer out for real, so Discord's three seconds are scaled down.
    assert responder.DEFER_AFTER < 3
    monkeypatch.setattr(responder, "DEFER_AFTER", responder.DEFER_AFTER / 100)
    return free


async def test_a_slow_action_is_deferred_with_its_card_public_and_a_refusal_private(mastery, monkeypatch):
    free = slow_the_disk(mastery, monkeypatch)
    async with all_at_once(mastery):
        shot, refusal = await shoot(mastery), await shoot(mastery, mastery.bob, target="Nobody")
    assert shot.result.deferred
    assert refusal.result.deferred
    free.set()
    await mastery.env.settle()
    assert "Straw Butt" in shot.public_text
    assert refusal.refused


async def test_a_slow_button_still_turns_its_card_into_the_result(mastery, monkeypatch):
    card = await shoot(mastery, target="Bob", distance="60")
    free = slow_the_disk(mastery, monkeypatch)
    mastery.dice.load(attack=22, defence=3)
    click = await mastery.click(mastery.bob, card, "Dodge")
    assert click.result.deferred
    free.set()
    await mastery.env.settle()
    assert "Dodge" not in card.buttons
    assert "Shoot again" in card.buttons


@pytest.mark.faults
async def test_nothing_is_played_once_a_defer_has_failed(mastery, monkeypatch):
    free = slow_the_disk(mastery, monkeypatch)
    mastery.env.inject_error(*CALLBACK)
    assert not (await shoot(mastery)).result.acknowledged
    free.set()
    await mastery.env.settle()
    monkeypatch.undo()
    assert await left_after_a_restart(mastery) == 12


@pytest.mark.faults
@pytest.mark.parametrize(
    ("broken", "says", "left"),
    [((Shoot, "apply"), "Nothing was changed", 12), ((Publisher, "publish"), "done and saved", 11)],
    ids=["before the commit", "after it"],
)
async def test_a_fault_gives_an_apology_whose_reference_is_in_the_log(
    mastery, monkeypatch, caplog, broken, says, left
):
    monkeypatch.setattr(*broken, fail)
    reply = await shoot(mastery)
    assert reply.private
    assert says in reply.text
    assert "inner detail" not in reply.text
    reference = re.search(r"reference (\w+)", reply.text)[1]
    (record,) = [each for each in caplog.records if reference in each.getMessage()]
    assert record.exc_info[0] is ZeroDivisionError
    assert await left_after_a_restart(mastery) == left


@pytest.mark.faults
async def test_a_fault_in_drawing_a_notice_is_answered_too(table, monkeypatch):
    monkeypatch.setattr("cogs.cards.notices.choose_ruleset", fail)
    assert "Something went wrong" in (await shoot(table)).text


@pytest.mark.faults
async def test_a_fault_before_dispatch_is_answered_too(table, monkeypatch):
    monkeypatch.setattr("cogs.core.options.Request", fail)
    assert "Something went wrong" in (await shoot(table)).text
    excuse_the_error(table)


async def test_a_command_from_an_older_version_is_answered(mastery):
    mastery.bot.tree.remove_command("shoot")
    reply = await shoot(mastery)
    assert reply.refused
    assert "has changed" in reply.text
    excuse_the_error(mastery)


async def test_a_flood_slows_its_sender_and_nobody_else(mastery):
    mastery.bot.dispatcher.throttle = throttle = Throttle()
    # One instant for every command, however long this machine takes over them.
    throttle.delay = lambda user, now: Throttle.delay(throttle, user, 0)
    async with all_at_once(mastery):
        flood = [await mastery.run(mastery.ann, "quiver add", item=ARROW, count=1) for _ in range(90)]
        await mastery.run(mastery.bob, "quiver add", item=ARROW, count=1)
    await mastery.env.advance_time(2)
    done = [each for each in flood if not each.refused]
    assert BURST < len(done) < 90
    assert all("too fast" in each.text for each in flood[len(done) :])
    assert [entry["actor"] for entry in await mastery.log(mastery.gm)][3:].index("Bob") == BURST
    assert (await mastery.quiver(mastery.gm, ARROW, character="Ann"))[0] == 12 + len(done)


def test_the_throttle_waits_then_refuses_then_forgives():
    throttle = Throttle()
    waits = [throttle.delay(1, 0) for _ in range(BURST + 14)]
    assert waits == pytest.approx([0] * BURST + [n / 10 for n in range(1, 15)])
    with pytest.raises(Refusal, match="too fast"):
        [throttle.delay(1, 0) for _ in range(2)]
    assert throttle.delay(2, 0) == 0
    assert [throttle.delay(1, 8) for _ in range(BURST)] == [0] * BURST


async def test_eviction_in_mid_play_loses_nothing(table, monkeypatch):
    monkeypatch.setattr(store, "STATE_IN_MEMORY", 1)
    await table.restart()
    loads, load = [], store.load
    monkeypatch.setattr(store, "load", lambda db, campaign: loads.append(campaign) or load(db, campaign))
    channels = [table.guild.create_text_channel(f"table-{n}") for n in range(4)]
    for channel in channels:
        await table.do(table.gm, "gm setup", channel=channel, ruleset="mastery")
        await table.do(table.ann, "character create", channel=channel, name="Ann", template="archer")
    for _ in range(3):
        table.dice.load(attack=[22] * 12)
        async with all_at_once(table):
            for channel in channels * 3:
                await table.run(table.ann, "shoot", channel=channel, target="Straw Butt")
    assert len(loads) > len(channels)
    for channel in channels:
        assert await table.quiver(table.ann, ARROW, channel=channel) == (3, 0, 0, 9)
    assert (await examine(table.database)).faults == []


@pytest.mark.faults
@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005)])
async def test_a_private_answer_that_discord_refuses_is_owned_up_to(mastery, status, code):
    mastery.env.inject_error(*CALLBACK, status=status, code=code)
    reply = await mastery.run(mastery.ann, "log")
    assert reply.private
    assert "could not be shown" in reply.text
