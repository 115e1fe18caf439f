"""Holding a doorway or a passage, and the doors that the hidden open."""

import json
import re

import pytest

from tests.support.battle_maps import universal_vtt
from tests.support.on_a_map import add, draw, load, place, squares
from tests.support.table import text_of
from tests.support.turns import board_text, game_of, public, tap, turn_card


@pytest.fixture
async def doorway(either):
    """Two rooms, with an open door between E3 and F3."""
    await load(either)
    await draw(either, "F3", "F4", "open door")
    await place(either, Ann="C3", Bob="A1")
    return either


async def begin(table, first="Ann"):
    await table.do(table.gm, "turn order", names=first)


@pytest.mark.parametrize(
    ("foe", "goal", "stop"),
    [("E3", "H3", "D3"), ("E3", "G1", "E2"), ("E3", "F5", "E4"), ("F3", "H3", "E3"), ("F3", "F5", "E3")],
)
async def test_a_foe_on_either_side_of_a_door_holds_it(doorway, foe, stop, goal):
    t = doorway
    await add(t, "Thug", foe)
    await begin(t)
    refusal = await t.refuse(t.ann, "move", to=goal)
    assert f"Thug blocks Ann's way to {goal}" in refusal.text
    assert f"to {stop}" in (await t.click(t.ann, refusal, "Go as far as I can")).text
    again = await t.refuse(t.ann, "move", to=goal)
    assert f"Thug blocks Ann's way to {goal}" in again.text
    assert "Ask the GM" in again.buttons


@pytest.mark.parametrize(
    ("options", "condition"),
    [
        ({"side": "ally"}, ""),
        ({"side": "neutral"}, ""),
        ({"hidden": True}, ""),
        ({}, "prone"),
        ({}, "surrendered"),
    ],
)
async def test_only_a_standing_foe_in_sight_holds_it(doorway, options, condition):
    t = doorway
    await add(t, "Thug", "F3", **options)
    if condition:
        await t.do(t.gm, "gm condition", character="Thug", condition=condition)
    await begin(t)
    assert "to H3" in (await t.do(t.ann, "move", to="H3")).text


@pytest.mark.parametrize(
    ("foe", "start", "goal"),
    [("D3", "C3", "G3"), ("F2", "C3", "G3"), ("E3", "E1", "E5"), ("E2", "E1", "E4"), ("F3", "E3", "B3")],
    ids=["back from it", "beside it", "past its front", "along a wall", "away from it"],
)
async def test_there_is_room_to_get_by_anywhere_else(doorway, foe, start, goal):
    t = doorway
    await place(t, Ann=start)
    await add(t, "Thug", foe)
    await begin(t)
    assert f"to {goal}" in (await t.do(t.ann, "move", to=goal)).text


@pytest.mark.parametrize(
    ("row", "height", "is_held"), [(4, "full", True), (5, "full", False), (4, "low", False)]
)
async def test_a_passage_is_held_if_it_is_one_square_wide_between_tall_walls(either, row, height, is_held):
    t = either
    await draw(t, "A3", "Z3", height)
    await draw(t, f"A{row}", f"Z{row}", height)
    await place(t, Ann="J3")
    await add(t, "Thug", "L3")
    await begin(t)
    assert (await t.run(t.ann, "move", to="N3")).refused == is_held


@pytest.mark.parametrize("foe", ["E3", "F3", "F4"])
async def test_a_door_that_lies_across_two_rows_is_held_from_either(either, foe):
    t, walls = either, [[(5, 0), (5, 2.5)], [(5, 3.5), (5, 6)]]
    await load(t, ("crypt.dd2vtt", universal_vtt((10, 6), walls=walls)))
    await place(t, Ann="D3")
    await add(t, "Thug", foe)
    await begin(t)
    assert "Thug blocks Ann's way" in (await t.refuse(t.ann, "move", to="G4")).text


async def test_a_gm_still_places_anyone_beyond_it(doorway):
    await add(doorway, "Thug", "F3")
    await begin(doorway)
    await place(doorway, Ann="H3")
    assert "Ann · at H3" in board_text(doorway)


