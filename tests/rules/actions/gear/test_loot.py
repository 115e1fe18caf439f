import pytest

from rules.actions.encounters.end import End, LootLapsed, LootLeft
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.actions.gear.loot import FightStillOn, Loot, LootedGear
from rules.actions.people.npcs import EditNpc
from rules.actions.people.removing import RemoveNpc
from rules.actions.people.sheets import Equip
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.order import NextTurn
from rules.combat import equipment, field
from rules.engine.errors import (
    NothingToDo,
    OverLimit,
    Refusal,
    Unable,
)
from rules.model.ammunition import Tally
from tests.support.game import ANN, BOB, event
from tests.support.skirmish import HIT, MISS


def spoils(game):
    """The ammunition."""
    found = field.spoils(game.view()).items()
    return {item: tally.total for item, tally in found if item not in gear_left(game)}


def gear_left(game):
    view = game.view()
    return {
        item: tally.total for item, tally in field.spoils(view).items() if equipment.is_carried(view, item)
    }


def test_the_fallen_leave_a_dozen_and_it_is_taken_once(game):
    game.do(Equip(game.bow), BOB)
    game.bandits(3)
    game.fell("Gob 1, Gob 2")
    game.refuses(NothingToDo, game.do, Loot(), BOB)
    assert event(game.do(End()), LootLeft).items[game.arrow] == Tally(24)
    game.do(Loot(game.arrow, 4), ANN)
    game.refuses(OverLimit, game.do, Loot(count=21), BOB)
    game.do(Loot(), BOB)
    game.refuses(NothingToDo, game.do, Loot(), ANN)
    assert [game.tally(name, game.arrow) for name in ("Ann", "Bob")] == [Tally(204), Tally(20)]


@pytest.mark.parametrize(("gear", "carried"), [(None, 8), ("7 {}", 3)])
@pytest.mark.parametrize("down", [True, False])
def test_what_an_npc_loosed_is_found_by_the_usual_rules(game, gear, carried, down):
    game.bandits(gear=gear and gear.format(game.arrow))
    for _ in range(4):
        game.fire_as("Gob", "Foe")
    if down:
        game.fell("Gob")
    game.do(End(), shaft=[1] * 4)
    found = 4 if game.ruleset == "mastery" else 2
    assert spoils(game) == {game.arrow: found + (carried if down else 0)}


@pytest.mark.parametrize("thrown", [0, 1])
def test_an_uncounted_thrower_leaves_one_weapon(game, thrown):
    game.npc("Gob", gear="Javelin")
    for _ in range(thrown):
        game.fire_as("Gob", "Foe")
    game.fell("Gob")
    game.do(End(), shaft=1)
    assert spoils(game) == {"Javelin": 1}


@pytest.mark.parametrize("end", [End(lost=True), End(fled="Gob")])
def test_a_lost_field_and_those_carried_off_leave_nothing(game, end):
    game.bandits()
    game.fell("Gob")
    game.do(end)
    assert spoils(game) == {}


@pytest.mark.parametrize("keep", [None, "all"])
def test_loot_lasts_until_the_next_encounter_ends_and_a_body_gives_it_once(game, keep):
    game.bandits()
    game.fell("Gob")
    game.do(End(keep=keep))
    game.fire(target="Bob", dice=MISS)
    assert spoils(game) == {game.arrow: 12}
    assert event(game.do(End()), LootLapsed).items[game.arrow] == Tally(12)
    assert spoils(game) == {}


def test_a_body_that_was_cleared_away_can_still_be_looted(game):
    game.bandits()
    game.fell("Gob")
    game.do(RemoveNpc("Gob"))
    game.refuses(FightStillOn, game.do, Loot(), ANN)
    game.do(End())
    assert spoils(game) == {game.arrow: 12}


def test_loot_is_for_the_able_in_that_channel_and_can_be_undone(game):
    game.bandits()
    game.fell("Gob, Bob")
    game.do(End())
    game.refuses(Unable, game.do, Loot(), BOB)
    game.refuses(NothingToDo, game.do, Loot(), ANN._replace(channel=11))
    before = game.rows()
    game.do(UndoEntry(game.do(Loot(), ANN).id), ANN)
    assert game.rows() == before


