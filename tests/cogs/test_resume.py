"""Taking up, after an import, the encounters of channels that are not there."""

from tests.support.table import text_of
from tests.support.turns import board_text, boards, public, start_a_fight, tap, turn_card


async def test_each_encounter_is_resumed_in_any_channel_and_none_is_lost(mastery):
    t, side = mastery, await mastery.thread()
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    await t.do(t.gm, "npc add", channel=side, name="Poacher", template="bandit", position="30")
    await t.do(t.gm, "shoot", channel=side, character="Poacher", target="Ann", distance="30")
    waiting = (await t.do(t.gm, "status", channel=side)).buttons
    file = await (await t.do(t.gm, "gm export")).file()

    t.channel = t.guild.create_text_channel("new")
    assert "/gm resume" in (await t.do(t.gm, "gm import", file=("c.gz", file))).text
    (label,) = await t.suggest(t.gm, "gm resume", "encounter", "poach")
    assert await t.suggest(t.ann, "gm resume", "encounter") == []
    await t.refuse(t.ann, "gm resume", encounter=label)
    await t.refuse(t.gm, "gm resume", encounter="Encounter 9")

    await t.do(t.gm, "gm resume", encounter=label)
    status = await t.do(t.gm, "status")
    assert ("Poacher" in status.text, "Bandit" in status.text, status.buttons) == (True, False, waiting)
    assert not (await t.click(t.gm, status, "Dodge")).refused

    (label,) = await t.suggest(t.gm, "gm resume", "encounter")
    thread = await t.thread("later")
    await t.do(t.gm, "gm resume", channel=thread, encounter=label)
    await t.do(t.ann, "shoot", channel=thread, target="Bandit", distance="30")


async def test_the_board_follows_a_round_under_way_and_that_of_one_set_aside_closes(table):
    await start_a_fight(table)
    side = await table.thread()
    await table.do(table.gm, "npc add", channel=side, name="Poacher", template="bandit")
    await table.do(table.gm, "turn order", channel=side)
    await table.do(table.gm, "gm resume", channel=side, encounter="1")

    assert boards(table) == []
    assert "Round 1 · Ann to act" in board_text(table, side)
    assert any("no longer in this channel" in text_of(each) for each in public(table, side))
    await tap(table.ann, turn_card(table, side), "End turn")
    assert "Bandit (×3) to act" in board_text(table, side)