async def test_a_group_does_not_get_past_someone_who_holds_the_door(doorway):
    t = doorway
    await place(t, Ann="E3", Bob="C3")
    await t.do(t.gm, "npc add", name="Wolf", template="wolf", position="H3", count=3)
    await begin(t, "Wolf")
    t.dice.load(attack=[98] * 3)
    card = await tap(t.gm, turn_card(t), "Let them act")
    assert "Ann" in card.public_text
    wolves = [square for name, square in (await squares(t)).items() if name.startswith("Wolf")]
    assert len(wolves) == 3
    assert all(square[0] >= "F" for square in wolves)


@pytest.fixture
async def lurker(either):
    """Hidden behind the shut door, and first in the order."""
    await load(either)
    await place(either, Ann="C3", Bob="A1")
    await either.do(either.gm, "npc add", name="Lurker", template="thug", position="F3", hidden=True)
    await begin(either, "Lurker, Ann, Bob")
    return either


async def seen_by_players(table):
    asked = [await table.do(table.ann, command) for command in ("status", "log", "map show")]
    posted = [text_of(each) for each in public(table)]
    return "\n".join([*posted, *(each.text for each in asked), json.dumps(await table.log(table.ann))])


async def test_a_door_that_the_gm_has_a_hidden_npc_open_is_seen_to_open_and_no_more(lurker):
    t, before = lurker, board_text(lurker)
    status = await t.do(t.gm, "status")
    opened = await tap(t.gm, status.messages[0], "Act", "Lurker", "Open the door")
    assert opened.private
    assert "Players see the door move, but not who moved it" in opened.text
    assert board_text(t) == before.replace("Shut door", "Open door") != before
    assert "Lurker" not in await seen_by_players(t)
    assert (await t.do(t.gm, "undo")).private
    assert board_text(t) == before


async def test_tactics_open_no_door_for_a_hidden_npc_until_they_are_sent_in(lurker):
    t = lurker
    await t.do(t.gm, "gm settings", name="npc_turns", value="auto")
    for _ in range(4):
        await t.do(t.gm, "turn next")
    assert "Shut door" in board_text(t)
    assert "Lurker" not in await seen_by_players(t)
    status = await t.do(t.gm, "status")
    sent_in = await tap(t.gm, status.messages[0], "Act", "Lurker", "Send them in")
    assert "Lurker opens a door." in sent_in.public_text


@pytest.fixture
async def two_doors(doorway):
    """A second open door, between E5 and F5."""
    await draw(doorway, "F5", "F6", "open door")
    return doorway


async def test_a_move_goes_round_a_held_door_by_one_that_is_open(two_doors):
    t = two_doors
    await place(t, Ann="E3")
    await add(t, "Thug", "F3")
    await begin(t)
    card = await t.do(t.ann, "move", to="H3")
    assert re.search(r"Ann (moves 25 ft|runs 7(\.5)? m) to H3", card.text)


async def test_strike_runs_round_a_held_door_and_the_blow_comes_when_it_said(two_doors):
    t = two_doors
    await place(t, Ann="E3")
    await add(t, "Thug", "F3")
    await add(t, "Bowman", "J3")
    await begin(t)
    menu = await tap(t.ann, turn_card(t), "Strike")
    assert re.search("Bowman · .* · a blow in 2 turns", menu.text)
    await tap(t.ann, menu.messages[0], "Run")
    assert "Ann · next to Bowman" in board_text(t)


async def test_strike_promises_no_blow_where_the_only_way_is_held(doorway):
    t = doorway
    await place(t, Ann="A3")
    await add(t, "Thug", "F3")
    await add(t, "Bowman", "J3")
    await begin(t)
    menu = await tap(t.ann, turn_card(t), "Strike")
    assert re.search("Bowman · .* · Thug blocks the way", menu.text)


