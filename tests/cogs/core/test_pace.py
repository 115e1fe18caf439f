"""The setting `pace`, on simcord's clock."""

import pytest

from cogs.core.pace import BETWEEN_FIGHTS, HOUR
from tests.support.table import text_of
from tests.support.turns import board_text, entries, public, start_a_fight, tap, turn_card

POST = ("POST", "/channels/*/messages")


def cards(table, title, channel=None):
    return [each for each in public(table, channel) if each.embeds and each.embeds[0].title == title]


def reminders(table, channel=None):
    return cards(table, "A reminder", channel)


def whose_turn(table):
    return turn_card(table).embeds[0].title.split(" · ")[1].removesuffix("'s turn")


async def wait(table, hours):
    await table.env.advance_time(hours * HOUR + 10)


async def paced(table, ruleset="mastery", **options):
    await start_a_fight(table, ruleset, **options)
    await table.do(table.gm, "gm settings", name="pace", value="2")
    return table


async def down_for(table, hours):
    await table.bot.dispatcher.publisher.pace.stop()
    await wait(table, hours)
    await table.restart()


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_one_reminder_and_then_the_turn_passes_and_an_undo_gives_all_of_it_back(table, ruleset):
    await paced(table, ruleset)
    await wait(table, 1.9)
    assert not reminders(table)
    await wait(table, 2)
    (reminder,) = reminders(table)
    assert reminder.content == f"<@{table.ann.id}> your turn"
    assert (whose_turn(table), turn_card(table).id) == ("Ann", public(table)[-1].id)

    await wait(table, 0.1)
    (lapse,) = cards(table, "Play goes on")
    assert "Ann's turn passes: a reminder went unanswered for 2 hours." in text_of(lapse)
    assert whose_turn(table) == "Bandit (×3)"
    assert (await table.log(table.ann))[-1]["by"] == "Bowshot"

    await table.do(table.gm, "undo")
    await wait(table, 3.9)
    assert (whose_turn(table), len(reminders(table))) == ("Ann", 2)


async def test_it_is_off_at_first_and_can_be_turned_off_again(table):
    await start_a_fight(table)
    await wait(table, 100)
    await table.do(table.gm, "gm settings", name="pace", value="2")
    await wait(table, 1)
    await table.do(table.gm, "gm settings", name="pace", value="off")
    await wait(table, 100)
    assert (whose_turn(table), reminders(table)) == ("Ann", [])
    assert not await table.bot.store.db.execute_fetchall("SELECT * FROM paces")


async def test_whoever_is_part_way_through_their_turn_has_their_time_again(table):
    await paced(table)
    await wait(table, 3.5)
    await table.do(table.ann, "move", by="5")
    await table.do(table.bob, "roll", dice="d6")
    await wait(table, 3.5)
    assert whose_turn(table) == "Ann"
    await table.do(table.bob, "roll", dice="d6")
    await wait(table, 0.5)
    assert whose_turn(table) != "Ann"


@pytest.mark.parametrize("in_order", [True, False])
async def test_a_defence_is_answered_with_the_shock_that_follows_and_the_turn_waits_for_it(table, in_order):
    await paced(table)
    if not in_order:
        await table.do(table.gm, "undo", entry=await entries(table) - 1)
    table.dice.load(attack=12, defence=99, impact=6, shock=99)
    await table.do(table.gm, "shoot", character="Bandit 1", target="Bob")
    await wait(table, 2)
    (reminder,) = reminders(table)
    assert reminder.content == f"<@{table.bob.id}> choose a defence for Bob"
    assert bool(reminder.components) != in_order

    await wait(table, 2)
    assert "Bob is answered for" in text_of(*cards(table, "Play goes on"))
    assert "shock for Bob" not in (await table.do(table.gm, "status")).text
    assert not in_order or whose_turn(table) == "Ann"
    await table.do(table.gm, "undo")
    assert "a defence for Bob" in (await table.do(table.gm, "status")).text


async def test_a_standing_defence_that_was_chosen_meanwhile_answers(table):
    await paced(table)
    table.dice.load(attack=98)
    await table.do(table.gm, "shoot", character="Bandit 1", target="Bob")
    await table.do(table.bob, "character defence", choice="ignore")
    await wait(table, 4)
    assert "Waiting" not in board_text(table)
    (shot,) = [text_of(each) for each in public(table) if "Bandit 1 → Bob" in text_of(each)]
    assert "dodge" not in shot.lower()


