"""The board of an encounter."""

import asyncio

import pytest

from tests.support.overlap import all_at_once
from tests.support.table import text_of
from tests.support.turns import board_text, boards, labels, public, start_a_fight, tap, turn_card

EDIT = ("PATCH", "/channels/*/messages/*")


def edits(table, board):
    return sum(
        each.method == "PATCH" and each.path.endswith(str(board.id)) for each in table.env.http_requests
    )


async def test_it_comes_with_the_first_round_and_is_edited_in_place(table):
    await start_a_fight(table, order="Bandit, Ann, Bob")
    (board,) = boards(table)
    await table.do(table.gm, "gm wound", character="Bob", amount="S2", location="thorax")
    await table.do(table.gm, "shoot", character="Bandit 1", target="Ann")
    await table.do(table.gm, "turn next")
    assert [each.id for each in boards(table)] == [board.id]
    for told in (
        "Round 1 · Ann to act",
        "▶ Ann · at 0 ft",
        "S2 thorax",
        "choose a defence for Ann",
        "Ann (party, marked A)",
    ):
        assert told in board_text(table)
    assert [each.filename for each in boards(table)[0].attachments] == ["picture.jpg"]


async def test_it_has_no_buttons_of_a_turn(table):
    await start_a_fight(table)
    assert labels(boards(table)[0]) == ["Bring down"]


async def test_without_one_a_shot_is_a_single_request(mastery):
    sent = len(mastery.env.http_requests)
    await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    assert len(mastery.env.http_requests) == sent + 1


async def test_play_within_the_pause_between_edits_makes_one_edit(table):
    await start_a_fight(table)
    (board,) = boards(table)
    before = edits(table, board)
    # So long that simcord leaves it to the virtual clock.
    table.bot.dispatcher.upkeep.edit_every = 100
    for step in range(1, 6):
        await table.do(table.ann, "move", to=str(step))
    assert edits(table, board) == before
    await table.env.advance_time(250)
    assert edits(table, board) == before + 1
    assert "Ann · at 5 ft" in board_text(table)


async def test_shutting_down_waits_for_the_last_edit(table):
    await start_a_fight(table)
    table.bot.dispatcher.upkeep.edit_every = 100
    await table.do(table.ann, "move", to="7")
    draining = asyncio.create_task(table.bot.dispatcher.drain())
    await table.env.settle()
    assert not draining.done()
    await table.env.advance_time(250)
    await draining
    assert "Ann · at 7 ft" in board_text(table)


async def test_it_is_still_kept_after_a_restart(table):
    await start_a_fight(table)
    await table.restart()
    await table.do(table.ann, "move", to="7")
    assert "Ann · at 7 ft" in board_text(table)


async def test_bringing_it_down_leaves_one_however_many_ask(table):
    await start_a_fight(table)
    await table.do(table.ann, "evade")
    await tap(table.bob, boards(table)[0], "Bring down")
    assert [each.id for each in boards(table)] == [public(table)[-2].id]
    async with all_at_once(table):
        for who in (table.ann, table.bob):
            await who.slash(table.channel, "turn board")
    await table.do(table.ann, "move", to="7")
    assert "Ann · at 7 ft" in board_text(table)


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 30046)])
async def test_a_failed_edit_is_tried_again(table, status, code):
    await start_a_fight(table)
    table.env.inject_error(*EDIT, status=status, code=code, times=2)
    await table.do(table.ann, "move", to="7")
    assert "Ann · at 7 ft" in board_text(table)


async def test_one_that_was_deleted_is_given_up_until_it_is_asked_for(table):
    await start_a_fight(table)
    (board,) = boards(table)
    await board.delete()
    before = edits(table, board)
    for step in ("1", "2"):
        await table.do(table.ann, "move", to=step)
    assert edits(table, board) == before + 1
    await table.click(table.ann, await table.do(table.ann, "turn show"), "Post the board")
    assert "Ann · at 2 ft" in board_text(table)


async def test_it_follows_a_wound_that_is_given_in_another_channel(table):
    await start_a_fight(table)
    await table.do(
        table.gm, "gm wound", channel=await table.thread(), character="Bob", amount="S2", location="thorax"
    )
    assert "S2 thorax" in board_text(table)


async def test_it_closes_with_the_encounter_and_the_next_has_its_own(table):
    await start_a_fight(table)
    (board,) = boards(table)
    await table.do(table.gm, "gm end")
    closed = next(each for each in public(table) if each.id == board.id)
    assert (closed.embeds[0].title, labels(closed)) == ("The encounter is over", [])
    await table.refuse(table.ann, "turn board")
    await table.do(table.gm, "turn order", names="Bob")
    assert "Round 1 · Bob to act" in board_text(table)


async def test_a_crowd_is_paged_and_its_menus_fit(table):
    await start_a_fight(table, order="Ann")
    for n in range(40):
        await table.do(
            table.gm, "npc add", name=f"{'Long ' * 10}Name {n}x", count=4, position=f"{50 + n} {9 * n}"
        )
    page = await tap(table.bob, boards(table)[0], "Next page")
    assert page.private
    seen = board_text(table) + page.text
    while "Next" in page.buttons:
        page = await table.click(table.bob, page, "Next")
        seen += page.text
    assert all(f"Name {n}x" in seen for n in range(40))
    for deed in ("Shoot", "Strike", "Move"):
        assert not (await tap(table.ann, turn_card(table), deed)).refused
    assert "Page 1 of" in text_of(boards(table)[0])


async def test_its_map_is_uploaded_only_when_the_map_has_changed(table):
    await start_a_fight(table)
    first = boards(table)[0].attachments[0].id
    await table.restart()
    await table.do(table.gm, "turn next")
    assert "Bandit (×3) to act" in board_text(table)
    assert [each.id for each in boards(table)[0].attachments] == [first]
    await table.do(table.ann, "move", to="7")
    assert boards(table)[0].attachments[0].id != first


async def test_it_comes_back_when_the_end_is_undone(table):
    await start_a_fight(table)
    (board,) = boards(table)
    table.env.inject_error(*EDIT, status=503, times=2)
    await table.do(table.gm, "gm end")
    assert boards(table) == []
    await table.do(table.gm, "undo")
    assert [each.id for each in boards(table)] == [board.id]
    assert "Round 1 · Ann to act" in board_text(table)


async def test_it_and_the_turns_message_follow_a_new_name_given_in_another_channel(table):
    await start_a_fight(table)
    await table.do(table.ann, "character edit", channel=await table.thread(), name="Anwen")
    assert "Anwen to act" in board_text(table)
    assert "Anwen's turn" in text_of(turn_card(table))


async def test_it_closes_when_its_channel_moves_to_another_campaign(table):
    await start_a_fight(table)
    await table.do(table.gm, "gm setup", ruleset="bands", campaign="Another")
    assert boards(table) == []
    assert not any("'s turn" in text_of(each) or "to act" in text_of(each) for each in public(table))
    await table.do(table.gm, "gm setup", ruleset="mastery", campaign="table")
    assert "Ann to act" in board_text(table)
    assert turn_card(table).id == public(table)[-1].id
