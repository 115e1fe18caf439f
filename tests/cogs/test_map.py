"""/map, and fighting on what it lays out, through the real commands."""

import pytest

from rules.engine import limits
from rules.model.encounter import Position
from rules.model.ground import ground_of
from tests.support.battle_maps import picture
from tests.support.on_a_map import TOMB, add, draw, load, place
from tests.support.turns import game_of, tap, turn_card


@pytest.fixture
async def tomb(either):
    await load(either, roofed=True)
    await place(either, Ann="E3")
    await add(either, "Wight", "I3")
    return either


@pytest.fixture
async def siege(mastery):
    """Ann is up on a 20 ft wall, and Bob is on the ground behind it."""
    await load(mastery, ("field.png", picture((400, 100))), squares=40)
    await draw(mastery, "AE1", "AE10", "20 with a parapet")
    await place(mastery, Ann="AE5 20", Bob="AH5")
    await add(mastery, "Raider", "C5", gear="Longbow 100")
    return mastery


async def test_a_map_is_previewed_privately_and_changes_nothing_until_applied(either):
    before = await either.stored()
    preview = await either.do(either.gm, "map load", file=TOMB)
    assert preview.private
    assert preview.messages[0].attachments
    assert "10 × 5 squares" in preview.text
    assert "2 walls and 1 door" in preview.text
    assert "Players will see the whole picture" in preview.text
    assert await either.stored() == before

    await either.click(either.gm, preview, "Apply")
    shown = await either.do(either.ann, "map show")
    assert "A1 to J5" in shown.text
    assert shown.messages[0].attachments


