"""A turn's buttons are only those that would work."""

import pytest

from tests.support.table import controls_of, text_of
from tests.support.turns import labels, last_pinged, last_row, pick, public, start_a_fight, tap, turn_card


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


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_a_double_tap_on_a_deed_or_end_turn_cannot_reach_the_row_that_gives_up(table, ruleset):
    t = table
    await start_a_fight(t, ruleset, order="Ann, Bob, Bandit")
    assert last_row(turn_card(t)) == ["Status", "Flee", "Surrender"]
    for menu in ("Shoot", "Strike", "Move", "Aim"):
        assert last_row((await tap(t.ann, turn_card(t), menu)).messages[0]) in (["Status"], [None])
    await pick(t.ann, turn_card(t), "Something else", "Let tactics play until")
    assert "Take back Ann" in labels(turn_card(t))
    assert last_row(turn_card(t)) == ["Status", "Flee", "Surrender"]


@pytest.mark.parametrize("targets", ["Ann", "Ann, Bob", "Ann, Bob, Cy, Di"])
async def test_no_answer_is_in_the_last_row(table, targets):
    t = table
    await start_a_fight(t)
    for name in ("Cy", "Di"):
        await t.do(t.bob, "character create", name=name, template="archer")
    await t.do(t.gm, "npc add", name="Gob", template="bandit", count=4)
    t.dice.load(attack=[98] * 4)
    await t.do(t.gm, "shoot", character="Gob", target=targets, distance="30")
    asking = labels(turn_card(t))
    assert sum(each.startswith("Dodge") for each in asking) == len(targets.split())
    assert "Resolve all" in asking
    assert last_row(turn_card(t)) == ["Status"]


async def test_status_on_the_turns_message_is_private_and_leaves_it_alone(table):
    await start_a_fight(table)
    before = text_of(turn_card(table))
    status = await tap(table.bob, turn_card(table), "Status")
    assert status.private
    assert "The encounter, round 1" in status.text
    assert text_of(turn_card(table)) == before


