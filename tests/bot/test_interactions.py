"""The real process, against what Discord documents about interactions."""

import asyncio
import signal

import pytest

from tests.support.machine import PATIENCE, query
from tests.support.standin import DEFER, FORM, REPLY, SERVER
from tests.support.standin_channels import EPHEMERAL
from tests.support.standin_payloads import Role, User

BUTT = {"target": "Straw Butt", "roll": 41}
"""Rolled by hand, since after a fumble the next shot would be refused."""
PLAYER = 2


def entries(machine, kind):
    return query(machine.database, "SELECT count(*) FROM entries WHERE kind = ?", kind)[0][0]


async def next_in(queue):
    return await asyncio.wait_for(queue.get(), PATIENCE)


async def next_response(interaction):
    return await asyncio.wait_for(interaction.first, PATIENCE)


@pytest.fixture
async def bot(machine, standin):
    bot = await machine.start()
    await standin.set_up()
    return bot


@pytest.mark.parametrize("ahead", [0, 600, -600], ids=["right", "host clock slow", "host clock fast"])
async def test_only_what_discord_still_accepts_is_played(machine, standin, ahead):
    standin.ahead = ahead
    await machine.start()
    await (await standin.slash("gm setup", ruleset="bands", age=20)).refused_as_expired()
    await standin.set_up()

    await (await standin.slash("shoot", age=4, **BUTT)).refused_as_expired()
    late = await standin.slash("shoot", age=1.8, **BUTT)
    await late.card()
    assert late.first.result()["type"] == DEFER
    prompt = await standin.slash("shoot", **BUTT)
    await prompt.card()
    assert (prompt.first.result()["type"], prompt.requests) == (REPLY, 1)
    assert entries(machine, "shot") == 2


async def test_a_replay_after_a_resume_plays_only_the_last_try(bot, machine, standin):
    await standin.do("shoot", **BUTT)
    async with standin.blip():
        given_up = [await standin.slash("shoot", **BUTT), await standin.slash("undo")]
        standin.ahead += 4
        last_try = await standin.slash("shoot", **BUTT)
    for each in given_up:
        await each.refused_as_expired()
    await last_try.card()
    after = await standin.slash("shoot", **BUTT)
    await after.card()
    assert after.requests == 1
    assert (entries(machine, "shot"), entries(machine, "undo")) == (3, 0)


async def test_a_reply_that_landed_before_a_retry_is_not_posted_again(bot, standin):
    standin.lose_receipts = True
    shot = await standin.slash("shoot", **BUTT)
    card = await shot.card()
    answer = await standin.press(card, "Details")
    await answer.card()
    assert await bot.end(signal.SIGTERM) == 0
    assert shot.requests > 1
    assert standin.channels.posts.empty()
    assert "did not reach Discord" not in bot.output


async def test_files_arrive_however_long_their_upload_takes(bot, standin):
    standin.upload_seconds = 10
    for command, options in [("gm export", {}), ("log", {"format": "csv"}), ("character export", {})]:
        interaction = await standin.slash(command, **options)
        assert (await interaction.card())["attachments"]
        assert interaction.first.result() == {"type": DEFER, "data": {"flags": EPHEMERAL}}


async def test_the_public_card_of_a_secret_command_is_no_reply_to_it(bot, standin):
    added = await standin.slash("npc add", name="Bandit", template="bandit", stats="dodge 77")
    assert (await added.card())["flags"] == EPHEMERAL
    # Without its nonce, a random number that can hold any digits.
    post = str(await next_in(standin.channels.posts) | {"nonce": None})
    assert "Bandit" in post
    assert "77" not in post
    assert added.requests == 1

    standin.channels.shut_out(10)
    added = await standin.slash("npc add", name="Thug", template="bandit", stats="dodge 77")
    own, notice = await added.card(), await added.card()
    assert own["flags"] == notice["flags"] == EPHEMERAL
    pressed = await standin.press(notice, "Post it")
    replaced, public = await pressed.card(), await pressed.card()
    assert replaced["components"] == []
    assert not public.get("flags")
    assert "Thug" in str(public["embeds"])
    assert "77" not in str(public["embeds"])


