import pytest

from rules.actions.deeds.advance import Advance
from rules.actions.effects.conditions import ConditionLifted, ImposeCondition, SetCondition
from rules.actions.effects.modifiers import ModifierSet, SetModifier
from rules.actions.people.removing import RemoveNpc
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.order import NextTurn, SetOrder, TurnBegan
from rules.actions.turns.taking_part import JoinFight, LeaveFight, Surrender
from rules.combat.turns import squad_up, turn_order
from rules.engine import limits
from rules.engine.errors import (
    Forbidden,
    NotAllowed,
    OverLimit,
    Refusal,
)
from rules.model.encounter import Modifier, Timer
from tests.support.game import ANN, event, events


def order(game):
    return [side.name for side in turn_order(game.view())]


def next_turn(game):
    return event(game.do(NextTurn()), TurnBegan).squad.name


def test_the_order_has_characters_who_have_not_acted(game):
    game.do(SetOrder())
    assert sorted(order(game)) == ["Ann", "Bob", "Foe"]


def test_members_of_a_group_can_be_ordered_apart(game):
    game.bandits(2)
    game.do(SetOrder("Gob 1, Ann, Gob 2"))
    assert order(game)[:3] == ["Gob 1", "Ann", "Gob 2"]


def test_removing_a_groups_first_member_gives_it_no_second_turn(game):
    game.bandits(3)
    game.do(SetOrder("Gob, Ann"))
    game.do(RemoveNpc("Gob 1"))
    assert next_turn(game) == "Ann"


def test_the_fallen_are_not_counted(game):
    game.bandits(3)
    game.fell("Gob 1")
    assert "Gob (×2)" in order(game)


@pytest.mark.parametrize(
    ("action", "ended"),
    [
        (SetModifier("smoke", -10, rounds=2), ModifierSet),
        (SetModifier("smoke", -10, shooter="Ann", rounds=2), ModifierSet),
        (SetModifier("smoke", -10, target="Foe", rounds=2), ModifierSet),
        (ImposeCondition("pinned", rounds=2, character="Foe"), ConditionLifted),
    ],
)
def test_rounds_run_out_at_the_same_place_in_the_order(game, action, ended):
    game.do(SetOrder("Ann, Bob, Foe"))
    next_turn(game)
    assert game.do(action).events[0].rounds == 2
    assert [len(events(game.do(NextTurn()), ended)) for _ in range(7)] == [0, 0, 0, 0, 0, 1, 0]
    assert (game.state.every(Modifier), game.state.every(Timer), game.fighter("Foe").conditions) == (
        [],
        [],
        (),
    )


@pytest.mark.parametrize(
    "action", [SetModifier("smoke", -10, rounds=1), ImposeCondition("prone", rounds=1, character="Foe")]
)
def test_setting_it_again_without_rounds_makes_it_last(game, action):
    game.do(action)
    game.do(action.but(rounds=None))
    for _ in range(7):
        next_turn(game)
    assert game.state.every(Modifier) or game.fighter("Foe").has("prone")


@pytest.mark.parametrize("rounds", [0, -1, limits.ROUNDS + 1])
def test_rounds_have_limits(game, rounds):
    game.refuses(OverLimit, game.do, SetModifier("smoke", -10, rounds=rounds))
    game.refuses(OverLimit, game.do, ImposeCondition("prone", rounds=rounds, character="party"))


def test_a_players_own_rounds_do_not_lift_what_the_gm_then_imposes(game):
    game.do(SetCondition("pinned", rounds=1), ANN)
    game.impose("pinned", "Ann")
    for _ in range(7):
        next_turn(game)
    game.refuses(NotAllowed, game.do, SetCondition("pinned", off=True), ANN)


def test_undoing_the_turn_brings_back_what_ran_out(game):
    game.do(SetOrder("Ann, Bob, Foe"))
    game.do(SetModifier("smoke", -10, rounds=1))
    next_turn(game), next_turn(game)
    before = game.rows()
    game.do(UndoEntry(game.do(NextTurn()).id))
    assert game.rows() == before


