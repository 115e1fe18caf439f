"""A ruling changes only what it names."""

import pytest

from rules.actions.deeds.placing import TakeCover
from rules.actions.effects.care import Staunch
from rules.actions.effects.conditions import SetCondition
from rules.actions.effects.health import ShakeItOff, Treat
from rules.actions.effects.modifiers import SetModifier
from rules.actions.effects.time import PassTime
from rules.actions.gear.bench import Repair
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.engine.errors import Refusal
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, GM
from tests.support.mastery import CS, MF, MS, advantages, blow, chance_of, hit_on

KILL = hit_on("skull", impact=12, shock=MF)
WOUND = hit_on("calf", impact=2)


def traded(attack=MS, defence=MS):
    """Ann cuts at Foe's thorax, and Foe counterstrikes at her calf."""
    game = Duel(stats="melee 60", kit="Broadsword", foe="melee 60", wears="Club", answers="counterstrike")
    blows = {"zone": [6, 10], "location": [1, 51], "impact": [2, 1]}
    if attack == MF:
        blows = {name: faces[1:] for name, faces in blows.items()}
    return game, game.strike("Foe", dice=hit_on("thorax", attack=attack, defence=defence) | blows)


def test_both_sides_of_a_counterstrike_are_hit():
    game, strike = traded()
    counter = game.log[strike.entry].attacks[1]
    assert (counter.attacker.name, counter.declared.weapon, counter.declared.counters) == ("Foe", "Club", 0)
    assert (game.health(), game.health("Ann")) == (["S2 thorax"], ["M1 left calf"])


def test_a_counterstrike_lands_though_the_attack_kills():
    game = Duel(stats="melee 60", kit="Battleaxe", foe="melee 60", answers="counterstrike", wears="Club")
    game.strike("Foe", dice=KILL | {"impact": 8, "defence": MS})
    assert (game.fighter("Foe").state, len(game.fighter("Ann").stats.wounds)) == ("dead", 1)


def test_a_shooter_within_reach_is_counterstruck():
    game = Duel(foe="melee 60", wears="Club", answers="counterstrike")
    game.fire(5, dice=WOUND | {"attack": MF, "defence": MS})
    assert game.health("Ann") == ["M1 left calf"]


@pytest.mark.parametrize(
    ("ruling", "foe", "ann"),
    [
        ({"outcome": "miss"}, [], ["M1 left calf"]),
        ({"modifier": -55}, [], ["M1 left calf"]),
        ({"level": "marginal failure"}, [], ["M1 left calf"]),
        ({"damage": 1}, ["M1 thorax"], ["M1 left calf"]),
        ({"shot": 2, "outcome": "miss"}, ["S2 thorax"], []),
        ({"shot": 2, "location": "left hand"}, ["S2 thorax"], ["M1 left hand"]),
        ({"target": "Straw Butt"}, [], []),
    ],
)
def test_a_ruling_on_one_blow_of_a_counterstrike_and_the_ways_back(ruling, foe, ann):
    game, strike = traded()
    before = game.health(), game.health("Ann")
    ruled = game.do(Rule(strike.entry, **ruling), shock=CS)
    assert (game.health(), game.health("Ann")) == (foe, ann)
    game.do(UndoEntry(ruled.id))
    assert (game.health(), game.health("Ann")) == before
    game.do(Rule(strike.entry, **ruling), shock=CS)
    game.do(Rule(strike.entry, outcome="dice"))
    assert (game.health(), game.health("Ann")) == before


def test_a_counterstrikes_blow_has_no_roll_to_rule_on():
    game, strike = traded()
    game.refuses(Refusal, game.do, Rule(strike.entry, shot=2, modifier=10))


def test_undoing_a_strike_takes_back_both_blows():
    game, strike = traded()
    game.do(UndoEntry(strike.entry))
    assert (game.health(), game.health("Ann")) == ([], [])


def test_a_players_counterstrike_is_rolled_when_they_choose_it():
    game = Duel(stats="melee 60", kit="Club")
    game.bob("melee 60", "Club")
    strike = game.strike("Bob")
    game.answer("counterstrike", BOB, WOUND | {"attack": MF, "defence": MS})
    assert (game.health("Ann"), game.health("Bob")) == (["M1 left calf"], [])
    game.do(Rule(strike.entry, outcome="hit"), **WOUND)
    assert (game.health("Ann"), game.health("Bob")) == (["M1 left calf"], ["M1 left calf"])


