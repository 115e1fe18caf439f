import pytest

from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade
from rules.actions.people.npcs import EditNpc
from rules.actions.turns.order import NextTurn
from rules.combat.events import SecondAction
from rules.engine.errors import (
    Forbidden,
    NoAmmunition,
    NotAllowed,
    NothingToDo,
    NotInTheseRules,
    OverLimit,
    Refusal,
    TooClose,
    Unable,
    Unknown,
    Unready,
)
from rules.model.ammunition import Tally
from rules.model.terms import Term
from tests.support.bands import chance, scored
from tests.support.duel import Duel
from tests.support.game import ANN, GM, events

MISS = 98


def gunfight(kit="Pistol, 20 Pistol Round", **options):
    game = Duel("bands", kit=kit, **options)
    game.npc("Thug", count=4)
    game.ready()
    return game


@pytest.mark.parametrize(
    ("kit", "distance", "band", "modifier"),
    [
        (None, 0.5, "close", 0),
        (None, 1, "close", 0),
        (None, 1.1, "close", 20),
        (None, 2, "close", 20),
        (None, 8, "close", 20),
        (None, 8.1, "short", 10),
        (None, 9, "short", 10),
        (None, 15, "short", 10),
        (None, 16, "medium", 0),
        (None, 30, "medium", 0),
        (None, 31, "long", -10),
        (None, 60, "long", -10),
        (None, 61, "extreme", -20),
        (None, 90, "extreme", -20),
        (None, 90.1, None, None),
        (None, 91, None, None),
        ("Sling", 7, "close", 20),
        ("Sling", 8, "short", 10),
        ("Sling", 13, "short", 10),
        ("Sling", 14, "medium", 0),
    ],
)
def test_range_bands(kit, distance, band, modifier):
    game = Duel("bands", kit=kit)
    if band is None:
        assert game.refuses(Forbidden, game.fire, distance).rule == "out of range"
    else:
        shot = game.fire(distance)
        assert (shot.declared.band, chance(shot)) == (band, 60 + modifier)


def test_close_quarters_is_on_top_of_the_band():
    assert Duel("bands").fire(1).terms == (
        Term("Ranged", 60),
        Term("close range", 20),
        Term("close quarters", -20),
    )


def test_only_a_gm_allows_a_shot_past_extreme_range():
    game = Duel("bands")
    game.refuses(NotAllowed, game.fire, 91, allow=True)
    assert chance(game.fire(91, by=GM, character="Ann", allow=True)) == 40


def test_a_target_must_be_visible():
    game = Duel("bands")
    game.do(EditNpc(character="Foe", hidden=True))
    game.refuses(Unknown, game.fire)


@pytest.mark.parametrize(
    ("weapon", "strength", "range_"),
    [
        ("Throwing Knife", 15, 15),
        ("Dart", 20, 20),
        ("Javelin", 15, 15),
        ("Knife", 15, 10),
        ("Hand Axe", 15, 10),
        ("Spear", 20, 15),
        ("Heavy Rock", 15, 5),
    ],
)
def test_thrown_range_comes_from_strength_and_tests_athletics(weapon, strength, range_):
    game = Duel("bands", f"strength {strength}, athletics 50, ranged 90", f"3 {weapon}")
    assert [chance(game.fire(at, dice={"attack": MISS})) for at in (range_, range_ + 1, 3 * range_)] == [
        50,
        40,
        30,
    ]
    game.give(f"1 {weapon}")
    assert game.refuses(Forbidden, game.fire, 3 * range_ + 1).rule == "out of range"


def test_a_gm_may_give_an_awkward_thing_its_range():
    game = Duel("bands", kit="2 Heavy Rock")
    game.brew("Heavy Rock", range=3)
    assert [game.fire(at, dice={"attack": MISS}).declared.band for at in (3, 4)] == ["medium", "long"]


@pytest.mark.parametrize(("weapon", "weakest"), [("Heavy Rock", 11), ("Spear", 6)])
def test_below_one_metre_of_range_it_cannot_be_thrown(weapon, weakest):
    assert Duel("bands", f"strength {weakest}", f"1 {weapon}").fire(2).declared.band == "long"
    game = Duel("bands", f"strength {weakest - 1}", f"1 {weapon}")
    assert game.refuses(Forbidden, game.fire, 2).rule == "too heavy"


def test_within_one_metre_a_thrown_weapon_is_a_melee_weapon():
    game = Duel("bands", kit="1 Knife")
    game.refuses(TooClose, game.fire, 1)
    assert chance(game.fire(1.5)) == 70