@pytest.mark.parametrize(("count", "shares", "left"), [(None, [4, 3], {}), (3, [3, 3], {"Javelin": 1})])
def test_a_party_shares_the_loot(game, count, shares, left):
    game.npc("Gob", gear="7 Javelin")
    game.fell("Gob")
    game.do(End())
    game.refuses(OverLimit, game.do, Loot("Javelin", 4, character="party"))
    game.do(Loot("Javelin", count, character="party"))
    assert ([game.tally(name, "Javelin").total for name in ("Ann", "Bob")], spoils(game)) == (shares, left)


def test_each_takes_the_ammunition_for_their_own_weapons(game):
    game.do(Equip(game.crossbow), BOB)
    game.bandits()
    game.npc("Guard", gear=f"{game.crossbow}, 5 {game.bolt}")
    game.fell("Gob, Guard")
    game.do(End())
    game.do(Loot(), BOB)
    assert (spoils(game), game.tally("Bob", game.bolt).total) == ({game.arrow: 12}, 5)
    refusal = game.refuses(NothingToDo, game.do, Loot(), BOB)
    steps = {step.label: step.actions for step in refusal.steps}
    assert f"Take {game.crossbow}" not in steps
    game.do(*steps[f"Take 12 × {game.arrow}"], BOB)
    assert game.tally("Bob", game.arrow).total == 12


def test_a_weapon_is_taken_once_and_an_undo_puts_it_back(game):
    game.bandits()
    game.fell("Gob")
    game.do(End())
    before = game.rows()
    taken = game.do(Loot("Club"), BOB)
    assert "Club" in game.fighter("Bob").sheet.gear
    assert "Club" not in gear_left(game)
    game.do(UndoEntry(taken.id), BOB)
    assert game.rows() == before


def test_armour_that_is_taken_off_for_loot_is_left_in_its_place(mastery):
    game = mastery
    game.do(Brew((ItemRow({"name": "Quilted Tunic"}),), like="Leather Tunic"))
    game.do(Equip("Quilted Tunic"), BOB)
    game.bandits()
    game.fell("Gob")
    game.do(End())
    assert event(game.do(Loot("Leather Tunic"), BOB), LootedGear).left == "Quilted Tunic"
    assert gear_left(game) == {"Club": 1, "Longbow 75": 1, "Quilted Tunic": 1}


def test_a_beast_leaves_no_teeth(game):
    game.npc("Wolf", template="wolf")
    game.fell("Wolf")
    game.do(End())
    assert not field.spoils(game.view())


def test_a_prisoner_is_disarmed_once_and_stays_a_prisoner(game):
    game.bandits()
    game.surrender("Gob")
    game.do(End(keep="Gob"))
    assert (spoils(game), gear_left(game)["Club"]) == ({game.arrow: 12}, 1)
    assert (game.fighter("Gob").out, game.fighter("Gob").sheet.gear) == ("surrendered", (game.arrow,))


def test_players_do_not_loot_while_the_turns_run(game):
    game.bandits()
    game.fell("Gob")
    game.do(End(keep="Foe"))
    game.do(NextTurn())
    game.refuses(FightStillOn, game.do, Loot(), ANN)


@pytest.mark.parametrize("revealed", [False, True])
def test_shafts_loosed_in_secret_are_no_loot(game, revealed):
    game.bandits(hidden=True)
    game.npc("Lurker", hidden=True)
    game.do(EditNpc("Lurker", defence="ignore"))
    game.fire_as("Gob", "Lurker", dice=HIT | {"attack": 11, "impact": 1})
    if revealed:
        game.do(EditNpc("Gob", hidden=False))
    else:
        game.fire_as("Gob", "Lurker")
    game.do(End(fled="none", bulk=game.ruleset == "mastery"))
    assert not field.spoils(game.view())


def test_a_count_of_gear_is_refused_with_the_reason(game):
    game.bandits(2)
    game.fell("Gob 1, Gob 2")
    game.do(End())
    item = next(iter(gear_left(game)))
    with pytest.raises(Refusal, match=f"Nobody carries more than one {item}"):
        game.do(Loot(item, 2), BOB)
