import pytest

from rules.actions.encounters.end import End, EndByForm
from rules.actions.encounters.fled import Fled
from rules.actions.gear.recover import Recover
from rules.actions.people.removing import RemoveNpc
from rules.engine.errors import (
    NothingToDo,
    Stale,
)
from rules.model.ammunition import Tally
from tests.support.game import ANN, event, events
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


def stick(game):
    game.give("1 Javelin")
    game.fire(10, weapon="Javelin", dice=HIT | {"impact": 1})


@pytest.mark.parametrize(
    ("condition", "end", "comes_back"),
    [
        (None, End(), 0),
        (None, End(fled="all"), 0),
        (None, End(fled="Foe"), 0),
        (None, End(fled="none"), 1),
        (None, End(keep="Foe"), 1),
        (None, EndByForm(End()), 1),
        (None, EndByForm(End(), fled="Foe"), 0),
        (None, EndByForm(End(), "lost", ground="hard"), 0),
        ("surrendered", End(), 1),
    ],
)
def test_a_foe_who_still_stands_has_fled_unless_the_gm_says_otherwise(game, condition, end, comes_back):
    stick(game)
    if condition:
        game.surrender("Foe")
    game.do(end)
    game.do(Recover(), ANN)
    assert game.tally("Ann", "Javelin") == Tally(comes_back)


def test_only_those_who_stand_with_shafts_in_them_are_in_doubt(game):
    game.bandits()
    stick(game)
    assert [each.name for each in End().in_doubt(game.view())] == ["Foe"]
    assert End(lost=True).in_doubt(game.view()) == []
    game.fell("Foe")
    assert End().in_doubt(game.view()) == []


def test_a_prisoner_who_was_let_go_between_fights_is_not_said_to_have_fled(game):
    stick(game)
    game.do(End(keep="Foe"))
    game.do(RemoveNpc("Foe"))
    assert not events(game.do(End()), Fled)


def test_a_button_ends_only_the_fight_that_it_was_made_for(game):
    end = End(encounter=game.state.encounter_of(game.view().scene))
    game.do(end)
    game.refuses(Stale, game.do, end)
