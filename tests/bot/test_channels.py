"""The real process through a fight, against what Discord lets a bot do in a channel."""

import asyncio
import signal

import pytest
from discord import Permissions

from bot.client import PERMISSIONS
from data.doctor import examine
from tests.support.machine import query
from tests.support.standin_channels import EPHEMERAL, labels

ANN, BOB = 2, 3
BOARD = "Bring down"
"""A button that only the board has."""
MISS = 99
"""Rolled by hand, and no mishap."""


@pytest.fixture
async def bot(machine, standin):
    bot = await machine.start()
    await standin.do("gm setup", ruleset="mastery")
    await standin.do("gm settings", name="player_rolls", value="on")
    for user, name in ((ANN, "Ann"), (BOB, "Bob")):
        await standin.do("character create", name=name, template="archer", user=user)
    await standin.do("npc add", name="Bandit", template="bandit", count=2, gear="12 Standard Arrow")
    await standin.channels.until(lambda: "Bandit" in text(standin.channels.public()[-1]))
    return bot


async def place_everyone(standin):
    for name, to in (("Ann", "0"), ("Bob", "0 10"), ("Bandit", "60")):
        await standin.do("move", character=name, to=to)


def entries(machine, kind):
    return query(machine.database, "SELECT count(*) FROM entries WHERE kind = ?", kind)[0][0]


def text(message):
    return str(message.get("embeds"))


def starting(message, start):
    return next(label for label in labels(message) if label and label.startswith(start))


async def board_shows(standin, words):
    channels = standin.channels
    await channels.until(
        lambda: any(BOARD in labels(each) and words in text(each) for each in channels.public())
    )


async def is_refused(interaction):
    return (await interaction.card())["embeds"][0]["title"] == "Not done"


@pytest.mark.parametrize(
    "permissions",
    [Permissions.none(), PERMISSIONS & ~Permissions(attach_files=True)],
    ids=["no permissions", "no Attach Files"],
)
async def test_the_board_stays_true_with_no_forbidden_request(bot, standin, permissions):
    standin.channels.permissions[10] = permissions
    await place_everyone(standin)
    await standin.do("turn order", names="Ann, Bob, Bandit")
    await board_shows(standin, "Round 1")
    for _ in range(3):
        await standin.do("turn next")
    await board_shows(standin, "Round 2")
    assert await bot.end(signal.SIGTERM) == 0
    assert standin.channels.forbidden == 0


async def test_a_channel_that_shuts_the_bot_out_unannounced_is_asked_only_once(bot, standin):
    channels = standin.channels
    await standin.do("move", to="0", user=ANN)
    await standin.do("turn board")
    await channels.until(lambda: any(each["edits"] for each in channels.public() if BOARD in labels(each)))
    await standin.do("gm setup", campaign="table-10", channel=11)
    channels.shut_out(10)
    for name in ("Anne", "Anna", "Annie"):
        await standin.do("character edit", name=name, channel=11, user=ANN)
        await channels.until(lambda: channels.forbidden)
    assert await bot.end(signal.SIGTERM) == 0
    assert channels.forbidden == 1


async def test_an_hour_old_board_is_edited_within_its_limit(bot, standin):
    channels = standin.channels
    channels.backdated_by = 2 * 3600
    await standin.do("turn board")
    board = await channels.holding(BOARD)
    channels.backdated_by = 0
    # One more than the limit lets through at once.
    for number in range(4):
        await standin.do("npc add", name=f"Wolf{number}")
        await channels.until(lambda name=f"Wolf{number}": name in text(board))
    assert (board["edits"], channels.edits_too_fast) == (4, 0)


@pytest.mark.parametrize("shut_out", [False, True])
async def test_a_result_chosen_from_a_private_menu_is_not_headed_as_deleted(bot, machine, standin, shut_out):
    channels = standin.channels
    if shut_out:
        channels.shut_out(10)
    await place_everyone(standin)
    await standin.do("turn order", names="Ann, Bob, Bandit")
    menu = await (await standin.press(await channels.holding("Shoot"), "Shoot", user=ANN)).card()
    assert menu["flags"] == EPHEMERAL
    await standin.press(menu, starting(menu, "Bandit 1"), user=ANN)
    await channels.holding("Ruling")
    assert await bot.end(signal.SIGTERM) == 0
    assert entries(machine, "shot") == 1
    # Where the bot may not post, a reply is the only way to show anything, so the menu is not deleted.
    assert [each["answers"] for each in channels.headed_as_deleted()] == ([menu["id"]] if shut_out else [])
    assert channels.has(menu["id"]) == shut_out