def test_a_ruled_level_stands_for_the_roll():
    game = Duel()
    shot = game.fire(dice={"attack": 75, "misfire": 20})
    game.do(Rule(shot.entry, level="critical success"))
    assert (game.now(shot).outcome, advantages(game.now(shot))) == ("hit", [("Ann", 1)])
    assert not game.fighter("Ann").has("damaged", "Longbow 100")


BLEEDER = hit_on("abdomen", impact=12, shock=MS)
LATER = {
    "a wound cleared": (BLEEDER, Treat("Foe", "clear"), {}),
    "a wound healed a little": (BLEEDER, Treat("Foe", "heal", "1"), {}),
    "a bleed staunched": (BLEEDER, Staunch("Foe", character="Ann"), {"physician": 5}),
    "blood lost": (BLEEDER, PassTime(5), {"shock": 99, "blood_loss": MS}),
    "a shock shaken off": (BLEEDER, ShakeItOff("Foe"), {"shock": 5}),
    "a re-test failed": (BLEEDER, ShakeItOff("Foe"), {"shock": 99}),
    "cover taken": (WOUND, TakeCover("high", "Foe"), {}),
    "a bow mended": ({"attack": 75, "misfire": 20}, Repair(character="Ann"), {"bench": 1}),
}


@pytest.mark.parametrize("name", LATER)
def test_a_ruling_that_changes_nothing_leaves_what_has_happened_since(name):
    dice, action, later_dice = LATER[name]
    game = Duel()
    shot = game.fire(dice=dice)
    game.do(action, **later_dice)
    before = game.rows()
    game.do(Rule(shot.entry, modifier=5))
    assert game.rows() == before


def test_a_waived_shock_is_not_asked_again():
    game = Duel()
    game.bob(answers="ignore")
    shot = game.fire(target="Bob", dice=KILL)
    game.answer("waive", GM)
    game.do(Rule(shot.entry, modifier=5))
    assert (game.questions, game.fighter("Bob").state) == ([], "")


@pytest.mark.parametrize("take_back", [lambda entry: Rule(entry, outcome="miss"), UndoEntry])
def test_of_two_shots_that_each_kill_the_second_still_does(take_back):
    game = Duel()
    first = game.fire(dice=KILL)
    game.fire(dice=KILL)
    game.do(take_back(first.entry))
    assert (game.fighter("Foe").state, len(game.fighter("Foe").stats.wounds)) == ("dead", 1)


@pytest.mark.parametrize("missed", [0, 1])
def test_a_compound_wound_needs_both_its_blows(missed):
    game = Duel()
    shots = [game.fire(dice=WOUND) for _ in range(2)]
    assert game.health() == ["S3 left calf", "S2 left calf"]
    game.do(Rule(shots[missed].entry, outcome="miss"))
    assert game.health() == ["S2 left calf"]


def test_a_ruling_to_another_target_leaves_the_first_ones_cover_behind():
    game = Duel()
    game.npc("Other")
    game.do(SetModifier("hedge", -20, target="Foe"))
    game.do(TakeCover("low", "Foe"))
    shot = game.fire(dice=WOUND)
    assert (chance_of(shot), shot.outcome) == (40, "miss")
    game.do(Rule(shot.entry, target="Other"), defence=99)
    assert (chance_of(game.now(shot)), blow(game.now(shot)).location) == (60, "left calf")


def test_a_miss_ends_a_ruled_location_and_damage():
    game = Duel()
    shot = game.fire(dice=WOUND)
    for ruling in ({"location": "skull", "damage": 25}, {"outcome": "miss"}, {"outcome": "hit"}):
        game.do(Rule(shot.entry, **ruling))
    assert game.health() == ["S2 left calf"]


def test_a_player_who_stumbled_stands_up_without_the_gm():
    game = Duel(stats="melee 60")
    game.strike("Foe", dice={"attack": 75, "attack_stumble": 99})
    game.do(SetCondition("prone", off=True), ANN)
    assert not game.fighter("Ann").has("prone")
