import pytest

from rules.actions.encounters.end import End
from rules.actions.gear.recover import Recover
from rules.engine.errors import (
    NoAmmunition,
    NothingToDo,
)
from rules.model.ammunition import Tally
from tests.support.bands import left
from tests.support.duel import Duel
from tests.support.game import ANN

HIT, MISS = 50, 98


def spend(game, rolls, weapon):
    for roll in rolls:
        if game.state.items[weapon].magazine and not game.fighter("Ann").loaded(weapon):
            game.ready(weapon=weapon)
        game.fire(10, dice={"attack": roll}, weapon=weapon)


def kit_for(weapon, item, count):
    return f"{count} {item}" if weapon == item else f"{weapon}, {count} {item}"


@pytest.mark.parametrize(
    ("weapon", "item", "spent", "found"),
    [
        ("Shortbow", "Arrow", 1, 0),
        ("Shortbow", "Arrow", 4, 2),
        ("Shortbow", "Arrow", 5, 2),
        ("Crossbow", "Bolt", 3, 1),
        ("Dart", "Dart", 5, 2),
        ("Javelin", "Javelin", 3, 3),
        ("Hand Axe", "Hand Axe", 1, 1),
    ],
)
def test_half_the_shafts_and_all_other_thrown_weapons_come_back_once(weapon, item, spent, found):
    game = Duel("bands", kit=kit_for(weapon, item, spent))
    spend(game, [HIT] + [MISS] * (spent - 1), weapon=weapon)
    game.gather()
    assert game.tally("Ann", item) == Tally(found, 0, 0, 0)
    game.refuses(NothingToDo, game.do, Recover(), ANN)


@pytest.mark.parametrize(
    ("weapon", "item"),
    [
        ("Pistol", "Pistol Round"),
        ("Shotgun", "Shell"),
        ("Rifle", "Rifle Round"),
        ("Shortbow", "Barbed Arrow"),
        ("Shortbow", "Poisoned Arrow"),
        ("Shortbow", "Fire Arrow"),
    ],
)
def test_bullets_and_consumable_ammunition_never_come_back(weapon, item):
    game = Duel("bands", kit=kit_for(weapon, item, 4))
    spend(game, [MISS] * 4, weapon=weapon)
    game.do(End())
    game.refuses(NothingToDo, game.do, Recover(), ANN)
    assert game.tally("Ann", item) == Tally(0, 0, 0, 0)


def test_an_entry_may_say_that_it_does_come_back():
    game = Duel("bands", kit="Shortbow, 4 Barbed Arrow")
    game.brew("Barbed Arrow", recovery="half")
    spend(game, [MISS] * 4, weapon="Shortbow")
    game.gather()
    assert game.tally("Ann", "Barbed Arrow").serviceable == 2


def test_the_half_is_taken_of_each_kind():
    game = Duel("bands", kit="Shortbow, 3 Arrow, 3 Dart")
    spend(game, [MISS] * 3, weapon="Shortbow")
    spend(game, [MISS] * 3, weapon="Dart")
    game.gather()
    assert [game.tally("Ann", item).serviceable for item in ("Arrow", "Dart")] == [1, 1]


@pytest.mark.parametrize(
    ("end", "reachable"),
    [
        ({}, 8),
        ({"hazards": "deep water"}, 3),
        ({"hazards": "fire"}, 3),
        ({"hazards": "unreachable ground"}, 3),
        ({"fled": "Foe"}, 5),
        ({"fled": "Foe", "hazards": "fire"}, 0),
        ({"lost": True}, 0),
    ],
)
@pytest.mark.parametrize(("weapon", "item"), [("Shortbow", "Arrow"), ("Spear", "Spear")])
def test_what_cannot_be_reached_is_taken_out_first(weapon, item, end, reachable):
    game = Duel("bands", kit=kit_for(weapon, item, 8))
    spend(game, [HIT] * 3 + [MISS] * 5, weapon=weapon)
    game.gather(**end)
    assert game.tally("Ann", item) == Tally(reachable if item == "Spear" else reachable // 2, 0, 0, 0)


def test_recovery_waits_for_the_encounter_to_end():
    game = Duel("bands", kit="Shortbow, 4 Arrow")
    spend(game, [MISS] * 4, weapon="Shortbow")
    game.do(Recover(), ANN)
    assert game.tally("Ann", "Arrow") == Tally(0, 0, 0, 4)
    game.answer("field held")
    assert game.tally("Ann", "Arrow") == Tally(2, 0, 0, 0)


def test_sling_stones_are_counted_only_when_scarce():
    assert left(Duel("bands", kit="Sling").fire()) is None
    game = Duel("bands", kit="Sling, 1 Sling Stone", scarce_stones="on")
    assert left(game.fire(dice={"attack": MISS})) == 0
    game.refuses(NoAmmunition, game.fire)
