"""Harm that no attack made, and what a wound does to the wounds and the body that it meets."""

import pytest

from rules.actions.effects.health import Harm, Treat
from rules.actions.encounters.end import End
from rules.actions.table.testing import SkillTest
from rules.combat.questions import Applied
from rules.engine.errors import MustAnswer, NotAllowed, Refusal, Unknown
from rules.rulesets.mastery.events import Checked, Shocked, WoundCompounded
from rules.rulesets.mastery.mishaps import Fumbled, Mishap, Stumbled
from tests.support.duel import Duel
from tests.support.game import ANN, BOB, event, events
from tests.support.mastery import CF, CS, MF, MS, blow, hit_on, impact_of, protection_of, shock_of


def harm(game, impact, location="thorax", aspect="blunt", who="Foe", **dice):
    return game.do(Harm(who, str(impact), aspect, location), **{"shock": CS} | dice).attacks[0]


@pytest.mark.parametrize(
    ("aspect", "impact", "protection", "health"),
    [
        ("blunt", 2, 2, []),
        ("blunt", 7, 2, ["S2 abdomen"]),
        ("fire", 7, 3, ["M1 abdomen"]),
        ("piercing", 11, 7, []),
        ("edged", 18, 8, ["S3 abdomen (bleeding)"]),
    ],
)
def test_harm_meets_armour_as_a_shot_does(aspect, impact, protection, health):
    game = Duel(foe="shock 50", wears="Mail Hauberk", answers="dodge")
    assert protection_of(harm(game, impact, "abdomen", aspect)) == protection
    assert game.health() == health


def test_harm_may_be_dice_and_falls_by_weight():
    fall = Duel().do(Harm("Foe", "2d6+1", "blunt"), **hit_on("calf", impact=[2, 5])).attacks[0]
    assert (impact_of(fall), blow(fall).location, "attack d100" in fall.dice) == (8, "left calf", False)


def test_harm_brings_mishaps_and_shock():
    game = Duel(foe="shock 50")
    assert event(harm(game, 5, "left calf", wound_stumble=MF), Stumbled).failed
    assert shock_of(harm(game, 10, shock=MF)) == "incapacitated"


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        (Refusal, Harm("Foe", "5")),
        (Refusal, Harm("Foe", "-5", "blunt")),
        (Refusal, Harm("Foe", "lots", "blunt")),
        (Unknown, Harm("Foe", "5", "acid")),
        (Unknown, Harm("Foe", "5", "blunt", "tail")),
    ],
)
def test_faulty_harm_is_refused(kind, action):
    game = Duel()
    game.refuses(kind, game.do, action)
    game.refuses(NotAllowed, game.do, action, ANN)


@pytest.mark.parametrize(
    ("before", "impact", "after"),
    [
        (["M1 thorax"], 1, [1, 2]),
        (["S2 thorax"], 1, [1, 2]),
        (["S2 thorax"], 5, [2, 3]),
        (["M1 thorax", "S2 thorax"], 5, [1, 2, 2]),
        (["M1 thorax", "S2 thorax"], 10, [1, 3, 3]),
        (["G5 thorax"], 20, [5, 5]),
        (["M1 abdomen"], 10, [1, 3]),
    ],
)
def test_a_wound_as_bad_as_all_those_there_raises_the_worst(before, impact, after):
    game = Duel()
    game.wound("Foe", *before)
    levels = [int(each[1]) for each in before]
    fall = harm(game, impact)
    assert sorted(each.level for each in game.fighter("Foe").stats.wounds) == after
    assert len(events(fall, WoundCompounded)) == sum(after) - sum(levels) - blow(fall).injury


@pytest.mark.parametrize(
    ("wears", "covered", "bare"),
    [
        ("Plate Halfhelm", ["skull", "nose", "left cheek", "mouth", "jaw"], ["left eye", "neck"]),
        ("Gambeson Coat", ["neck"], ["jaw"]),
        ("Quilted Coat", ["thorax"], ["neck"]),
    ],
)
def test_what_an_article_covers(wears, covered, bare):
    game = Duel(wears=wears)
    assert [at for at in covered + bare if protection_of(harm(game, 1, at))] == covered


@pytest.mark.parametrize("impact", [5, 15])
def test_the_prone_neither_fall_nor_keep_their_feet(impact):
    game = Duel()
    game.impose("prone")
    assert events(harm(game, impact, "left calf"), Mishap) == []


def test_a_weapon_is_dropped_only_once():
    game = Duel(foe="dodge 50, shock 50", wears="Club", answers="dodge")
    dice = hit_on("hand", defence=80, defence_fumble=99, impact=12)
    assert [len(events(game.fire(dice=dice), Fumbled)) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("roll", "how"), [(MS, "withstood"), (MF, "too_slight"), (CF, "taken")])
def test_only_a_passed_test_withstands_the_shock(roll, how):
    assert event(harm(Duel(foe="shock 50"), 1, shock=roll), Shocked).how == how


def test_waiting_shocks_are_told_as_they_add_up():
    game = Duel()
    game.bob("shock 50")
    states = [shock_of(harm(game, 10, who="Bob", shock=roll)) for roll in (MS, MS, MF)]
    assert states == ["stunned", "incapacitated", "unconscious"]
    assert game.health("Bob")[0] == "shock to take: unconscious"


def test_nobody_acts_while_a_shock_waits_and_the_end_applies_it():
    game = Duel()
    game.bob("shock 50", "Sling")
    harm(game, 20, "skull", who="Bob", shock=MS)
    assert game.health("Bob")[0] == "shock to take: dead"
    for attack in (game.fire, game.strike):
        assert game.refuses(MustAnswer, attack, target="Foe", by=BOB).question == game.questions[0].id
    assert event(game.do(End()), Applied).state == game.fighter("Bob").state == "dead"


@pytest.mark.parametrize(
    ("action", "health"),
    [
        (Treat("Foe", "clear", location="left foot"), ["S3 thorax"]),
        (Treat("Foe", "clear"), []),
        (Treat("Foe", "heal", "S2"), ["S2 left foot", "M1 thorax"]),
        (Treat("Foe", "heal", "1", "left foot"), ["S3 thorax", "M1 left foot"]),
    ],
)
def test_the_gm_heals_only_what_is_named(action, health):
    game = Duel()
    game.wound("Foe", "S3 thorax", "S2 left foot")
    game.do(action)
    assert game.health() == health


@pytest.mark.parametrize(
    ("skill", "passed"), [("archery", False), ("initiative", False), ("shock", True), ("strength", True)]
)
def test_the_stunned_are_a_level_worse_at_any_skill_that_wounds_impair(skill, passed):
    game = Duel()
    game.impose("stunned", "Ann")
    assert event(game.do(SkillTest(skill), ANN, test=MS), Checked).check.passed is passed


def test_a_wound_that_compounds_to_grievous_drops_the_weapon_outright():
    game = Duel(wears="Club")
    for dropped in (False, True):
        game.do(Harm("Foe", "12", "blunt", "right forearm"), shock=5, wound_fumble=5)
        assert game.fighter("Foe").has("dropped", "Club") == dropped


@pytest.mark.parametrize(
    ("older", "health"),
    [
        ("S3 left thigh", ["stunned", "G4 left thigh", "S3 left thigh (bleeding)"]),
        ("S3 left calf", ["S3 left calf", "S3 left thigh"]),
    ],
)
def test_a_wound_that_compounds_to_grievous_bleeds_and_shocks_as_one(older, health):
    game = Duel()
    game.wound("Foe", older)
    harm(game, 12, "left thigh", "piercing", shock=MS)
    assert game.health() == health
