"""The turn's own message."""

import asyncio
import re
from random import Random
from unittest.mock import patch

import pytest

from cogs.core.publish import Publisher
from cogs.core.responder import Responder
from cogs.core.scenes import SceneKey
from cogs.core.upkeep import Upkeep
from rules.actions.turns.order import NextTurn
from rules.model.game import Actor
from tests.support.overlap import all_at_once
from tests.support.table import text_of
from tests.support.turns import board_text, labels, last_pinged, public, start_a_fight, tap, turn_card


def newest_names(table, whose):
    message = turn_card(table)
    assert message.id == public(table)[-1].id
    assert message.embeds[0].title.endswith(f"{whose}'s turn")
    assert f"{whose} to act" in board_text(table)


def cards_of(table, entry):
    footers = ((each, each.embeds[0].footer.text or "") for each in public(table))
    return [message for message, footer in footers if footer.split(" ")[0] == f"#{entry}"]


async def shoot_at(table, target, character="Bandit 1"):
    table.dice.load(attack=[98] * 3)
    return await table.do(table.gm, "shoot", character=character, target=target)


async def test_end_turn_posts_only_the_next_turn_and_its_undo_gives_the_turn_back(table):
    await start_a_fight(table, order="Ann, Bob")
    before = len(public(table))
    await tap(table.ann, turn_card(table), "End turn")
    assert len(public(table)) == before
    assert last_pinged(table) == {table.bob.id}
    newest_names(table, "Bob")

    await table.do(table.ann, "undo")
    newest_names(table, "Ann")
    assert last_pinged(table) == {table.ann.id}
    assert "the passing of the turn" in text_of(public(table)[-2])
    assert not any("Bob's turn" in text_of(each) for each in public(table))


async def test_a_timer_that_ends_with_the_turn_is_told_before_the_next(table):
    await start_a_fight(table, order="Ann, Bob, Bandit")
    await table.do(table.gm, "gm condition", character="Bandit 2", condition="prone", rounds=1)
    for _ in range(3):
        await table.do(table.gm, "turn next")
    assert "prone" in text_of(public(table)[-2])
    assert "Ann" not in text_of(public(table)[-2])
    newest_names(table, "Ann")


@pytest.mark.parametrize(
    ("command", "options"), [("roll", {"dice": "d6"}), ("turn board", {}), ("move", {"to": "5 10"})]
)
async def test_it_follows_whatever_is_posted_and_pings_only_once(table, command, options):
    await start_a_fight(table)
    await table.restart()
    await table.do(table.bob, command, **options)
    newest_names(table, "Ann")
    assert last_pinged(table) == set()


async def test_a_waiting_defence_comes_first_and_its_answer_takes_the_place_of_both_cards(table):
    await start_a_fight(table)
    shot = await shoot_at(table, "Bob")
    entry, asking = shot.entry, turn_card(table)
    assert (shot.buttons, shot.messages[-1].content) == (["Details", "Ruling"], "")
    assert labels(asking) == ["Dodge", "Ignore", "Resolve all", "Status", "Take the turn · Ann"]
    assert last_pinged(table) == {table.bob.id}

    await tap(table.bob, asking, "Dodge")
    assert [each.id for each in cards_of(table, entry)] == [asking.id]
    newest_names(table, "Ann")
    assert last_pinged(table) == set()
    await table.do(table.gm, "undo", entry=entry)
    assert "Void" in text_of(cards_of(table, entry)[0])


async def test_a_turn_that_begins_behind_a_question_pings_once_it_is_answered(table):
    await start_a_fight(table, order="Bandit, Ann, Bob")
    await shoot_at(table, "Bob")
    await table.do(table.gm, "turn next")
    assert last_pinged(table) == set()
    await tap(table.bob, turn_card(table), "Dodge")
    assert last_pinged(table) == {table.ann.id}


@pytest.mark.parametrize("delay", [0, 0.2], ids=["in order", "the first reply is overtaken"])
async def test_two_who_answer_at_once_leave_one_message_and_it_is_the_newest(table, monkeypatch, delay):
    async def slowly(responder, card, replace=Responder.replace):
        await asyncio.sleep(delay)
        return await replace(responder, card)

    monkeypatch.setattr(Responder, "replace", slowly)
    await start_a_fight(table)
    entry = (await shoot_at(table, "Ann, Bob", character="Bandit")).entry
    asking = turn_card(table)
    async with all_at_once(table):
        for who in (table.ann, table.bob):
            await who.click(asking, label=f"Dodge · {who.name}")
    newest_names(table, "Ann")
    assert "End turn" in labels(turn_card(table))
    assert cards_of(table, entry)
    assert not any("waiting" in text_of(each).lower() for each in cards_of(table, entry))


async def test_an_answer_from_another_channel_reaches_it_and_the_copy_is_corrected_later(table):
    await start_a_fight(table)
    entry, side = (await shoot_at(table, "Bob")).entry, await table.thread()
    await table.click(table.bob, await table.do(table.bob, "status", channel=side), "Dodge")
    assert "End turn" in labels(turn_card(table))
    await table.restart()
    await table.do(table.gm, "undo", entry=entry)
    assert "Void" in text_of(public(table, side)[-1])


async def test_a_secret_action_makes_no_public_request_even_after_a_restart(table):
    await start_a_fight(table)
    await table.restart()
    sent = len(table.env.http_requests)
    await table.do(table.gm, "npc add", name="Lurker", template="bandit", position="5", hidden=True)
    assert [each.path.split("/")[-1] for each in table.env.http_requests[sent:]] == ["callback"]


