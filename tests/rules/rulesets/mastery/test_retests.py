import pytest

from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.health import Harm, ShakeItOff
from rules.actions.effects.time import PassTime
from rules.actions.turns.order import NextTurn, SetOrder
from rules.engine.errors import NothingToDo
from rules.rulesets.mastery.retests import Retested
from tests.support.duel import Duel
from tests.support.game import events
from tests.support.mastery import timed_rolls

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
    assert [timed_rolls(game.do(PassTime(minutes)), "shock") for minutes in (3, 6)] == [[], []]
    game.do(PassTime(1), shock=roll)
    assert condition(game) == after


@pytest.mark.parametrize("before", [0, 2, 7])
@pytest.mark.parametrize(("minutes", "retests"), [(9, 0), (10, 1), (60, 1)])
def test_the_ten_minutes_run_from_the_blow(before, minutes, retests):
    game = Duel(foe="shock 50")
    if before:
        game.do(PassTime(before))
    game.impose("unconscious")
    assert len(timed_rolls(game.do(PassTime(minutes), shock=MF), "shock")) == retests


@pytest.mark.parametrize("state", ["incapacitated", "unconscious"])
def test_a_failed_retest_is_not_made_again_and_the_gm_can_end_the_state(state):
    game = shocked(state, in_rounds=True)
    game.do(PassTime(10), shock=MF)
    game.refuses(NothingToDo, game.do, ShakeItOff("Foe"))
    for action in (NextTurn(), NextTurn(), NextTurn(), PassTime(60)):
        game.do(action, shock=CS)
        assert condition(game) == (state, "extended shock")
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


def test_the_stunned_try_at_the_end_of_each_of_their_turns():
    game = shocked("stunned", in_rounds=True)
    game.refuses(NothingToDo, game.do, ShakeItOff("Foe"), match="end of their next turn")
    tries = [events(game.do(NextTurn(), shock=roll), Retested) for roll in (1, 99, 1, 1)]
    assert [[each.now for each in found] for found in tries] == [[], ["stunned"], [], [""]]


def test_being_stunned_in_ones_own_turn_lasts_through_the_next():
    game = Duel()
    game.do(SetOrder("Foe, Ann"))
    game.impose("stunned")
    assert [len(events(game.do(NextTurn()), Retested)) for _ in range(3)] == [0, 0, 1]


def test_a_state_with_rounds_is_not_shaken_off_before_they_run_out():
    game = Duel()
    game.do(SetOrder("Ann, Foe"))
    game.do(ImposeCondition("stunned", rounds=2, character="Foe"))
    states = []
    for _ in range(4):
        game.do(NextTurn(), shock=1)
        states.append(game.fighter("Foe").state)
    assert states == ["stunned", "stunned", "stunned", ""]


def held(state, roll, foe="shock 50"):
    game = Duel(foe=foe)
    game.impose(state)
    game.do(PassTime(10 if state == "unconscious" else 1), shock=roll)
    return game


@pytest.mark.parametrize(
    ("retest", "rolls", "chances", "after"),
    [
        (MF, [11], [50], ""),
        (CF, [10], [40], ""),
        (CF, [11, 11], [40, 50], ""),
        (MF, [91, 95, 95], [50, 40, 20], "dead"),
        (CF, [95, 91, 91], [40, 20, 10], "dead"),
        (CF, [91, 11, 91], [40, 30, 40], "incapacitated"),
    ],
)
def test_extended_shock_is_tested_every_four_hours(retest, rolls, chances, after):
    game = held("incapacitated", retest)
    assert timed_rolls(game.do(PassTime(239)), "extended shock") == []
    made = timed_rolls(game.do(PassTime(481), extended_shock=rolls), "extended shock")
    assert [(each.minute, each.chance) for each in made] == list(zip((1, 241, 481), chances, strict=False))
    assert game.fighter("Foe").state == after


def test_extended_shock_is_tested_less_fatigue():
    game = held("incapacitated", MF)
    game.do(ImposeCondition(fatigue=35, character="Foe"))
    # Four rests have taken 20 of it off by then.
    assert [each.chance for each in timed_rolls(game.do(PassTime(hours=4)), "extended shock")] == [35]


@pytest.mark.parametrize(("rolls", "after"), [([10, 11], ""), ([95, 91], "dead"), ([91, 11], "unconscious")])
def test_a_coma_with_no_wound_starts_at_3_and_is_tested_every_d10_days(rolls, after):
    game = held("unconscious", CF)
    made = timed_rolls(game.do(PassTime(days=10), coma_days=[3, 7, 10], coma=rolls), "coma")
    assert [each.minute // (24 * 60) for each in made] == [3, 10]
    assert (made[0].chance, game.fighter("Foe").state) == (30, after)


def test_a_comas_rate_is_12_less_the_locations_shock_value_and_the_wounds_level():
    game = Duel(foe="shock 50")
    game.do(Harm("Foe", "15", "blunt", "skull"), shock=MS)
    game.do(PassTime(10), shock=CF)
    made = timed_rolls(game.do(PassTime(days=1), coma_days=1), "coma")
    assert [each.chance for each in made] == [10 * (12 - 5 - 4)]
