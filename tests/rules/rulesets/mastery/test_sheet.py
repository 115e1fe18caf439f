import pytest

from rules.actions.table.testing import SkillTest
from rules.engine.errors import (
    Forbidden,
    Unable,
)
from rules.rulesets.mastery.checks import level_of
from rules.rulesets.mastery.events import (
    Checked,
)
from tests.support.duel import Duel
from tests.support.game import ANN, event
from tests.support.mastery import (
    defence_chance,
)


def chance(game, name):
    return event(game.do(SkillTest(name), ANN), Checked).check.chance


@pytest.mark.parametrize(
    ("stats", "skill", "level"),
    [
        ("", "archery", 10),
        ("perception 15, dexterity 12", "archery", 14),
        ("perception 12, dexterity 15", "archery", 13),
        ("dexterity 15, perception 12", "throwing", 28),
        ("dexterity 12, perception 15", "throwing", 26),
        ("", "sling", 0),
        ("", "legerdemain", 0),
        ("", "fletching", 0),
        ("", "acrobatics", 0),
        ("agility 15, perception 12", "dodge", 28),
        ("dexterity 12, agility 15", "melee", 26),
        ("strength 15, endurance 12", "shock", 42),
        ("will 12, reasoning 15", "initiative", 39),
        ("archery 7", "archery", 7),
    ],
)
def test_a_skill_left_off_the_sheet_is_its_base_times_its_multiple(stats, skill, level):
    game = Duel(stats=stats)
    assert game.fighter("Ann").stat(skill) == level


@pytest.mark.parametrize(
    ("roll", "against", "level", "stunned"),
    [
        (1, 5, 1, 0),
        (5, 5, 2, 1),
        (59, 60, 1, 0),
        (60, 60, 2, 1),
        (61, 60, 0, -1),
        (65, 60, -1, -1),
        (95, 95, 2, 1),
        (96, 95, 0, -1),
        (100, 95, -1, -1),
    ],
)
def test_success_levels(roll, against, level, stunned):
    assert (level_of(roll, against), level_of(roll, against, stunned=True)) == (level, stunned)


@pytest.mark.parametrize(
    ("stats", "kit", "name", "expected"),
    [
        ("", "", "will", 50),
        ("strength 13", "", "strength", 65),
        ("archery 96", "", "archery", 95),
        ("archery 4", "", "archery", 5),
        ("archery 60, fatigue 10, encumbrance 5", "Mail Hauberk, Plate Greaves", "archery", 25),
        ("dodge 60, fatigue 10", "Mail Byrnie", "dodge", 45),
        ("melee 60, fatigue 10", "Mail Byrnie", "melee", 45),
        ("shock 60, fatigue 10, encumbrance 5", "Mail Hauberk", "shock", 50),
        ("throwing 50, legerdemain 39", "", "throwing", 56),
        ("dodge 50, acrobatics 49", "", "dodge", 58),
        ("archery 60", "Mail Cowl", "archery", 55),
        ("archery 60", "Mail Cowl, Plate Great Helm", "archery", 50),
        ("dodge 60", "Plate Great Helm", "dodge", 50),
        ("melee 60", "Plate Great Helm", "melee", 60),
        ("perception 12", "Plate Great Helm", "perception", 50),
        *((f"{name} 60, fatigue 15", "", name, 45) for name in ("initiative", "fletching", "acrobatics")),
        ("will 12, fatigue 15", "Mail Hauberk", "will", 45),
        ("agility 12", "Plate Great Helm", "agility", 60),
    ],
)
def test_effective_mastery_level(stats, kit, name, expected):
    assert chance(Duel(stats=stats, kit=kit), name) == expected


@pytest.mark.parametrize(
    ("wounds", "skill", "expected"),
    [
        (["M1 skull"], "archery", 55),
        (["M1 skull", "M1 thorax"], "archery", 55),
        (["M1 skull", "S2 thorax"], "archery", 50),
        (["M1 left foot"], "archery", 60),
        (["G4 left hand"], "melee", 60),
        (["S2 skull"], "archery", 50),
        (["S3 thorax", "S2 left hand", "S3 neck"], "archery", 50),
        (["G4 left thigh"], "archery", 60),
        (["G4 left hand"], "archery", None),
        (["S2 left hand"], "sling", 50),
        (["G5 left hand"], "dodge", 60),
        (["S2 left foot"], "dodge", 50),
        (["G4 left foot"], "dodge", None),
        (["S2 left foot"], "melee", 50),
        (["S2 left hand"], "acrobatics", 50),
        (["G5 thorax"], "shock", 60),
        (["S2 thorax"], "initiative", 50),
        (["G4 left hand", "G4 left foot"], "initiative", 60),
        (["G5 left hand"], "throwing", 60),
        (["G5 left hand", "S2 right elbow"], "throwing", 50),
        (["G5 left hand", "G4 right elbow"], "throwing", None),
    ],
)
def test_impairment_is_the_worst_wound_that_the_skill_feels(wounds, skill, expected):
    game = Duel(stats=f"{skill} 60")
    game.wound("Ann", *wounds)
    if expected is None:
        game.refuses(Unable, game.do, SkillTest(skill=skill), ANN)
    else:
        assert chance(game, skill) == expected


def test_a_grievous_wound_refuses_the_shot_and_names_itself():
    game = Duel()
    game.wound("Ann", "G4 right shoulder")
    assert game.refuses(Forbidden, game.fire, match="right shoulder").rule == "grievous wound"


@pytest.mark.parametrize(
    ("beast", "wound", "dodge"),
    [
        ("wolf", "left foreleg", 50),
        ("wolf", "tail", 60),
        ("crow", "right wing", 54),
        ("stag", "left quarter", 46),
    ],
)
def test_a_beasts_legs_and_wings_impair_it_and_its_tail_does_not(beast, wound, dodge):
    game = Duel(template=beast, answers="dodge")
    game.wound("Foe", f"S2 {wound}")
    assert defence_chance(game.fire(dice={"attack": 99, "defence": 1})) == dodge
