"""A game that no shared file names can be played through the same actions."""

from pathlib import Path

import pytest

import rules
from rules.actions.people.characters import EditCharacter
from rules.combat.visibility import GM as GM_VIEW
from rules.combat.visibility import Viewer
from rules.engine.errors import OverLimit
from rules.model.attack import Outcome
from rules.model.combatant import PRONE
from tests.support.d20 import D20_GAME, DOUBLE, KNOCK_DOWN, Against
from tests.support.game import ANN, Playthrough


@pytest.fixture
def game():
    game = Playthrough(D20_GAME, player_rolls="on")
    game.character("Ann", "ranger")
    game.npc("Goblin", template="goblin", stats="hit points 20")
    return game


@pytest.mark.parametrize(("face", "outcome"), [(13, Outcome.MISS), (14, Outcome.HIT)])
def test_a_negative_strength_counts_against_armour_class(game, face, outcome):
    assert game.strike("Goblin", dice={"attack": face}).outcome is outcome


def test_a_negative_stat_can_be_typed(game):
    game.do(EditCharacter("dexterity -2"), ANN)
    assert game.fighter("Ann").stat("dexterity") == -2


@pytest.mark.parametrize(("choice", "left", "prone"), [(DOUBLE, 6, False), (KNOCK_DOWN, 13, True)])
def test_a_hand_entered_20_asks_the_games_own_question(game, choice, left, prone):
    assert game.shoot("Goblin", distance="30", roll=20).result.waiting == "critical"
    game.answer(choice, ANN, dice={"impact": 4})
    assert (game.fighter("Goblin").hit_points, game.fighter("Goblin").has(PRONE)) == (left, prone)


def test_a_hand_entered_roll_is_held_to_the_games_die(game):
    game.refuses(OverLimit, game.shoot, "Goblin", distance="30", roll=21)


def test_only_the_gm_sees_an_npcs_armour_class(game):
    shot = game.shoot("Goblin", distance="30")
    assert [each.armour_class for each in GM_VIEW.attack(shot).events if isinstance(each, Against)] == [13]
    assert not any(isinstance(each, Against) for each in Viewer.public(game.state).attack(shot).events)


def test_no_shared_file_names_it():
    for path in Path(rules.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert not any(word in source for word in ("D20", "armour_class", "hit_points")), path