@pytest.mark.parametrize(("spent", "bonus"), [([1], 5), ([2], 10), ([3], 15), ([1, 1, 1], 15), ([2, 1], 15)])
def test_aim_adds_five_an_ap_to_the_next_attack_only(spent, bonus):
    game = Duel("bands")
    for ap in spent:
        game.do(TakeAim(ap=ap), ANN)
        game.do(NextTurn())
        game.do(NextTurn())
    game.refuses(Forbidden, game.fire, 91)
    assert [chance(game.fire(dice={"attack": MISS})) for _ in range(2)] == [60 + bonus, 60]


def test_an_aim_holds_three_ap_and_can_be_stopped():
    game = Duel("bands")
    game.refuses(OverLimit, game.do, TakeAim(ap=4), ANN)
    game.do(TakeAim(ap=2), ANN)
    game.refuses(NothingToDo, game.do, TakeAim(ap=2), ANN)
    game.do(TakeAim(stop=True), ANN)
    assert chance(game.fire()) == 60


def test_aiming_and_attacking_in_one_turn_draws_no_remark():
    game = Duel("bands")
    game.do(NextTurn())
    game.do(TakeAim(ap=1), ANN)
    assert [
        [each.round for each in events(game.fire(dice={"attack": MISS}), SecondAction)] for _ in range(2)
    ] == [[], [1]]


@pytest.mark.parametrize("condition", ["sprinting", "threatened", "distracted"])
def test_what_forbids_aiming_and_ends_a_held_aim(condition):
    game = Duel("bands")
    game.do(TakeAim(ap=2), ANN)
    game.impose(condition, "Ann")
    game.refuses(Unable, game.do, TakeAim(ap=1), ANN, match=condition)
    assert chance(game.fire()) == 60


@pytest.mark.parametrize("options", [{"at": "head"}, {"lob": True}])
def test_what_belongs_to_the_other_game_is_refused(options):
    game = Duel("bands")
    game.refuses(NotInTheseRules, game.fire, **options)


def test_a_magazine_is_loaded_from_the_quiver():
    game = Duel("bands", kit="Shotgun, 3 Shell")
    for loaded in (2, 1):
        game.refuses(Unready, game.fire)
        game.ready()
        assert game.tally("Ann", "Shell").loaded == loaded
        for _ in range(loaded):
            game.fire(dice={"attack": MISS})
    game.refuses(NoAmmunition, game.fire)


def test_multi_target_fire_gives_each_target_a_distance_a_roll_and_a_round():
    game = gunfight()
    first = game.fire(4, also="Thug 1 at 15, Thug 2 at 30", dice={"attack": [MISS, 97, 96]})
    assert [
        (shot.victim.name, chance(shot), scored(shot).roll) for shot in game.log[first.entry].attacks
    ] == [
        ("Foe", 60, MISS),
        ("Thug 1", 40, 97),
        ("Thug 2", 30, 96),
    ]
    assert game.tally("Ann", "Pistol Round") == Tally(12, 5, 0, 0)


@pytest.mark.parametrize(
    ("kit", "also", "cause"),
    [
        ("Pistol, 20 Pistol Round", "Thug 1, Thug 2, Thug 3, Thug 4", "4 targets at most"),
        ("Pistol, 20 Pistol Round", "Thug 1, Foe", "distinct"),
        ("Pistol, 2 Pistol Round", "Thug 1, Thug 2", "only 2"),
        ("Shotgun, 20 Shell", "Thug 1, Thug 2", "does not hold 3"),
        ("Shortbow, 20 Arrow", "Thug 1", "does not hold 2"),
    ],
)
def test_the_limits_of_multi_target_fire(kit, also, cause):
    game = gunfight(kit)
    game.refuses(Refusal, game.fire, 10, also=also, match=cause)


def test_aim_and_multi_target_fire_never_combine():
    game = gunfight()
    game.do(TakeAim(ap=3), ANN)
    (step,) = game.refuses(Refusal, game.fire, 10, also="Thug 1, Thug 2, Thug 3").steps
    assert step.label == "Drop aim and fire"
    assert [chance(shot) for shot in game.do(step.actions[0], ANN).attacks] == [30] * 4


@pytest.mark.parametrize(("defense", "penalty"), [(9, None), (49, -20), (50, -25)])
def test_evasion_is_borrowed_and_marked_as_a_house_rule(defense, penalty):
    game = Duel("bands", foe=f"defense {defense}")
    game.do(Evade(character="Foe"))
    assert {term.name: term.value for term in game.fire().terms}.get("evading (house rule)") == penalty


def test_evasion_can_be_turned_off():
    game = Duel("bands", evasion="off")
    game.refuses(NotInTheseRules, game.do, Evade(character="Foe"))
