import pytest

from rules.actions.effects.health import Harm, PassTime, ShakeItOff
from rules.actions.turns.order import NextTurn, SetOrder
from rules.engine.errors import NothingToDo
from rules.rulesets.mastery.retests import Retested
from tests.support.duel import Duel
from tests.support.game import event, events

# Rolls against 30, which is a shock of 50 less 20.
CS, MS, MF, CF = 30, 29, 31, 35


def shocked(state, *, in_rounds=False):
    """In rounds, it is Ann's turn and Foe's is next."""
    game = Duel(foe="shock 50")
    if in_rounds:
        game.do(SetOrder("Ann, Foe"))
    game.impose(state)
    return game


def condition(game):
    foe = game.fighter("Foe")
    return foe.state, foe.course.held


@pytest.mark.parametrize(
    ("roll", "after"),
    [
        (CF, ("incapacitated", "extended shock")),
        (MF, ("incapacitated", "extended shock")),
        (MS, ("stunned", "")),
        (CS, ("", "")),
    ],
)
@pytest.mark.parametrize("in_rounds", [True, False])
def test_the_incapacitated_retest_at_the_end_of_their_next_turn(roll, after, in_rounds):
    game = shocked("incapacitated", in_rounds=in_rounds)
    if in_rounds:
        assert events(game.do(NextTurn()), Retested) == []
        game.refuses(NothingToDo, game.do, ShakeItOff("Foe"))
    game.do(NextTurn() if in_rounds else ShakeItOff("Foe"), shock=roll)
    assert condition(game) == after
    assert "prone" in game.health() or game.fighter("Foe").has("prone")


def test_the_turn_in_which_they_fell_is_not_their_next():
    game = Duel()
    game.do(SetOrder("Foe, Ann"))
    game.impose("incapacitated")
    assert [len(events(game.do(NextTurn()), Retested)) for _ in range(3)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("roll", "after"),
    [
        (CF, ("unconscious", "coma")),
        (MF, ("unconscious", "extended shock")),
        (MS, ("stunned", "")),
        (CS, ("", "")),
    ],
)
def test_the_unconscious_retest_after_ten_minutes(roll, after):
    game = shocked("unconscious")
    game.refuses(NothingToDo, game.do, ShakeItOff("Foe"))
    assert [events(game.do(PassTime(minutes)), Retested) for minutes in (3, 6)] == [[], []]
    game.do(PassTime(1), shock=roll)
    assert condition(game) == after


@pytest.mark.parametrize("before", [0, 2, 7])
@pytest.mark.parametrize(("minutes", "retests"), [(9, 0), (10, 1), (60, 1)])
def test_the_ten_minutes_run_from_the_blow(before, minutes, retests):
    game = Duel(foe="shock 50")
    if before:
        game.do(PassTime(before))
    game.impose("unconscious")
    assert len(events(game.do(PassTime(minutes), shock=MF), Retested)) == retests


@pytest.mark.parametrize("state", ["incapacitated", "unconscious"])
def test_a_failed_retest_holds_until_the_gm_ends_it(state):
    game = shocked(state, in_rounds=True)
    assert event(game.do(PassTime(10), shock=MF), Retested).held == "extended shock"
    game.refuses(NothingToDo, game.do, ShakeItOff("Foe"))
    for action in (NextTurn(), NextTurn(), NextTurn(), PassTime(60)):
        assert events(game.do(action), Retested) == []
    game.impose(state, off=True)
    assert condition(game) == ("", "")


def test_a_further_wound_does_not_bring_someone_out_of_a_failed_retest():
    game = shocked("incapacitated")
    game.do(ShakeItOff("Foe"), shock=MF)
    game.do(Harm("Foe", "10", "blunt", "thorax"), shock=11)
    assert condition(game) == ("incapacitated", "extended shock")


@pytest.mark.parametrize(("roll", "state"), [(49, ""), (50, ""), (51, "stunned"), (55, "stunned")])
def test_the_stunned_need_any_success(roll, state):
    game = shocked("stunned")
    game.do(ShakeItOff("Foe"), shock=roll)
    assert game.health() == ([state] if state else [])


def test_the_stunned_try_once_a_turn():
    game = shocked("stunned", in_rounds=True)
    game.do(ShakeItOff("Foe"), shock=99)
    game.do(NextTurn())
    game.refuses(NothingToDo, game.do, ShakeItOff("Foe"))
    game.do(NextTurn())
    game.do(ShakeItOff("Foe"), shock=1)
    assert game.health() == []