@pytest.mark.parametrize(
    ("command", "options"), [("load", {"file": TOMB}), ("clear", {}), ("wall", {"start": "A1", "end": "A2"})]
)
async def test_only_a_gm_changes_the_map(mastery, command, options):
    assert "GM" in (await mastery.refuse(mastery.ann, f"map {command}", **options)).text


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("map load", {"file": TOMB, "square_size": "0"}, "A square must be"),
        ("map load", {"file": ("map.png", picture())}, "squares"),
        ("map wall", {"start": "C2", "end": "C2"}, "two different ends"),
        ("map wall", {"start": "C2", "end": "Z2"}, "off the map"),
        ("map wall", {"start": "C2 20", "end": "C3"}, "height option"),
        ("map wall", {"start": "C2", "end": "C3", "height": "tall"}, "palisade"),
        ("map wall", {"start": "C2", "end": "C3", "height": "5000"}, "at most"),
        ("map wall", {"start": "C2", "end": "C3", "height": "remove"}, "No wall runs"),
        ("npc add", {"name": "Rat", "position": "K1"}, "A1 to J5"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(mastery, command, options, cause):
    await load(mastery)
    assert cause in (await mastery.refuse(mastery.gm, command, **options)).text


async def test_no_wall_is_drawn_past_the_limit(mastery, monkeypatch):
    await load(mastery)
    monkeypatch.setattr(limits, "WALLS", 3)
    assert "limit" in (await mastery.refuse(mastery.gm, "map wall", start="B1", end="B2")).text


async def test_a_shot_through_a_shut_door_is_refused_and_made_once_it_is_open(tomb):
    refusal = await tomb.refuse(tomb.ann, "shoot", target="Wight")
    assert "no line of fire" in refusal.text
    assert refusal.buttons == ["Ask the GM"]
    assert "no line of fire" in (await tomb.run(tomb.ann, "odds", target="Wight")).text

    await draw(tomb, "F3", "F4", "open door")
    await tomb.do(tomb.ann, "shoot", target="Wight")


async def test_no_blow_goes_through_a_shut_door(tomb):
    await place(tomb, Ann="4.8sq 2.5sq", Wight="5.2sq 2.5sq")
    assert "no line of fire" in (await tomb.refuse(tomb.ann, "strike", target="Wight")).text


async def test_no_volley_passes_under_a_roof(mastery):
    await load(mastery, roofed=True)
    await place(mastery, Ann="A1")
    assert "roof" in (await mastery.refuse(mastery.ann, "volley", target="I3")).text


async def test_loading_and_clearing_are_undone(tomb):
    await tomb.do(tomb.gm, "map clear")
    await tomb.refuse(tomb.ann, "map show")
    await tomb.do(tomb.ann, "odds", target="Wight")
    await tomb.do(tomb.gm, "undo")
    await tomb.restart()
    await tomb.refuse(tomb.ann, "shoot", target="Wight")


async def test_a_wall_is_removed_in_part(tomb):
    await place(tomb, Ann="E1", Bob="E2", Wight="I1")
    await add(tomb, "Rat", "I2")
    await draw(tomb, "F1", "F2", "remove")
    await tomb.do(tomb.ann, "shoot", target="Wight")
    assert "no line of fire" in (await tomb.refuse(tomb.bob, "shoot", target="Rat")).text


async def test_walls_need_no_map(either):
    await place(either, Ann="A3")
    await add(either, "Wight", "K3")
    assert "runs from K1 to K6" in (await draw(either, "K1", "K6", "high")).public_text
    assert "high cover: wall" in (await either.do(either.ann, "odds", target="Wight")).text
    assert "high cover: wall" in (await either.do(either.ann, "shoot", target="Wight")).public_text
    assert "K3" in (await either.do(either.ann, "status")).text


async def test_the_hidden_are_on_the_gms_copy_alone(tomb):
    await add(tomb, "Lurker", "J1", hidden=True)
    assert "Lurker" in (await tomb.do(tomb.gm, "map show")).text
    assert "Lurker" not in (await tomb.do(tomb.ann, "map show")).text
    reply = await draw(tomb, "J1", "K2")
    assert "in a wall: Lurker" in reply.text
    assert "Lurker" not in reply.public_text


async def test_a_prepared_map_is_unseen_until_its_encounter_starts_and_goes_when_it_ends(mastery):
    t, backstage = mastery, await mastery.thread("backstage")
    logged = len(await t.log(t.ann))
    await load(t, channel=backstage)
    await t.do(t.gm, "map wall", start="B1", end="B2", channel=backstage)
    await t.do(t.gm, "npc add", name="Wight", template="bandit", position="I3", channel=backstage)
    assert "party" in (await t.refuse(t.gm, "encounter save", name="Tomb", channel=backstage)).text
    await t.do(t.gm, "encounter save", name="Tomb", party="C3", channel=backstage)
    assert len(await t.log(t.ann)) == logged
    await t.refuse(t.ann, "map show")

    assert "I3" in (await t.do(t.gm, "encounter show", name="Tomb")).text
    await t.do(t.gm, "encounter start", name="Tomb")
    assert "no line of fire" in (await t.run(t.ann, "odds", target="Wight")).text
    await t.do(t.gm, "gm end", fled="Wight")
    await t.refuse(t.ann, "map show")


async def test_a_map_travels_in_an_adventure(tomb):
    await tomb.do(tomb.gm, "encounter save", name="Tomb")
    adventure = await (await tomb.do(tomb.gm, "encounter export")).file()
    ruleset = "bands" if b'"bands"' in adventure else "mastery"
    tomb.channel = tomb.guild.create_text_channel("another")
    await tomb.set_up(ruleset)
    preview = await tomb.do(tomb.gm, "encounter import", file=("adventure.json", adventure))
    await tomb.click(tomb.gm, preview, "Apply")
    await tomb.do(tomb.gm, "encounter start", name="Tomb")
    assert (await tomb.do(tomb.ann, "map show")).messages[0].attachments
    assert "no line of fire" in (await tomb.run(tomb.ann, "odds", target="Wight")).text


async def test_archers_on_a_wall_have_cover_and_shoot_out_freely(siege):
    assert "AE5, 20 ft up" in (await siege.do(siege.ann, "status")).text
    assert "cover" not in (await siege.do(siege.ann, "shoot", target="Raider")).text
    odds = await siege.do(siege.gm, "odds", character="Raider", target="Ann", weapon="Longbow 100")
    assert "low cover: wall" in odds.text


async def test_a_volley_comes_down_behind_the_wall(siege):
    refusal = await siege.refuse(siege.gm, "shoot", character="Raider", target="Bob", weapon="Longbow 100")
    siege.dice.load(attack=[11, 11])
    assert "volley" in (await siege.click(siege.gm, refusal, "Volley over it")).public_text
    assert "the ground at AH6" in (await siege.do(siege.gm, "volley", character="Raider", target="AH6")).text


async def test_a_raider_at_the_foot_of_the_wall_cannot_strike(siege):
    await place(siege, Raider="AD5")
    assert "20.7 ft away" in (await siege.refuse(siege.gm, "strike", character="Raider", target="Ann")).text


async def test_a_raider_climbs_up_beside_an_archer_and_strikes(siege):
    await place(siege, Raider="AD5", Bob="AN5")
    await siege.do(siege.gm, "turn order", names="Raider, Ann, Bob")
    siege.dice.load(test=5)
    climbed = await tap(siege.gm, turn_card(siege), "Move", "Climb")
    assert "up to Ann" in climbed.public_text
    for _ in range(3):
        await siege.do(siege.gm, "turn next")
    await siege.do(siege.gm, "strike", character="Raider", target="Ann")


async def test_a_climb_is_counted_as_a_turn_and_told_as_one(siege):
    await add(siege, "Gob", "V5", count=2)
    await siege.do(siege.gm, "turn order", names="Gob, Ann, Bob")
    menu = await tap(siege.gm, turn_card(siege), "Attack", "Strike instead")
    assert "Ann · 49.3 ft · a blow in 3 turns" in menu.text
    await place(siege, Gob="AD4")
    siege.dice.load(test=[98, 98])
    menu = await tap(siege.gm, turn_card(siege), "Attack", "Strike instead")
    failed = await tap(siege.gm, menu.messages[0], "Climb 20 ft at Ann")
    assert "Gob 1–2 try to climb, and get no higher." in failed.public_text


async def test_no_climb_follows_a_move(siege):
    await place(siege, Bob="AH7")
    await siege.do(siege.gm, "turn order", names="Bob")
    await siege.do(siege.bob, "move", to="AE7")
    assert "climb" in (await siege.refuse(siege.bob, "move", to="AE7 20")).text


async def test_a_group_that_opens_a_door_and_attacks_in_two_ways_is_told_in_order(mastery):
    await load(mastery, roofed=True)
    await place(mastery, Ann="E3", Bob="A1")
    await mastery.do(mastery.gm, "npc add", name="Gob", template="thug", count=2, position="F3")
    await place(mastery, **{"Gob 2": "J1"})
    await mastery.do(mastery.gm, "turn order", names="Gob, Ann")
    told = (await tap(mastery.gm, turn_card(mastery), "Let them act")).public_text
    assert "2 attacks, waiting for a defence" in told
    assert "Gob 1 opens a door.\nGob 1 strikes at Ann.\nGob 2 shoots at Ann." in told


async def test_a_button_that_leaves_the_wall_says_so(siege):
    await siege.do(siege.gm, "turn order", names="Ann")
    towards, _, away = (await tap(siege.ann, turn_card(siege), "Move")).buttons[:3]
    assert towards.startswith("Climb down and move")
    assert away.startswith("Move")


async def test_a_door_is_opened_with_a_tap(tomb):
    await tomb.do(tomb.gm, "turn order", names="Ann, Wight")
    assert "opens a door" in (await tap(tomb.ann, turn_card(tomb), "Open")).public_text
    await tomb.do(tomb.ann, "shoot", target="Wight")


async def test_a_group_is_placed_on_its_own_side_of_the_walls(tomb):
    await add(tomb, "Rat", "E1", count=14)
    game = await game_of(tomb)
    places = [each.at for each in game.every(Position) if game.combatant(each.who, each.scene).group]
    ground = ground_of(game, game.scene_of(tomb.channel.id))
    assert len(set(places)) == 14
    assert all(ground.way(ground.read("A1"), at) for at in places)


async def test_the_target_menu_names_the_cover_and_offers_a_volley_over_the_wall(siege):
    await siege.do(siege.gm, "turn order", names="Raider, Ann, Bob")
    menu = await tap(siege.gm, turn_card(siege), "Attack")
    assert "low cover: wall" in menu.text
    assert "volley" in (await tap(siege.gm, menu.messages[0], "Volley at Bob")).public_text
