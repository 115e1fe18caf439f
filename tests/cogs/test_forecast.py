"""/encounter forecast, with its real child process."""

import math
import re
from contextlib import ExitStack

import pytest

from cogs.core import forecasting
from data.forecast.job import Budget
from rules.actions.forecast.summary import likely_range
from rules.combat import roster
from rules.engine import limits
from tests.support.table import controls_of
from tests.support.turns import labels, pick, public, start_a_fight, tap, turn_card

NEAR = {"mastery": "30", "bands": "10"}


def budget(table, fights, seconds=15):
    table.bot.campaigns.forecasts.budget = Budget(fights, seconds, seed=1)


@pytest.mark.parametrize(("ruleset", "arrow"), [("mastery", "Standard Arrow"), ("bands", "Arrow")])
async def test_it_is_private_says_all_that_a_gm_needs_and_changes_nothing(table, ruleset, arrow):
    await start_a_fight(table, ruleset)
    table.dice.load(attack=12)
    await table.do(table.gm, "shoot", character="Bandit 1", target="Bob")
    budget(table, 10)
    before = await table.stored(), table.dice.getstate(), len(table.channel.history(viewer=table.ann))
    reply = await table.do(table.gm, "encounter forecast")
    assert (
        await table.stored(),
        table.dice.getstate(),
        len(table.channel.history(viewer=table.ann)),
    ) == before

    (message,) = reply.messages
    assert message.ephemeral
    assert message.attachments[0].filename == "picture.jpg"
    for wanted in (
        r"The party wins \d+% \(likely \d\d? to (\d\d?|100)%\)",
        "Ann and Bob against Bandit 1–3",
        r"Usual length: \d+ round",
        rf"[\d.]+ × {arrow}",
        r"Bob falls \d+%, dies \d+%" if ruleset == "mastery" else r"Bob falls \d+%\n.*leave dying to you",
        "From 10 fights",
        "Real players will do better or worse",
    ):
        assert re.search(wanted, reply.text), reply.text


async def test_a_saved_encounter_is_forecast_while_another_is_under_way(bands):
    gm = bands.gm
    await bands.do(gm, "npc add", name="Lurker", template="thug", position="20", hidden=True)
    await bands.do(gm, "encounter save", name="Ambush")
    await bands.do(gm, "gm end")
    await bands.do(gm, "npc add", name="Guard", template="guard")
    await bands.do(gm, "turn next")
    await bands.do(gm, "gm settings", name="exchange", value="called")

    text = (await bands.do(gm, "encounter forecast", name="amb")).text
    assert "Ann and Bob against Lurker." in text
    assert "In sight from the start, with no surprise: Lurker." in text
    assert "house dice" in text
    text = (await bands.do(gm, "encounter forecast")).text
    assert "Placed 15 m from their foes, for want of a position: Ann, Bob and Guard." in text


async def test_it_refuses_where_there_is_no_fight(mastery):
    assert "no foe" in (await mastery.refuse(mastery.gm, "encounter forecast")).text
    assert "No encounter is saved" in (await mastery.refuse(mastery.gm, "encounter forecast", name="x")).text
    await mastery.do(mastery.gm, "npc add", template="thug", count=limits.FORECAST_COMBATANTS)
    assert "up to 60 combatants" in (await mastery.refuse(mastery.gm, "encounter forecast")).text


async def test_it_shows_its_progress(table, monkeypatch):
    monkeypatch.setattr(forecasting, "PROGRESS_EVERY", 0)
    await start_a_fight(table)
    await table.do(table.gm, "encounter forecast")
    shown = [str(each.json) for each in table.env.http_requests]
    assert any("2 fights so far" in each for each in shown)
    assert "Playing it out" not in public(table)[-1].embeds[0].title


async def test_it_stops_at_its_time(table):
    await start_a_fight(table)
    budget(table, 10**9, seconds=0)
    assert "Not one fight was finished" in (await table.refuse(table.gm, "encounter forecast")).text
    budget(table, 1)
    assert "From 1 fight," in (await table.do(table.gm, "encounter forecast")).text


async def test_a_campaign_has_one_at_a_time_and_the_queue_is_bounded(table):
    await start_a_fight(table)
    forecasts = table.bot.campaigns.forecasts
    with forecasts.place_in_queue(await table.bot.campaigns.find(table.channel.id)):
        assert "is under way" in (await table.refuse(table.gm, "encounter forecast")).text
    with ExitStack() as others:
        for campaign in range(limits.FORECASTS - 1):
            others.enter_context(forecasts.place_in_queue(campaign))
        await table.do(table.gm, "encounter forecast")
        assert any("Waiting for 4 other forecasts" in str(each.json) for each in table.env.http_requests)
        others.enter_context(forecasts.place_in_queue(limits.FORECASTS))
        assert "waiting already" in (await table.refuse(table.gm, "encounter forecast")).text


async def save_a_fight(table, ruleset):
    """Ann, who is asked for her defences, against two foes."""
    await table.do(table.gm, "gm setup", ruleset=ruleset)
    await table.do(table.ann, "character create", name="Ann", template="archer")
    await table.do(table.ann, "move", to="0")
    await table.do(table.gm, "npc add", name="Foe", template="bandit", count=2, position=NEAR[ruleset])
    await table.do(table.gm, "encounter save", name="Ford")
    await table.do(table.gm, "gm end")


async def play_by_the_buttons(table):
    """With a new Ann each time. Returns whether she won."""
    await table.do(table.gm, "encounter start", name="Ford")
    while "End the fight" not in (buttons := labels(message := turn_card(table))):
        if "Resolve all" in buttons:
            await tap(table.gm, message, "Resolve all")
        elif "Let them act" in buttons:
            await tap(table.gm, message, "Let them act")
        elif any("placeholder" in each for each in controls_of(message)):
            await pick(table.ann, message, "Something else", "Let tactics play this turn")
        else:
            await tap(table.gm, message, "End turn")
    game = await table.bot.campaigns.as_known(await table.bot.campaigns.find(table.channel.id), table.gm.id)
    won = not roster.named(game, "Ann").out
    await table.do(table.gm, "gm end", field="lost")
    await table.do(table.ann, "character retire")
    await table.do(table.ann, "character create", name="Ann", template="archer")
    return won


@pytest.mark.parametrize(("ruleset", "played"), [("mastery", 12), ("bands", 25)])
async def test_it_agrees_with_the_same_fight_played_through_the_commands(table, ruleset, played):
    await save_a_fight(table, ruleset)
    budget(table, 100)
    forecast = await table.do(table.gm, "encounter forecast", name="Ford")
    title = re.search(r"wins (\d+)% \(likely (\d+) to (\d+)%\)", forecast.text)
    chance, *likely = (int(each) / 100 for each in title.groups())
    share = sum([await play_by_the_buttons(table) for _ in range(played)]) / played
    assert 0.05 < chance < 0.95
    margins = [max(chance - likely[0], likely[1] - chance)]
    margins.append(max(abs(end - share) for end in likely_range(share, played)))
    assert abs(share - chance) <= math.hypot(*margins)


async def test_a_neutral_is_not_among_those_whom_the_party_is_against(table):
    await start_a_fight(table, "bands")
    await table.do(table.gm, "npc add", name="Carter", template="levy", side="neutral", position="5")
    assert "Ann and Bob against Bandit 1–3." in (await table.do(table.gm, "encounter forecast")).text