async def test_menus_that_may_be_left_empty_are_accepted(bot, standin):
    await place_everyone(standin)
    await standin.do("shoot", target="Bandit 1", roll=MISS, user=ANN)
    asked = await (await standin.slash("recover", user=ANN)).card()
    await standin.do("turn order", names="Bandit, Ann, Bob")
    targets = await (await standin.press(await standin.channels.holding("Attack"), "Attack")).card()
    for card in (asked, targets):
        assert any(each.get("min_values") == 0 for row in card["components"] for each in row["components"])


async def defence(standin):
    await standin.do("shoot", character="Bandit 1", target="Ann", distance="60", roll=MISS)
    return "Dodge", "answer", (ANN, 1, ANN)


async def win_the_fight(standin):
    await standin.do("shoot", target="Bandit 1", distance="60", roll=MISS, user=ANN)
    await standin.do("gm condition", character="Bandit", condition="dead")
    await standin.do("gm end", fled="none")


async def recover(standin):
    await win_the_fight(standin)
    return "Recover", "recover", (ANN, 1, ANN)


async def loot(standin):
    await win_the_fight(standin)
    return "Loot", "loot", (ANN, BOB, ANN)


@pytest.mark.parametrize("restart", [False, True], ids=["same process", "after a restart"])
@pytest.mark.parametrize("prepare", [defence, recover, loot])
async def test_a_button_that_several_press_at_once_acts_once(bot, machine, standin, prepare, restart):
    label, kind, users = await prepare(standin)
    card = dict(await standin.channels.holding(label))
    if restart:
        assert await bot.end(signal.SIGTERM) == 0
        bot = await machine.start()
    presses = [await standin.press(card, label, user=user) for user in users]
    assert sorted(await asyncio.gather(*map(is_refused, presses))) == [False, True, True]
    assert await bot.end(signal.SIGTERM) == 0
    assert entries(machine, kind) == 1
    assert (await examine(machine.database)).faults == []


async def test_a_turns_message_that_a_crash_kept_back_is_posted_on_starting(bot, machine, standin):
    await place_everyone(standin)
    await standin.do("turn order", names="Ann, Bob, Bandit")
    turn = await standin.channels.holding("Shoot")
    assert await bot.end(signal.SIGTERM) == 0
    standin.channels.delete(turn["id"])
    query(machine.database, "UPDATE turn_messages SET as_of = as_of - 1")
    await machine.start()
    assert "Ann's turn" in text(await standin.channels.holding("Shoot"))


async def test_a_turns_buttons_and_its_private_menu_outlive_a_kill(bot, machine, standin):
    await place_everyone(standin)
    await standin.do("turn order", names="Ann, Bob, Bandit")
    turn = dict(await standin.channels.holding("Shoot"))
    menu = await (await standin.press(turn, "Shoot", user=ANN)).card()
    await bot.end(signal.SIGKILL)
    await machine.start()
    assert not await is_refused(await standin.press(turn, "Shoot", user=ANN))
    await standin.press(menu, starting(menu, "Bandit 1"), user=ANN)
    await standin.channels.holding("Ruling")
    assert await is_refused(await standin.press(menu, starting(menu, "Bandit 1"), user=ANN))
    assert entries(machine, "shot") == 1


def turn_messages(channels, channel=10):
    return [each for each in channels.public(channel) if "End turn" in labels(each)]


async def turn_of(channels, name, channel=10):
    """Their turn's buttons, once those are the newest message."""

    def is_up():
        newest = channels.public(channel)[-1:]
        return [each for each in newest if "End turn" in labels(each) and f"{name}'s turn" in text(each)]

    return dict((await channels.until(is_up))[0])


