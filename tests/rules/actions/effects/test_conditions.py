import pytest

from rules.actions.effects.conditions import ConditionSet, ImposeCondition, SetCondition, imposed_on
from rules.actions.effects.health import Harm, Treat
from rules.actions.effects.time import PassTime
from rules.actions.encounters.end import End
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.order import NextTurn, SetOrder
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit, Refusal, Unable, Unknown
from rules.model.parts import affliction
from tests.support.game import ANN, event
from tests.support.states import branch


def test_whoever_stumbled_can_stand_up(game):
    if game.ruleset == "bands":
        game.fire(dice={"attack": 88})
        game.answer("lose footing")
    else:
        game.do(game.harm("Ann", "17", location="left thigh"), shock=5)
        game.do(Treat("Ann", "heal"))
    assert game.fighter("Ann").has("prone")
    game.do(SetCondition("prone", off=True), ANN)
    assert not game.fighter("Ann").has("prone")


def conditions(game, name="Ann"):
    return [each.name for each in game.fighter(name).conditions]


def pass_rounds(game, rounds):
    end = game.view().turn.round + rounds
    while game.view().turn.round < end:
        game.do(NextTurn(), shock=[99] * 9)


def test_a_player_may_rise_from_a_gms_knock_down_unless_pinned(game):
    game.impose("prone", "Ann")
    game.impose("pinned", "Ann")
    game.refuses(Unable, game.do, SetCondition("prone", off=True), ANN, match="pinned")
    game.impose("pinned", "Ann", off=True)
    game.do(SetCondition("prone", off=True), ANN)
    assert conditions(game) == []


def test_a_milder_state_on_a_group_leaves_those_who_are_worse(mastery):
    mastery.bandits(3)
    mastery.impose("dead", "Gob 1")
    mastery.impose("unconscious", "Gob 2")
    mastery.do(SetOrder("Ann, Gob"))
    mastery.do(ImposeCondition("stunned", rounds=1, character="Gob"))
    states = [[mastery.fighter(f"Gob {n}").state for n in (1, 2, 3)]]
    pass_rounds(mastery, 2)
    states.append([mastery.fighter(f"Gob {n}").state for n in (1, 2, 3)])
    assert states == [["dead", "unconscious", "stunned"], ["dead", "unconscious", ""]]


def test_bringing_someone_back_is_off_and_says_so(mastery):
    mastery.impose("dead")
    mastery.refuses(NothingToDo, mastery.impose, "stunned", match="To bring them back, lift that with off")
    entry = mastery.do(ImposeCondition("dead", off=True, character="Foe"))
    assert entry.events[0].text(mastery.state.wording) == "Foe is brought back, and is no longer dead."


def test_a_worse_state_for_some_rounds_gives_way_to_the_one_before(mastery):
    mastery.do(SetOrder("Ann, Foe"))
    mastery.impose("stunned")
    mastery.do(ImposeCondition("unconscious", rounds=1, character="Foe"))
    pass_rounds(mastery, 1)
    assert mastery.fighter("Foe").state == "stunned"


def test_a_state_for_some_rounds_ends_with_the_encounter(mastery):
    mastery.do(ImposeCondition("unconscious", rounds=9, character="Ann"))
    mastery.do(End())
    assert mastery.fighter("Ann").state == ""


@pytest.mark.parametrize("name", ["prone", "cursed"])
def test_rounds_do_not_end_what_had_no_end(game, name):
    game.impose(name, "Ann")
    game.refuses(NothingToDo, game.do, ImposeCondition(name, rounds=1, character="Ann"), match="with no end")


def test_fewer_rounds_do_not_cut_short_more(game):
    game.do(ImposeCondition("prone", rounds=5, character="Ann"))
    game.refuses(
        NothingToDo, game.do, ImposeCondition("prone", rounds=1, character="Ann"), match="for longer"
    )


@pytest.mark.parametrize("label", ["poisoned", "On Fire", "deaf", "aware", "blinded", "@everyone"])
def test_any_other_condition_is_kept_as_a_label_that_outlasts_the_fight(game, label):
    entry = game.do(SetCondition(label), ANN)
    assert "no effect" in entry.events[0].text(game.state.wording)
    game.do(End())
    assert conditions(game) == [label]
    game.do(SetCondition(label.upper(), off=True), ANN)
    assert conditions(game) == []


def test_a_label_runs_out_with_its_rounds_or_as_time_passes(game):
    game.do(SetOrder("Ann, Foe"))
    for label, rounds in (("dazzled", 1), ("blessed", 10), ("hasted", 20)):
        game.do(SetCondition(label, rounds=rounds), ANN)
    pass_rounds(game, 1)
    assert conditions(game) == ["blessed", "hasted"]
    game.do(PassTime(1))
    assert conditions(game) == ["hasted"]


@pytest.mark.parametrize("name", ["sprinting", "threatened", "distracted"])
def test_mastery_takes_the_conditions_of_bands_as_labels_for_one_fight(mastery, name):
    assert event(mastery.do(SetCondition(name), ANN), ConditionSet).is_label
    mastery.do(End())
    assert conditions(mastery) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("prnoe", "prone"),
        ("pined", "pinned"),
        ("stuned", "stunned"),
        ("unconcious", "unconscious"),
        ("daed", "dead"),
    ],
)
def test_a_misspelling_is_refused_with_both_ways_on(mastery, typed, meant):
    refusal = mastery.refuses(Unknown, mastery.do, SetCondition(typed), ANN, match=f"Did you mean {meant}")
    for step, name in zip(refusal.steps, (meant, typed), strict=True):
        trial = branch(mastery)
        trial.do(step.actions[0], ANN)
        assert affliction(trial.fighter("Ann"), name).is_suffered


def test_labels_have_their_limits(game):
    game.refuses(Refusal, game.do, SetCondition("shield slung"), ANN, match="weapons and shields")
    game.refuses(OverLimit, game.do, SetCondition("x" * 65), ANN)
    for number in range(limits.LABELS):
        game.do(SetCondition(f"mark {number:02}"), ANN)
    game.refuses(OverLimit, game.do, SetCondition("one more"), ANN)


def test_what_was_set_by_hand_can_be_imposed_again_and_what_a_blow_brought_cannot(mastery):
    for name in ("prone", "cursed", "unconscious"):
        mastery.impose(name)
    mastery.npc("Other")
    mastery.do(Harm("Other", "17", "blunt", "left thigh"), shock=100)
    assert [imposed_on(mastery.fighter(name)) for name in ("Foe", "Other")] == [
        ["prone", "cursed", "unconscious"],
        [],
    ]


def test_a_player_cannot_lift_prone_from_someone_whose_leg_will_not_bear_them(mastery):
    mastery.do(SetCondition("prone"), ANN)
    mastery.do(Treat("Ann", "add", "G4", "left calf"))
    mastery.refuses(Unable, mastery.do, SetCondition("prone", off=True), ANN, match="grievous")
    mastery.do(ImposeCondition("prone", off=True, character="Ann"))
    assert not mastery.fighter("Ann").has("prone")


@pytest.mark.parametrize(
    ("state", "rounds", "waiting"), [("dead", None, 0), ("stunned", None, 1), ("dead", 1, 1)]
)
def test_nobody_is_asked_for_a_shock_that_their_state_makes_idle(mastery, state, rounds, waiting):
    mastery.do(Harm("Ann", "14", "blunt", "skull"), shock=74)
    imposed = mastery.do(ImposeCondition(state, rounds=rounds, character="Ann"))
    assert len(mastery.questions) == waiting
    mastery.do(UndoEntry(imposed.id))
    assert len(mastery.questions) == 1