async def test_a_gm_whose_last_npc_is_up_but_down_is_told_that_the_fight_is_decided(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Foe", template="thug")
    await t.do(t.gm, "turn order", names="Foe")
    await t.do(t.gm, "gm condition", character="Foe", condition="incapacitated")
    assert "Foe's turn" in text_of(turn_card(t))
    assert turn_card(t).content == f"<@{t.gm.id}> the fight is decided"
    assert last_pinged(t) == {t.gm.id}


@pytest.mark.parametrize("is_away", [False, True])
async def test_a_player_who_is_away_is_not_pinged_once_the_fight_is_decided(either, is_away):
    t = either
    await t.do(t.gm, "npc add", name="Foe", template="poacher")
    await t.do(t.gm, "turn order", names="Bob, Foe, Ann")
    if is_away:
        await pick(t.bob, turn_card(t), "Something else", "Let tactics play until")
    await t.do(t.gm, "gm condition", character="Foe", condition="surrendered")
    while "Bob's turn" in text_of(turn_card(t)):
        await t.do(t.gm, "turn next")
    await tap(t.ann, turn_card(t), "End turn")
    assert "Bob's turn" in text_of(turn_card(t))
    assert (f"<@{t.bob.id}>" in turn_card(t).content) != is_away


async def test_a_player_can_take_their_turn_while_their_setback_waits_for_the_gm(bands):
    t = bands
    await t.do(t.gm, "npc add", name="Foe", template="poacher")
    await t.do(t.gm, "turn order", names="Ann")
    t.dice.load(attack=99)
    await t.do(t.ann, "shoot", target="Foe", distance="10")
    assert "pick a setback for Ann" in text_of(turn_card(t))
    await tap(t.ann, turn_card(t), "Take the turn", "End turn")
    assert "Ann's turn" not in text_of(turn_card(t))
    assert "pick a setback for Ann" in text_of(turn_card(t))


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_a_groups_turn_that_is_mostly_a_run_is_titled_as_a_move(table, ruleset):
    t = table
    await start_a_fight(t, ruleset, order="Bandit", tactics="fighter")
    await t.do(t.gm, "move", character="Bandit", to="900")
    await t.do(t.gm, "gm condition", character="Bandit 1", condition="prone")
    turn = await tap(t.gm, turn_card(t), "Let them act")
    assert turn.public_text.startswith("Move\nBandit 1 stands up.")


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_an_attack_after_a_move_does_not_repeat_its_title_as_a_line(table, ruleset):
    t = table
    await start_a_fight(t, ruleset)
    await t.do(t.gm, "move", character="Bandit 1", to={"mastery": "15", "bands": "4"}[ruleset])
    t.dice.load(attack=87, defence=87)
    embed = (await tap(t.ann, turn_card(t), "Strike", "Charge Bandit 1")).messages[0].embeds[0]
    assert "up to Bandit 1" in embed.description
    assert embed.title == "Ann misses Bandit 1"
    assert embed.title not in embed.description


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_a_group_that_has_run_is_not_asked_to_choose_several_targets(table, ruleset):
    t = table
    await start_a_fight(t, ruleset)
    await t.do(t.gm, "npc add", name="Carter", side="neutral", position="0 20")

    await tap(t.gm, (await t.do(t.gm, "status")).messages[0], "Act", "Bandit", "Move", "Run")
    await tap(t.ann, turn_card(t), "End turn")
    menu = await tap(t.gm, turn_card(t), "Attack")
    assert "has run" in menu.text
    assert "Choose several targets" not in [each.get("placeholder") for each in controls_of(menu.messages[0])]


def rows_from_the_foot(message):
    """A drop-down list has no label."""
    rows = (row if isinstance(row, dict) else row.to_dict() for row in reversed(message.components))
    return [[each.get("label") for each in row["components"]] for row in rows]


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_a_double_tap_on_a_defence_only_opens_a_list(table, ruleset):
    t = table
    await start_a_fight(t, ruleset, order="Bandit, Bob")
    await t.do(t.gm, "shoot", character="Bandit 1", target="Bob", roll=21)
    await t.do(t.gm, "turn next")
    asking = rows_from_the_foot(turn_card(t))
    assert len(asking) == 2
    t.dice.load(defence=1)
    await tap(t.bob, turn_card(t), asking[1][0])
    assert "End turn" in labels(turn_card(t))
    assert rows_from_the_foot(turn_card(t))[1] == [None]


async def test_answers_that_a_phone_would_wrap_go_above_the_usual_ones(table):
    t = table
    await start_a_fight(t)
    await t.do(t.gm, "move", character="Bandit 1", to="Ann")
    await t.do(t.gm, "strike", character="Bandit 1", target="Ann")
    assert rows_from_the_foot(turn_card(t))[1:] == [
        ["Block", "Dodge", "Ignore"],
        ["Counterstrike: Longbow 100", "Resolve all"],
    ]


async def test_a_double_tap_on_take_the_turn_cannot_reach_flee(table):
    t = table
    await start_a_fight(t)
    await t.do(t.gm, "shoot", character="Bandit 1", target="Bob")
    assert last_row(turn_card(t)) == ["Status", "Take the turn · Ann"]
    panel = (await tap(t.ann, turn_card(t), "Take the turn")).messages[0]
    assert rows_from_the_foot(panel)[:2] == [[None], ["Flee", "Surrender"]]


async def test_a_distance_just_past_a_band_does_not_read_as_its_limit(bands):
    t = bands
    await t.do(t.ann, "move", to="0")
    await t.do(t.gm, "npc add", name="Foe", template="thug", position="30 2")
    await t.do(t.gm, "turn order", names="Ann")
    assert "Foe · 30.1 m · long" in (await tap(t.ann, turn_card(t), "Shoot")).text


@pytest.mark.parametrize(("ruleset", "far"), [("mastery", "40"), ("bands", "10")])
async def test_a_prone_group_is_not_shown_crawling_when_it_would_get_up_and_run(table, ruleset, far):
    t = table
    await t.set_up(ruleset)
    await t.do(t.ann, "move", to="0")
    await t.do(t.gm, "npc add", name="Gob", template="thug", count=2, position=far)
    await t.do(t.gm, "gm condition", character="Gob", condition="prone")
    await t.do(t.gm, "turn order", names="Gob")
    menu = await tap(t.gm, turn_card(t), "Attack")
    (label,) = (each for each in menu.buttons if each.endswith(" at Ann"))
    length = label.removeprefix("Run ").removesuffix(" at Ann")
    assert f"Gob 1 runs {length} up to Ann" in (await tap(t.gm, menu.messages[0], label)).public_text
