"""A turn's buttons are only those that would work."""

import pytest

from tests.support.turns import labels, pick, public, tap, turn_card


async def test_tactics_ask_for_no_distance_to_throw_at(either):
    t = either
    await t.do(t.gm, "npc add", name="Foe", template="raider", gear="Javelin")
    await t.do(t.gm, "character defence", character="party", choice="ignore")
    await t.do(t.ann, "shoot", target="Foe", distance="12", modifier=-90)
    await t.do(t.gm, "turn order", names="Foe")
    await t.do(t.bob, "turn leave")
    thrown = await tap(t.gm, turn_card(t), "Let them act")
    assert "Foe → Ann" in thrown.public_text
    assert "Javelin" in thrown.public_text


async def test_let_them_act_is_offered_only_with_a_distance_to_go_by(either):
    t = either
    await t.do(t.gm, "npc add", name="Foe", template="poacher")
    await t.do(t.gm, "turn order", names="Foe")
    assert "Let them act" not in labels(turn_card(t))
    await t.do(t.gm, "move", character="party", to="0")
    await t.do(t.gm, "move", character="Foe", to="30")
    assert "Let them act" in labels(turn_card(t))


@pytest.mark.parametrize("in_order", [False, True])
async def test_block_goes_when_the_weapon_is_put_away_while_the_blow_waits(mastery, in_order):
    t = mastery
    await t.do(t.gm, "npc add", name="Foe", template="thug")
    await t.do(t.ann, "character create", name="Sal", template="slinger")
    t.dice.load(attack=[97] * 3)
    await t.do(t.ann, "strike", character="Sal", target="Straw Butt", weapon="Knife")
    if in_order:
        await t.do(t.gm, "turn order", names="Foe")
    await t.do(t.gm, "strike", character="Foe", target="Sal")

    def offered():
        return {label for each in public(t) for label in labels(each)}

    assert {"Block", "Dodge"} <= offered()
    await t.do(t.ann, "shoot", character="Sal", target="Straw Butt", weapon="Sling")
    assert {"Block", "Dodge"} & offered() == {"Dodge"}


async def test_only_a_gms_status_has_waive(mastery):
    t = mastery
    t.dice.load(shock=99)
    await t.do(t.gm, "gm wound", character="Ann", impact="15", aspect="blunt", location="thorax")
    assert {"Take shock", "Waive"} <= set((await t.do(t.gm, "status")).buttons)
    assert {"Take shock", "Waive"} & set((await t.do(t.ann, "status")).buttons) == {"Take shock"}


async def test_a_character_can_be_left_to_tactics_that_have_no_distance_to_go_by(either):
    t = either
    await t.do(t.gm, "npc add", name="Foe", template="poacher")
    await t.do(t.gm, "turn order", names="Ann")
    await pick(t.ann, turn_card(t), "Something else", "Let tactics play until")
    assert {"Take back Ann", "Shoot"} <= set(labels(turn_card(t)))


async def test_shoot_is_closed_as_unloaded_once_the_last_javelin_is_thrown(either):
    t = either
    await t.do(t.ann, "character create", name="Cross", template="crossbowman")
    await t.do(t.ann, "quiver add", character="Cross", item="Javelin", count=1)
    await t.do(t.gm, "npc add", name="Foe", template="poacher")
    t.dice.load(attack=[98, 98])
    await t.do(t.ann, "shoot", character="Cross", target="Foe", distance="10")
    await t.do(t.ann, "shoot", character="Cross", target="Foe", weapon="Javelin")
    await t.do(t.gm, "turn order", names="Cross")
    assert "Shoot: unloaded" in turn_card(t).embeds[0].description