async def test_tactics_go_round_behind_someone_whose_door_is_crowded(two_doors):
    t = two_doors
    await place(t, Ann="E3")
    await t.do(t.gm, "gm condition", character="Bob", condition="surrendered")
    await add(t, "Thug", "F3")
    await t.do(t.gm, "npc add", name="Wolf", template="wolf", position="G3")
    await begin(t, "Wolf")
    t.dice.load(attack=[98])
    await tap(t.gm, turn_card(t), "Let them act")
    assert (await squares(t))["Wolf"] in ("E4", "D4")


async def test_someone_who_backs_off_turns_aside_from_a_held_door(doorway):
    t = doorway
    await place(t, Ann="E3")
    await add(t, "Brute", "D3")
    await add(t, "Thug", "F3")
    await begin(t)
    await tap(t.ann, turn_card(t), "Move", "Move")
    assert (await squares(t))["Ann"] in ("E1", "E5")


async def test_a_group_has_no_button_for_a_target_whom_none_of_them_can_shoot(either):
    t = either
    await load(t, roofed=True)
    await place(t, Ann="G1", Bob="C3")
    await t.do(t.gm, "npc add", name="Bowman", template="poacher", position="J3", count=2)
    await begin(t, "Bowman")
    menu = await tap(t.gm, turn_card(t), "Attack")
    assert re.search("Bob · .* · no line of fire", menu.text)
    assert [label.split()[0] for label in menu.buttons if label.startswith(("Ann", "Bob"))] == ["Ann"]


@pytest.mark.parametrize("who", ["Ann", "Thug"])
async def test_a_body_in_a_passage_does_not_keep_two_foes_apart(either, who):
    t = either
    await draw(t, "A3", "Z3")
    await draw(t, "A4", "Z4")
    await place(t, Ann="K3", Bob="A3")
    await add(t, "Fallen", "L3")
    if (await game_of(t)).book.name == "bands":
        await t.do(t.gm, "gm wound", character="Fallen", amount="99")
    else:
        await t.do(t.gm, "gm condition", character="Fallen", condition="dead")
    await t.do(t.gm, "npc add", name="Thug", template="knight", position="M3")
    await begin(t, who)
    t.dice.load(attack=98)
    path = ("Strike", "Charge Thug") if who == "Ann" else ("Let them act",)
    assert f"{who} → " in (await tap(t.gm, turn_card(t), *path)).public_text
    assert (await squares(t))[who] == "L3"


async def test_someone_gets_through_a_shut_door_to_a_foe_by_taps_alone(either):
    t = either
    await load(t)
    await place(t, Ann="C1", Bob="A5")
    await add(t, "Thug", "G3")
    await begin(t)
    menu = await tap(t.ann, turn_card(t), "Move")
    (label,) = [each for each in menu.buttons if each.endswith("to the door")]
    await t.click(t.ann, menu, label)
    assert (await squares(t))["Ann"] in ("E2", "E3")
    assert not any("door" in each for each in (await tap(t.ann, turn_card(t), "Move")).buttons)
    await tap(t.ann, turn_card(t), "Open the door")
    assert any(each.endswith("to Thug") for each in (await tap(t.ann, turn_card(t), "Move")).buttons)


async def test_a_group_goes_to_a_shut_door_together(either):
    t = either
    await load(t)
    await place(t, Ann="A3", Bob="A5")
    await add(t, "Thug", "J2", count=2)
    await begin(t, "Thug")
    before = await squares(t)
    menu = await tap(t.gm, turn_card(t), "Move")
    await t.click(t.gm, menu, next(each for each in menu.buttons if each.endswith("the door")))
    after = await squares(t)
    assert all(after[name] < before[name] for name in ("Thug 1", "Thug 2"))
    assert after["Thug 1"] != after["Thug 2"]


async def test_strike_does_not_promise_that_a_whole_group_can_charge_a_doorway(doorway):
    t = doorway
    await place(t, Ann="E3")
    await t.do(t.gm, "npc add", name="Wolf", template="wolf", position="H3", count=6)
    await begin(t, "Wolf")
    assert "up to 6 can charge" in (await tap(t.gm, turn_card(t), "Attack")).text