async def test_a_roll_that_only_the_table_can_call_is_reminded_of_once_and_waited_for(table):
    await paced(table, "bands")
    await table.do(table.gm, "gm settings", name="exchange", value="called")
    await table.do(table.ann, "shoot", target="Bandit 1")
    before = await entries(table)
    await wait(table, 100)
    assert "cannot answer that" in text_of(*reminders(table))
    assert await entries(table) == before


async def test_where_nobody_is_there_it_stops_after_a_round_until_someone_plays(table):
    await paced(table)
    await wait(table, 500)
    pinged = [table.ann, table.gm, table.bob, table.ann]
    assert [each.content for each in reminders(table)] == [f"<@{each.id}> your turn" for each in pinged]
    assert "Nobody has played for a whole round" in text_of(reminders(table)[-1])
    assert (whose_turn(table), len(cards(table, "Play goes on"))) == ("Ann", 3)

    await table.do(table.bob, "roll", dice="d6")
    await wait(table, 4)
    assert whose_turn(table) == "Bandit (×3)"


async def test_a_fight_that_is_decided_is_left_alone(table):
    await paced(table)
    await table.do(table.gm, "gm condition", character="Bandit", condition="dead")
    await wait(table, 100)
    assert (whose_turn(table), reminders(table)) == ("Ann", [])


async def test_the_time_runs_on_through_a_restart(table):
    await paced(table)
    await wait(table, 3)
    await table.restart()
    await wait(table, 1)
    assert (whose_turn(table), len(reminders(table))) == ("Bandit (×3)", 1)


async def test_a_bot_that_was_down_takes_one_step_in_each_fight_and_one_fight_at_a_time(table):
    await paced(table)
    side = await table.thread()
    await table.do(table.gm, "npc add", name="Wolf", template="bandit", channel=side)
    await table.do(table.gm, "turn order", names="Wolf, Bob", channel=side)
    before = await entries(table)
    await down_for(table, 1000)
    await wait(table, 1.9)
    (one,), (other,) = reminders(table), reminders(table, side)
    assert abs(one.created_at - other.created_at).total_seconds() >= BETWEEN_FIGHTS
    assert await entries(table) == before


async def test_nothing_lapses_where_the_reminder_is_forbidden_and_it_is_not_tried_again(table):
    await paced(table)
    table.env.inject_error(*POST, status=403, code=50013)
    before = len(table.env.http_requests)
    await wait(table, 100)
    assert (whose_turn(table), len(table.env.http_requests)) == ("Ann", before + 1)


async def test_a_reminder_that_fails_is_tried_again_and_the_time_runs_from_then(table):
    await paced(table)
    table.env.inject_error(*POST, status=503)
    await wait(table, 4.1)
    assert (whose_turn(table), len(reminders(table))) == ("Ann", 1)
    await wait(table, 0.1)
    assert whose_turn(table) != "Ann"


async def test_the_hidden_are_never_named_or_waited_for(table):
    await paced(table)
    await table.do(table.gm, "npc add", name="Lurker", template="bandit", position="30", hidden=True)
    await table.do(table.gm, "character defence", character="Lurker", choice="ask")
    table.dice.load(attack=98)
    await table.do(table.gm, "shoot", character="Bandit 1", target="Lurker")
    await table.do(table.gm, "turn order", names="Ann, Lurker, Bob")
    await wait(table, 4)
    assert whose_turn(table) == "Bob"
    await wait(table, 100)
    assert not [each for each in map(text_of, table.channel.history(viewer=table.ann)) if "Lurker" in each]
    assert not any("defence" in text_of(each) for each in reminders(table))
    assert "a defence for Lurker" in (await table.do(table.gm, "status")).text


async def test_a_turn_that_is_taken_in_time_does_not_lapse(table):
    await paced(table)
    await wait(table, 3.9)
    await tap(table.ann, turn_card(table), "End turn")
    await wait(table, 1.9)
    assert (whose_turn(table), len(reminders(table))) == ("Bandit (×3)", 1)


async def test_foes_who_play_themselves_do_not_keep_an_empty_table_going(table):
    await paced(table)
    await table.do(table.gm, "gm settings", name="npc_turns", value="auto")
    table.dice.load(attack=[98] * 3)
    await wait(table, 500)
    assert turn_card(table).embeds[0].title == "Round 2 · Ann's turn"
    assert "Nobody has played for a whole round" in text_of(reminders(table)[-1])
    assert not any(str(table.gm.id) in each.content for each in reminders(table))