@pytest.mark.parametrize("may_read", [False, True], ids=["no Read Message History", "it may look"])
async def test_a_result_that_a_crash_left_stored_as_the_turns_message_is_kept(
    bot, machine, standin, may_read
):
    channels = standin.channels
    channels.permissions[10] = PERMISSIONS | Permissions(read_message_history=may_read)
    await standin.do("turn order", names="Bob, Bandit, Ann")
    result = await (await standin.slash("evade", user=ANN)).card()
    assert await bot.end(signal.SIGTERM) == 0
    (lost,) = turn_messages(channels)
    channels.delete(lost["id"])
    query(machine.database, "UPDATE turn_messages SET message = ?, digest = '', as_of = 0", result["id"])

    bot = await machine.start()
    await standin.do("turn next")
    await turn_of(channels, "Bandit (×2)")
    assert await bot.end(signal.SIGTERM) == 0
    assert "Ann is evading" in text(channels.get(result["id"]))
    assert len(turn_messages(channels)) == 1


async def test_shut_out_it_deletes_nothing_that_a_public_message_answers(bot, standin):
    channels = standin.channels
    channels.shut_out(10)
    await place_everyone(standin)
    await standin.do("turn order", names="Ann, Bob, Bandit")
    menu = await (await standin.press(await turn_of(channels, "Ann"), "Aim", user=ANN)).card()
    await standin.press(menu, "Torso", user=ANN)
    await standin.press(await turn_of(channels, "Bob"), "End turn", user=BOB)
    await standin.press(await turn_of(channels, "Bandit (×2)"), "End turn")
    await turn_of(channels, "Ann")
    await standin.do("shoot", target="Ann", roll=MISS, user=BOB)
    await standin.press(await channels.holding("Resolve all"), "Ignore", user=ANN)
    await standin.press(await turn_of(channels, "Ann"), "Evade", user=ANN)
    await turn_of(channels, "Bob")
    assert await bot.end(signal.SIGTERM) == 0
    assert channels.headed_as_deleted_for_everyone() == []


async def test_an_archived_thread_is_tried_once_the_gm_is_told_once_and_play_there_catches_up(bot, standin):
    channels, thread = standin.channels, 20
    channels.threads[thread] = 10
    await standin.do("npc add", name="Wolf", channel=thread)
    await standin.do("turn order", names="Ann, Bob, Wolf", channel=thread)
    await turn_of(channels, "Ann", thread)
    await channels.holding(BOARD, thread)
    channels.archived.add(thread)

    await standin.do("character edit", name="Anna", user=ANN)
    await channels.until(lambda: channels.refused_as_archived)
    for name in ("Annie", "Anne"):
        await standin.do("character edit", name=name, user=ANN)
        await standin.do("npc add", name=f"Friend of {name}")
    await standin.do("turn next", channel=thread)
    await turn_of(channels, "Bob", thread)
    await channels.until(lambda: any("Bob to act" in text(each) for each in channels.public(thread)))
    assert await bot.end(signal.SIGTERM) == 0
    assert channels.refused_as_archived == 1
    assert sum("The board may fall behind" in text(each) for each in channels.private()) == 1
    assert len(turn_messages(channels, thread)) == 1


@pytest.mark.parametrize("since", ["turn next", "gm end"])
async def test_a_restore_puts_the_channel_back_to_the_restored_turn(bot, machine, standin, since):
    channels = standin.channels

    def turns():
        return [text(each) for each in channels.public() if "End turn" in labels(each)]

    await standin.do("turn order", names="Ann, Bob, Bandit")
    await channels.until(turns)
    # Stopping stores the ids of the messages.
    assert await bot.end(signal.SIGTERM) == 0
    assert await (await machine.bowshot("backup", "earlier.db")).end() == 0
    bot = await machine.start()
    await standin.do(since)
    await channels.until(lambda: not any("Ann's turn" in each for each in turns()))
    assert await bot.end(signal.SIGTERM) == 0

    assert await (await machine.bowshot("restore", "earlier.db")).end() == 0
    await machine.start()
    await board_shows(standin, "Ann to act")
    await channels.until(lambda: ["Ann's turn" in each for each in turns()] == [True])
