import pytest

from rules.actions.encounters.end import End, LootLeft
from rules.actions.gear.recover import Loot, Recover
from rules.actions.people.npcs import RemoveNpc
from rules.actions.rulings.undo import UndoEntry
from rules.combat import field
from rules.combat.events import PassedOver
from rules.engine.errors import (
    NothingToDo,
    OverLimit,
    Unable,
)
from rules.model.ammunition import Tally
from tests.support.game import ANN, BOB, event
from tests.support.skirmish import MISS


def spoils(game):
    return {item: tally.total for item, tally in field.spoils(game.view()).items()}


def test_the_fallen_leave_a_dozen_and_it_is_taken_once(game):
    game.bandits(3)
    game.fell("Gob 1, Gob 2")
    game.refuses(NothingToDo, game.do, Loot(), BOB)
    assert event(game.do(End()), LootLeft).items == {game.arrow: Tally(24)}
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


@pytest.mark.parametrize("keep", [False, True])
def test_loot_lasts_until_the_next_encounter_ends_and_a_body_gives_it_once(game, keep):
    game.bandits()
    game.fell("Gob")
    game.do(End(keep=keep))
    game.fire(target="Bob", dice=MISS)
    assert spoils(game) == {game.arrow: 12}
    game.do(End())
    assert spoils(game) == {}


def test_a_body_that_was_cleared_away_can_still_be_looted(game):
    game.bandits()
    game.fell("Gob")
    game.do(RemoveNpc("Gob"))
    game.refuses(NothingToDo, game.do, Loot(), ANN)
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
    game.refuses(OverLimit, game.do, Loot(count=4, character="party"))
    game.do(Loot(count=count, character="party"))
    assert ([game.tally(name, "Javelin").total for name in ("Ann", "Bob")], spoils(game)) == (shares, left)


def test_a_group_picks_its_weapons_up(game):
    game.npc("Gob", gear="1 Javelin", count=3)
    game.fire_as("Gob 1, Gob 2", "Foe")
    entry = game.do(Recover(item="Javelin", character="Gob"))
    assert [game.tally(f"Gob {n}", "Javelin").on_field for n in (1, 2)] == [0, 0]
    assert event(entry, PassedOver).who.name == "Gob 3"


def test_one_button_serves_all_of_a_players_characters(game):
    game.character("Wat")
    for name in ("Ann", "Wat"):
        game.fire_as(name, "Foe")
    game.do(End())
    game.do(Recover(all_mine=True), ANN)
    assert [game.tally(name, game.arrow).on_field for name in ("Ann", "Wat")] == [0, 0]
