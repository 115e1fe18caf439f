"""A game that supplies almost no parts, through the cogs, SQLite and the catalogue loader."""

import pytest

from data import catalogue
from rules.registry import RULESETS
from tests.support.d20 import D20, DOUBLE, FOLDER
from tests.support.table import controls_of, text_of
from tests.support.turns import board_text, labels, tap, turn_card


@pytest.fixture
async def d20(table, monkeypatch):
    """Ann is up, 30 ft from a goblin."""
    monkeypatch.setitem(RULESETS, D20.name, D20)
    monkeypatch.setattr(catalogue, "folder_of", lambda name: FOLDER)
    await table.click(table.gm, await table.do(table.gm, "help"), "D20")
    await table.do(table.ann, "character create", name="Ann", template="ranger")
    await table.do(table.ann, "move", to="0")
    await table.do(table.gm, "npc add", name="Goblin", template="goblin", position="30")
    await table.do(table.gm, "turn order", names="Ann, Goblin")
    return table


async def test_a_fight_by_buttons_outlives_a_restart(d20):
    d20.dice.load(attack=[20])
    await tap(d20.ann, turn_card(d20), "Shoot", "Goblin")
    await d20.restart()
    d20.dice.load(impact=[2])
    await tap(d20.ann, turn_card(d20), DOUBLE.capitalize())
    await d20.restart()
    assert "-2 hit points" in (await d20.do(d20.gm, "character show", character="Goblin")).text
    assert "down" in board_text(d20)
    assert await d20.quiver(d20.ann, "Arrow") == (19, 0, 0, 1)


async def test_an_npc_attacks_by_buttons(d20):
    await tap(d20.ann, turn_card(d20), "End turn")
    d20.dice.load(attack=[19], impact=[3])
    await tap(d20.gm, turn_card(d20), "Attack", "Ann")
    assert "27 hit points" in board_text(d20)


async def test_a_turn_offers_neither_evading_nor_an_aim(d20):
    assert labels(turn_card(d20)) == ["Shoot", "Strike", "Move", "End turn", "Status", "Flee", "Surrender"]
    await d20.do(d20.gm, "gm condition", character="Ann", condition="prone")
    assert "Evade" not in text_of(turn_card(d20))
    menu = (await tap(d20.ann, turn_card(d20), "Shoot")).messages[0]
    assert not [each for each in controls_of(menu) if "options" in each]


GOBLIN = {"target": "Goblin"}
ANN = {"character": "Ann"}


@pytest.mark.parametrize(
    ("command", "options", "lacks"),
    [
        ("shoot", GOBLIN | {"at": "left nostril"}, "hit locations"),
        ("strike", GOBLIN | {"at": "left nostril"}, "hit locations"),
        ("odds", GOBLIN | {"at": "left nostril"}, "hit locations"),
        ("aim", {"at": "left nostril"}, "hit locations"),
        ("shoot", GOBLIN | {"also": "Straw Butt"}, "Multi-Target Fire"),
        ("shoot", GOBLIN | {"crowd": "Straw Butt"}, "stray shots"),
        ("odds", GOBLIN, "odds"),
        ("volley", GOBLIN, "volleys"),
        ("evade", {}, "evading"),
        ("aim", {"ap": 1}, "steady aim"),
        ("aim", {}, "steady aim"),
        ("test", {"skill": "strength"}, "tests"),
        ("gm wound", {"action": "add", "amount": "2", "location": "head"}, "hit locations"),
        ("gm wound", {"action": "add", "amount": "2", "bleeding": True}, "bleeding"),
        ("gm wound", {"action": "add", "impact": "2", "aspect": "fire"}, "aspects"),
        ("gm wound", {"action": "staunch"}, "bleeding"),
        ("npc edit", {"character": "Goblin", "scale": 2.0}, "bodies"),
        ("npc edit", {"character": "Goblin", "body": "wolf"}, "bodies"),
    ],
)
async def test_what_it_does_not_supply_is_refused(d20, command, options, lacks):
    reply = await d20.refuse(d20.gm, command, **ANN | options)
    assert f"These rules have no {lacks}" in reply.text
    assert "steady_aim" not in reply.text


@pytest.mark.parametrize(
    ("command", "options", "lacks"),
    [
        ("staunch", {}, "bleeding"),
        ("treat", {}, "treatment"),
        ("gm end", {"hazards": "water"}, "hazards"),
    ],
)
async def test_nor_is_it_there_after_the_fight(d20, command, options, lacks):
    assert f"These rules have no {lacks}" in (await d20.refuse(d20.gm, command, **options)).text


@pytest.mark.parametrize(
    ("command", "option"),
    [("shoot", "at"), ("aim", "at"), ("test", "skill"), ("quiver make", "item"), ("gm wound", "aspect")],
)
async def test_what_it_does_not_supply_is_not_suggested(d20, command, option):
    assert await d20.suggest(d20.gm, command, option) == []


async def test_what_it_does_not_supply_is_not_mentioned(d20):
    texts = [(await d20.do(d20.gm, "help", topic=topic)).text for topic in catalogue.shared_help()]
    texts += [(await d20.do(d20.gm, "gm settings")).text]
    texts += await d20.suggest(d20.gm, "gm settings", "name")
    texts += await d20.suggest(d20.gm, "gm condition", "condition")
    text = " ".join(texts)
    assert "/shoot" in text
    assert not [
        word for word in ("evade", "/aim", "steady_aim", "/test", "/odds", "threatened", "[[") if word in text
    ]
