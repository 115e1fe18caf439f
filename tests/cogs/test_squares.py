"""On a map, people stand one to a square and reach the squares round their own."""

import pytest

from tests.support.battle_maps import picture
from tests.support.on_a_map import add, draw, load, place, squares
from tests.support.turns import board_text, tap, turn_card


@pytest.fixture
async def field(either):
    await load(either, ("field.png", picture((400, 200))), squares=20)
    await place(either, Ann="E5", Bob="A1")
    return either


@pytest.mark.parametrize(("square", "in_reach"), [("F5", True), ("F6", True), ("D4", True), ("G5", False)])
async def test_a_blow_reaches_the_eight_squares_round_about(field, square, in_reach):
    await add(field, "Thug", square)
    await field.do(field.gm, "turn order", names="Ann")
    assert ("next to Thug" in board_text(field)) == in_reach
    assert (await field.run(field.ann, "strike", target="Thug")).refused != in_reach


async def test_nobody_is_next_to_someone_behind_a_wall(field):
    await add(field, "Thug", "F5")
    await draw(field, "F1", "F10")
    await field.do(field.gm, "turn order", names="Ann")
    assert "next to" not in board_text(field)


@pytest.mark.parametrize(("wall", "threatened"), [("A9", True), ("F1", False)])
async def test_in_bands_a_foe_in_the_next_square_threatens_unless_a_wall_is_between(bands, wall, threatened):
    await draw(bands, wall, f"{wall[0]}10")
    await place(bands, Ann="E5")
    await add(bands, "Thug", "F6")
    assert ("threatened" in (await bands.run(bands.ann, "aim", ap=1)).text) == threatened


async def test_a_group_that_charges_takes_a_square_each(field):
    await add(field, "Thug", "G5", count=5)
    await field.do(field.gm, "turn order", names="Thug")
    await tap(field.gm, turn_card(field), "Move", "Move")
    taken = [square for name, square in (await squares(field)).items() if name.startswith("Thug")]
    assert len(set(taken)) == 5
    assert set(taken) <= {"D4", "E4", "F4", "D5", "F5", "D6", "E6", "F6"}


async def test_a_group_that_is_placed_keeps_on_the_map_and_out_of_taken_squares(field):
    await add(field, "Thug", "E4", count=6)
    assert len(set((await squares(field)).values())) == 8
    await place(field, Thug="B1")
    taken = set((await squares(field)).values())
    assert len(taken) == 8
    assert "" not in taken


async def test_a_player_is_told_that_a_square_is_taken(field):
    await add(field, "Thug", "G5")
    await field.do(field.gm, "turn order", names="Ann")
    refusal = await field.refuse(field.ann, "move", to="G5")
    assert "stop short of G5: nobody ends on top of another" in refusal.text
    assert "to F5" in (await field.click(field.ann, refusal, "Go as far as I can")).text


async def test_a_hidden_npc_takes_no_square_from_a_player(field):
    await add(field, "Lurker", "G5", hidden=True)
    await field.do(field.gm, "turn order", names="Ann")
    assert "to G5" in (await field.do(field.ann, "move", to="G5")).text


async def test_three_squares_are_four_and_a_half_metres(bands):
    await draw(bands, "A1", "A2")
    await place(bands, Ann="E5")
    await bands.do(bands.gm, "turn order", names="Ann")
    assert "moves 4.5 m to H5" in (await bands.do(bands.ann, "move", to="H5")).text


@pytest.mark.parametrize("typed", ["C0", "C4,20", "C4 20 20"])
async def test_a_mistyped_square_is_not_taken_for_a_name(field, typed):
    assert "as a position" in (await field.refuse(field.ann, "move", to=typed)).text


async def test_someone_who_lies_behind_a_wall_is_charged_over_it(field):
    await draw(field, "F1", "F10", "high")
    await add(field, "Thug", "F5")
    await field.do(field.gm, "gm condition", character="Thug", condition="prone")
    await field.do(field.gm, "turn order", names="Ann")
    assert "Ann → Thug" in (await tap(field.ann, turn_card(field), "Strike", "Charge Thug")).public_text
    assert (await squares(field))["Ann"] in ("F4", "F6")


@pytest.mark.parametrize(
    ("at", "words"),
    [
        ("-17.5 12.5", "20 ft west of A3"),
        ("12.5 -7.5 10", "10 ft north of C1, 10 ft up"),
        ("-12.5 -17.5", "25 ft north-west of A1"),
        ("3607.5 2.5", "100 ft east of ZZ1"),
    ],
)
async def test_cards_and_the_board_give_someone_outside_the_squares_from_the_nearest(mastery, at, words):
    await draw(mastery, "F1", "F10")
    await place(mastery, Ann="E5")
    assert f"Bob moves to {words}." in (await mastery.do(mastery.bob, "move", to=at)).text
    added = await mastery.do(mastery.gm, "npc add", name="Rat", position=at)
    assert f"Rat is here, at {words}." in added.text
    await mastery.do(mastery.gm, "npc remove", character="Rat")
    await mastery.do(mastery.gm, "turn order", names="Ann")
    assert "Ann · at E5" in board_text(mastery)
    assert f"Bob · at {words}" in board_text(mastery)
    assert f"marked B) at {words}" in board_text(mastery)