async def test_it_goes_with_the_fight_and_comes_back_with_an_undo(table):
    await start_a_fight(table)
    await table.do(table.gm, "gm condition", character="Bandit", condition="dead")
    form = await tap(table.gm, turn_card(table), "End the fight")
    await table.submit(table.gm, form)
    assert not any("'s turn" in text_of(each) for each in public(table))
    await table.do(table.gm, "undo")
    newest_names(table, "Ann")


async def test_an_attack_has_its_buttons_back_when_the_order_is_undone(mastery):
    await mastery.do(mastery.ann, "shoot", target="Bob", distance="30")
    shot = public(mastery)[-1].id
    order = (await mastery.do(mastery.gm, "turn order", names="Ann, Bob")).entry

    def buttons():
        return labels(next(each for each in public(mastery) if each.id == shot))

    assert "Dodge" not in buttons()
    await mastery.do(mastery.gm, "undo", entry=order)
    assert "Dodge" in buttons()


async def test_one_that_cannot_be_deleted_is_stripped(table):
    await start_a_fight(table)
    table.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    await table.do(table.gm, "turn next")
    assert labels(public(table)[-2]) == []
    newest_names(table, "Bandit (×3)")


@pytest.mark.faults
async def test_one_that_could_not_be_posted_is_tried_again(table):
    await start_a_fight(table)
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    table.env.inject_error("POST", "/webhooks/*", status=503)
    await tap(table.ann, turn_card(table), "End turn")
    newest_names(table, "Bandit (×3)")


async def test_a_turn_that_passed_just_before_a_crash_is_shown_on_starting(table):
    await start_a_fight(table)
    with patch.object(Upkeep, "follow"):
        await table.do(table.gm, "turn next")
    await table.restart()
    newest_names(table, "Bandit (×3)")


async def test_a_result_needs_no_interaction_to_be_published(table):
    await start_a_fight(table)
    gm = Actor(table.gm.id, table.gm.name, table.channel.id)
    result = await table.bot.campaigns.execute(table.channel.id, gm, NextTurn())
    await table.bot.dispatcher.publisher.publish_in(table.channel.id, result)
    await table.env.advance_time(1)
    assert turn_card(table).embeds[0].title == "Round 1 · Bandit (×3)'s turn"


async def test_no_public_message_answers_a_menu_or_a_turn_message(table):
    await start_a_fight(table)
    await tap(table.ann, turn_card(table), "Shoot", "Bandit 1")
    await tap(table.gm, turn_card(table), "End turn")
    assert [each.interaction_metadata for each in public(table)[-2:]] == [None, None]


async def test_a_crash_does_not_cost_the_result_that_it_had_become(table):
    await start_a_fight(table)
    with patch.object(Upkeep, "follow"):
        await tap(table.ann, turn_card(table), "Evade")
    await table.restart()
    assert "Ann is evading" in text_of(public(table)[-2])
    newest_names(table, "Bandit (×3)")


@pytest.mark.parametrize(("command", "options"), [("turn next", {}), ("roll", {"dice": "d6"})])
async def test_nor_does_a_command_that_comes_before_the_catching_up(table, command, options):
    await start_a_fight(table)
    with patch.object(Upkeep, "follow"):
        await tap(table.ann, turn_card(table), "Evade")
    with patch.object(Upkeep, "catch_up"):
        await table.restart()
    await table.do(table.gm, command, **options)
    assert any("Ann is evading" in text_of(each) for each in public(table))
    assert turn_card(table).id == public(table)[-1].id


async def test_nor_does_another_action_that_overtook_the_result(table):
    async def after_the_turn_was_checked(publisher, sender, result, card, show=Publisher._show, **options):
        await publisher.upkeep.turn_messages.update(SceneKey(result.campaign, result.game.scene))
        return await show(publisher, sender, result, card, **options)

    await start_a_fight(table)
    await table.do(table.gm, "gm condition", character="Ann", condition="prone")
    with patch.object(Upkeep, "follow"), patch.object(Publisher, "_show", after_the_turn_was_checked):
        await tap(table.ann, turn_card(table), "Stand up")
    await table.restart()
    await table.do(table.gm, "turn next")
    assert any("Ann stands up" in text_of(each) for each in public(table))


async def test_nor_is_that_result_edited_back_into_a_turns_message(table):
    await start_a_fight(table, order="Ann, Bob")
    with patch.object(Upkeep, "follow"):
        await tap(table.ann, turn_card(table), "Evade")
    with patch.object(Upkeep, "catch_up"):
        await table.restart()
    await table.do(table.gm, "npc add", name="Lurker", template="bandit", hidden=True)
    assert "Ann is evading" in text_of(public(table)[-2])
    newest_names(table, "Bob")


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_it_stays_true_and_newest_while_people_press_its_buttons_at_once(table, ruleset):
    await start_a_fight(table, ruleset)
    rng, people = Random(1), (table.ann, table.bob, table.gm)
    for step in range(40):
        message = turn_card(table)
        direct = [each for each in labels(message) if each not in ("End the fight", "Status")]
        async with all_at_once(table):
            for who in people:
                await who.click(message, label=rng.choice(direct))
            if step % 4 == 0:
                await table.gm.slash(table.channel, "shoot", character="Bandit", target="Ann, Bob")
            elif step % 7 == 0:
                await table.gm.slash(table.channel, "undo")
        if step == 20:
            await table.restart()
        newest_names(table, re.search(r"· (.*) to act", board_text(table))[1])