async def test_the_gm_is_told_of_an_older_card_that_cannot_be_edited(bot, standin):
    await standin.do("shoot", **BUTT)
    standin.channels.shut_out(10)
    ruling = await standin.slash("gm rule", outcome="miss")
    await ruling.card()
    notice = await ruling.card()
    assert notice["flags"] == EPHEMERAL
    assert "could not edit #4" in notice["embeds"][0]["description"]


async def test_a_label_is_as_good_as_its_value(bot, standin):
    await standin.do("move", to="0")
    await standin.do("npc add", name="Gob", template="bandit", count=3, position="1200", hidden=True)
    first, second = [each for each in await standin.labels("shoot", "crowd", "Gob") if "hidden" in each][:2]
    assert "ft" in first
    both = await standin.labels("turn order", "names", f"{first}, Gob 2")
    assert both[0].startswith("Gob 1, Gob 2 · ")
    await standin.do("npc reveal", character=first)
    await standin.do("gm condition", character=f"{first}, {second}", condition="prone")

    await standin.do("gm setup", ruleset="bands", campaign="Another")
    (label, *_) = await standin.labels("gm homebrew", "name", "Shortbow")
    assert label == "Shortbow · launcher"
    by_label = await standin.do("gm homebrew", name=label, line="range 200")
    assert by_label == await standin.do("gm homebrew", name="Shortbow", line="range 200")


async def test_no_more_than_25_campaigns_are_suggested(bot, standin):
    for number in range(26):
        await standin.do("gm setup", ruleset="bands", campaign=f"Tale {number}", channel=100 + number)
    assert len(await standin.labels("gm setup", "campaign")) == 25


async def test_who_can_be_a_gm(machine, standin):
    standin.unavailable = {SERVER}
    await machine.start()
    await standin.set_up()
    for command, option in [("gm handover", "to"), ("gm staff", "user"), ("character edit", "player")]:
        assert "is a bot" in (await standin.answer(command, **{option: User(9, bot=True)}))["description"]
        gone = await standin.answer(command, **{option: User(9, member=False)})
        assert "not in this server" in gone["description"]

    await standin.do("gm staff", user=User(PLAYER))
    await standin.do("gm staff", user=User(PLAYER, member=False), remove=True)
    await standin.do("gm staff", role=Role(55))
    fog = {"name": "fog", "value": -10, "user": PLAYER}
    assert (
        "Only this campaign's GM" in (await standin.answer("gm modifier", roles=[56], **fog))["description"]
    )
    await standin.do("gm modifier", roles=[55], **fog)


async def test_the_commands_are_for_servers_alone(bot, standin):
    assert {(*each["integration_types"], *each["contexts"]) for each in standin.commands} == {(0, 0)}


async def test_a_campaign_is_not_named_for_a_channel_that_the_bot_cannot_view(bot, standin):
    standin.channels.unviewable_names.add(11)
    standin.channels.shut_out(11)
    assert "Campaign plays by" in (await standin.do("gm setup", ruleset="bands", channel=11))["description"]


async def test_a_private_reply_that_discord_refuses_does_not_end_in_silence(bot, standin):
    standin.upload_limit, standin.blocked_word = 10, "archery"
    # A file; a card as a first response and after a defer; and a form.
    for command, age in (
        ("gm export", 0),
        ("character show", 0),
        ("character show", 1.8),
        ("character edit", 0),
    ):
        card = await (await standin.slash(command, age=age)).card()
        assert (card["embeds"][0]["title"], card["flags"]) == ("That could not be shown", EPHEMERAL)


async def test_a_public_card_that_discord_refuses_does_not_end_in_silence(bot, machine, standin):
    standin.blocked_word = "turnip"
    assert "has not seen this" in (await standin.answer("shoot", note="turnip", **BUTT))["title"]
    assert entries(machine, "shot") == 1


async def test_the_stats_form_opens_for_a_sheet_too_long_for_it(bot, standin):
    for letter in "xy":
        skills = (f"{letter}{each} lore {'of the far marches ' * 2} 10" for each in "abcdefghijklmnopqrstuvw")
        await standin.do("character edit", stats=", ".join(skills))
    assert (await next_response(await standin.slash("character edit")))["type"] == FORM
