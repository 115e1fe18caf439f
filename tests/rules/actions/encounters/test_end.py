import pytest

from rules.actions.encounters.end import End, Fled
from rules.actions.gear.recover import Recover
from rules.actions.people.npcs import RemoveNpc
from rules.engine.errors import (
    NothingToDo,
)
from rules.model.ammunition import Tally
from tests.support.game import ANN, event
from tests.support.skirmish import HIT, MISS


@pytest.mark.parametrize("fled", [None, "Foe"])
def test_a_weapon_in_a_foe_who_walked_away_is_gone(game, fled):
    game.give("1 Javelin")
    game.fire(10, weapon="Javelin", dice=HIT | {"impact": 1})
    game.do(RemoveNpc("Foe"))
    game.refuses(NothingToDo, game.do, Recover(item="Javelin", character="Ann"))
    assert event(game.do(End(fled=fled)), Fled).who.name == "Foe"
    game.do(Recover(), ANN, shaft=50)
    assert game.tally("Ann", "Javelin") == Tally()


def test_ending_the_encounter_settles_the_question_of_the_field(game):
    game.fire(dice=MISS)
    game.do(Recover(), ANN)
    assert [each.ask for each in game.questions] == ["field"]
    game.do(End())
    assert not game.questions
