"""A player runs an NPC, whose numbers are open to them and to no other."""

import json

import pytest

from tests.support.turns import tap, turn_card

SKILL = {"mastery": "archery", "bands": "ranged"}


@pytest.fixture(params=SKILL)
async def lent(table, request):
    """Ann runs the Guard, whose skill is 73. The Bandit's is 67."""
    t, skill = table, SKILL[request.param]
    await t.set_up(request.param)
    await t.do(t.gm, "npc add", name="Guard", template="bandit", stats=f"{skill} 73", side="ally")
    await t.do(t.gm, "npc add", name="Bandit", template="bandit", stats=f"{skill} 67")
    assert (
        "Guard is run by Ann" in (await t.do(t.gm, "npc edit", character="Guard", player=t.ann)).public_text
    )
    return t


async def test_the_sheet_quiver_and_odds_are_open_to_that_player_alone(lent):
    t = lent
    assert "73" in (await t.do(t.ann, "character show", character="Guard")).text
    assert "73" in (await t.do(t.ann, "odds", character="Guard", target="Bandit", distance="20")).text
    stocked = await t.do(t.ann, "quiver add", character="Guard", item="Javelin", count=31)
    assert stocked.private
    assert "31" in stocked.text
    assert "31" in (await t.do(t.ann, "quiver show", character="Guard")).text
    assert "Guard" in await t.suggest(t.ann, "shoot", "character")
    for who, npc in ((t.bob, "Guard"), (t.ann, "Bandit")):
        await t.refuse(who, "character show", character=npc)
        await t.refuse(who, "quiver show", character=npc)
        await t.refuse(who, "shoot", character=npc, target="Bob", distance="20")


async def test_details_give_the_player_their_npcs_roll_and_no_others(lent):
    t = lent
    t.dice.load(attack=98, defence=11)
    shot = await t.do(t.ann, "shoot", character="Guard", target="Bandit", distance="20")
    assert "73" not in shot.public_text
    assert "73" in (await t.click(t.ann, shot, "Details")).text
    assert "73" not in (await t.click(t.bob, shot, "Details")).text

    await t.do(t.ann, "character defence", character="Guard", choice="ignore")
    t.dice.load(attack=98)
    back = await t.do(t.gm, "shoot", character="Bandit", target="Guard", distance="20")
    assert "67" not in (await t.click(t.ann, back, "Details")).text


async def test_their_defence_is_asked_of_the_player(lent):
    t = lent
    t.dice.load(attack=12)
    blow = await t.do(t.gm, "strike", character="Bandit", target="Guard")
    assert f"<@{t.ann.id}>" in blow.text
    defence = blow.buttons[0]
    assert (await t.click(t.bob, blow, defence)).refused
    assert not (await t.click(t.ann, blow, defence)).refused


async def test_the_gm_takes_them_back_by_naming_themselves(lent):
    t = lent
    assert "naming yourself" in (await t.refuse(t.gm, "npc edit", character="Guard", hidden=True)).text
    await t.do(t.gm, "npc edit", character="Guard", player=t.gm, hidden=True)
    await t.refuse(t.ann, "character show", character="Guard")


async def test_the_gms_notes_on_them_stay_the_gms(lent):
    t = lent
    await t.do(t.gm, "npc edit", character="Guard", notes="A traitor")
    sheet = await t.do(t.ann, "character show", character="Guard")
    assert "traitor" not in sheet.text + json.dumps(await t.log(t.ann))
    assert "Notes" not in sheet.buttons
    await t.refuse(t.ann, "character edit", character="Guard", notes="Loyal")


async def test_the_player_takes_their_turn_by_its_buttons(lent):
    t = lent
    await t.do(t.gm, "move", character="Guard", to="0")
    await t.do(t.gm, "move", character="Bandit", to="20")
    await t.do(t.gm, "turn order", names="Guard")
    assert f"<@{t.ann.id}>" in turn_card(t).content
    assert (await tap(t.bob, turn_card(t), "Attack")).refused
    assert "Guard" in (await tap(t.ann, turn_card(t), "Attack", "Bandit")).public_text