@pytest.mark.parametrize("state", ["stunned", "unconscious"])
def test_a_state_of_shock_for_some_rounds_ends_too(mastery, state):
    mastery.do(SetOrder("Ann, Bob, Foe"))
    mastery.do(ImposeCondition(state, rounds=1, character="Foe"))
    assert mastery.fighter("Foe").state == state
    for _ in range(3):
        mastery.do(NextTurn(), shock=100)
    assert mastery.fighter("Foe").state == ""


def test_rounds_running_out_do_not_lift_what_a_wound_has_done_since(mastery):
    mastery.do(SetOrder("Ann, Bob, Foe"))
    mastery.do(ImposeCondition("unconscious", rounds=1, character="Foe"))
    mastery.do(mastery.harm("Foe", "9", "skull"), shock=99)
    assert mastery.fighter("Foe").state == "unconscious"
    for _ in range(3):
        next_turn(mastery)
    assert mastery.fighter("Foe").state == "incapacitated"


@pytest.mark.parametrize("removals", [["Gob 1, Gob 2"], ["Gob 1", "Gob 2"], ["Gob 2"]])
def test_nobody_loses_a_turn_when_whoever_is_up_leaves(game, removals):
    game.bandits(2)
    game.do(SetOrder("Gob 1, Gob 2, Ann, Bob, Foe"))
    next_turn(game)
    for names in removals:
        game.do(RemoveNpc(names))
    assert (game.view().turn.round, squad_up(game.view()).name) == (1, "Ann")


@pytest.mark.parametrize("change", [RemoveNpc("Foe"), SetOrder("Ann, Bob, Foe"), SetOrder("Bob, Foe, Ann")])
def test_rounds_run_out_on_the_same_sides_turn_when_the_order_changes(game, change):
    game.do(SetOrder("Foe, Ann, Bob"))
    next_turn(game)
    game.do(SetModifier("smoke", -10, rounds=1))
    game.do(change)
    while game.state.every(Modifier):
        began = event(game.do(NextTurn()), TurnBegan)
    assert (began.round, began.squad.name) == (2, "Ann")


@pytest.mark.parametrize("ending", [NextTurn(), SetModifier("smoke", 0)])
def test_undo_does_not_bring_a_modifier_back_beside_its_successor(game, ending):
    game.do(SetOrder("Ann, Bob, Foe"))
    game.do(SetModifier("smoke", -10, rounds=1))
    next_turn(game), next_turn(game)
    ended = game.do(ending)
    again = game.do(SetModifier("Smoke", -20))
    game.refuses(Refusal, game.do, UndoEntry(ended.id))
    game.do(UndoEntry(ended.id, (again.id,)))
    assert [each.value for each in game.state.every(Modifier)] == [-10]


def test_someone_who_has_surrendered_takes_no_more_turns(game):
    game.do(SetOrder("Ann, Foe, Bob"))
    game.do(Surrender("Foe"))
    assert [next_turn(game) for _ in range(3)] == ["Bob", "Ann", "Bob"]


def test_leaving_a_fight_and_joining_again_lifts_no_condition_and_stops_no_count(game):
    game.do(SetOrder("Bob, Ann, Foe"))
    game.do(ImposeCondition("pinned", rounds=1, character="Ann"))
    game.do(LeaveFight(), ANN)
    game.do(JoinFight(), ANN)
    assert game.fighter("Ann").has("pinned")
    assert [len(events(game.do(NextTurn()), ConditionLifted)) for _ in range(3)] == [0, 0, 1]


def test_leaving_a_fight_gives_back_no_turn_that_was_spent_running(game):
    game.place(Ann=0, Foe=20)
    game.do(SetOrder("Bob, Ann, Foe"))
    game.do(Advance(game.fighter("Ann").id, away_from=game.fighter("Foe").id, run=True), ANN)
    game.do(LeaveFight(), ANN)
    game.refuses(Forbidden, game.fire, None, match="has run")
