"""Saving an encounter in one channel, and starting it in another."""

import pytest

from cogs.cards.library import saved_encounter_card
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.effects.modifiers import SetModifier
from rules.actions.encounters.adventure import ImportAdventure, adventure_of
from rules.actions.encounters.end import End
from rules.actions.encounters.save import DeleteEncounter, SaveEncounter
from rules.actions.encounters.start import AlreadyHere, StartEncounter, UnderWay
from rules.actions.gear.quiver import Restock
from rules.actions.people.npcs import AddNpc
from rules.actions.rulings.undo import UndoEntry
from rules.actions.table.campaign import ChangeSetting
from rules.actions.turns.order import NextTurn, SetOrder, TurnBegan
from rules.combat import roster
from rules.combat.membership import BusyElsewhere
from rules.combat.turns import squads_up, turn_order
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import NotAllowed, NothingToDo
from rules.engine.stored import encode
from rules.model.encounter import Modifier, Point, Timer
from rules.model.library import saved_encounter
from tests.support.game import ANN, BOB, GM, Playthrough, event, events

STUDY = GM._replace(channel=11)


def prepared(ruleset="mastery"):
    game = Playthrough(ruleset)
    game.character("Ann")
    game.character("Bob", by=BOB)
    for action in (
        AddNpc("Bandit", "bandit", count=3, position="120"),
        AddNpc("Sniper", "crossbowman", hidden=True, position="90 40"),
        MoveTo("10 5", character="Ann"),
        MoveTo("150", character="Bandit 2"),
        TakeCover("low", "Bandit 1"),
        TakeCover("high", "Ann"),
        ImposeCondition("prone", character="Sniper"),
        SetModifier("fog", -10, rounds=3),
        SetModifier("rooftop", 5, shooter="Sniper"),
        SetModifier("glare", -5, target="Ann"),
        SaveEncounter("The ambush"),
    ):
        game.do(action, STUDY)
    return game


def stand(game, by):
    view = game.view(by)
    fighters = {
        each.name: (each.who.group, each.who.hidden, each.position, each.cover, each.has("prone"))
        for each in roster.present(view)
    }
    modifiers = {(each.name, each.value, each.on, on) for each, on in Viewer.private(view).modifiers(view)}
    return fighters, modifiers


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
def test_one_command_sets_it_up_as_planned_and_begins_the_turns(ruleset):
    game = prepared(ruleset)
    started = game.do(StartEncounter("ambush"))

    (planned, modifiers), (fighters, now) = stand(game, STUDY), stand(game, GM)
    bob = fighters.pop("Bob")
    assert (fighters, now) == (planned, modifiers)
    assert 0 < bob[2].distance_to(Point(10, 5)) <= game.state.settings.rank_spacing
    assert event(started, TurnBegan).round == 1
    assert [timer.round for timer in game.state.rows(Timer, started.scene)] == [4]
    public = encode(Viewer.private(game.view(ANN)).entry(started))
    assert b"Bandit 3" in public
    assert not any(secret in public for secret in (b"Sniper", b"ambush", b"rooftop"))


def test_it_can_be_undone_and_started_again():
    game = prepared()
    before = game.rows()
    game.do(UndoEntry(game.do(StartEncounter("ambush")).id))
    assert game.rows() == before

    game.do(StartEncounter("ambush"))
    first = stand(game, GM)
    (step,) = game.refuses(UnderWay, game.do, StartEncounter("ambush")).steps
    for action in step.actions:
        game.do(action)
    assert stand(game, GM) == first


def test_whoever_was_kept_takes_their_own_place():
    game = prepared()
    game.do(StartEncounter("ambush"))
    sniper = game.fighter("Sniper").id
    game.do(MoveTo("500", character="Sniper"))
    game.do(End(keep="Sniper"))
    again = game.do(StartEncounter("ambush"))
    assert [each.who.id for each in events(again, AlreadyHere)] == [sniper]
    assert game.fighter("Sniper").position == Point(90, 40)


def test_starting_it_where_it_was_saved_doubles_nothing():
    game = prepared()
    game.do(StartEncounter("ambush"), STUDY)
    view = game.view(STUDY)
    assert (len(roster.npcs(view).exact), len(view.rows(Modifier, view.scene))) == (4, 3)


@pytest.mark.parametrize(("party", "front"), [(None, Point()), ("30 -5", Point(30, -5))])
def test_a_party_that_did_not_exist_yet_is_placed(party, front):
    game = Playthrough()
    game.do(AddNpc("Bandit", position="120"), STUDY)
    game.do(SaveEncounter("Road", party), STUDY)
    game.character("Ann")
    game.character("Bob", by=BOB)
    game.do(StartEncounter("Road"))
    assert game.fighter("Ann").position == front
    assert game.fighter("Bob").position not in (None, front)


def test_with_nobody_to_take_a_turn_it_still_starts():
    game = Playthrough()
    game.do(AddNpc("Lurker", hidden=True), STUDY)
    game.do(SaveEncounter("Lair"), STUDY)
    assert not events(game.do(StartEncounter("Lair")), TurnBegan)
    assert game.fighter("Lurker").position is None


def test_preparing_leaves_no_trace_for_a_player():
    game = prepared()
    game.do(UndoEntry(game.do(MoveTo("0", character="party"), STUDY).id), STUDY)
    game.do(StartEncounter("ambush"), STUDY)
    assert [each.name for each in roster.party(game.view())] == ["Ann", "Bob"]
    game.do(End(), STUDY)
    game.do(DeleteEncounter("ambush"), STUDY)
    viewer = Viewer.private(game.view(ANN))
    assert [entry.kind for entry in game.log.values() if viewer.entry(entry)] == ["setup", *["character"] * 2]


def test_what_touches_the_players_is_in_their_log_wherever_it_was_done():
    game = prepared()
    for action in (Restock("add", "Standard Arrow", 3, character="Ann"), ChangeSetting("open_npcs", "on")):
        entry = game.do(action, STUDY)
        assert Viewer.private(game.view(ANN)).entry(entry)


def test_states_and_labels_are_saved_with_their_rounds():
    game = Playthrough()
    for name, condition, rounds in (
        ("Sleeper", "unconscious", None),
        ("Dazed", "stunned", 2),
        ("Sot", "drunk", 3),
    ):
        game.do(AddNpc(name), STUDY)
        game.do(ImposeCondition(condition, rounds=rounds, character=name), STUDY)
    game.do(SaveEncounter("Inn"), STUDY)
    game.do(StartEncounter("Inn"))
    assert [game.fighter(name).state for name in ("Sleeper", "Dazed")] == ["unconscious", "stunned"]
    assert game.fighter("Sot").has("drunk")
    view = game.view()
    lines = "\n".join(saved_encounter_card(view, saved_encounter(view, "Inn"), None).lines)
    assert ("stunned for 2 rounds" in lines, "drunk for 3 rounds" in lines) == (True, True)


def test_part_of_a_round_is_saved_as_a_round_as_status_counts_it():
    game = Playthrough()
    game.character()
    game.npc("Sot")
    game.do(SetOrder("Ann, Sot"))
    game.do(NextTurn())
    game.do(ImposeCondition("drunk", rounds=3, character="Sot"))
    game.do(NextTurn())
    game.do(SaveEncounter("Inn"))
    assert saved_encounter(game.view(), "Inn").plan.members[0].rounds == {"drunk": 3}


def test_no_more_rounds_are_saved_than_can_be_read_back():
    game = Playthrough()
    game.character()
    game.npc("Sot")
    game.do(SetOrder("Ann, Sot"))
    game.do(NextTurn())
    game.do(ImposeCondition("drunk", rounds=limits.ROUNDS, character="Sot"))
    game.do(SetOrder("Sot, Ann"))
    game.do(SaveEncounter("Inn"))
    assert saved_encounter(game.view(), "Inn").plan.members[0].rounds == {"drunk": limits.ROUNDS}


def test_refusals():
    game = prepared()
    game.refuses(NothingToDo, game.do, SaveEncounter("Empty"))
    for action in (SaveEncounter("Mine"), StartEncounter("ambush"), DeleteEncounter("ambush")):
        game.refuses(NotAllowed, game.do, action, ANN)


@pytest.mark.parametrize("names", ["Bandit, Bob", "Bandit 2, Bob, Bandit", "Bob, Ann"])
def test_an_order_that_the_gm_set_is_saved(names):
    game = prepared()
    game.do(SetOrder(names), STUDY)
    planned = [side.name for side in turn_order(game.view(STUDY))]
    game.do(SaveEncounter("The ambush"), STUDY)
    started = game.do(StartEncounter("ambush"))
    assert [side.name for side in turn_order(game.view())] == planned
    assert event(started, TurnBegan).squad.name == planned[0]


@pytest.mark.parametrize("handed_on", [False, True])
def test_a_modifier_on_a_character_who_was_not_placed_is_saved(handed_on):
    game = Playthrough()
    game.character("Ann")
    game.do(AddNpc("Bandit", position="120"), STUDY)
    game.do(SetModifier("glare", -5, target="Ann"), STUDY)
    game.do(SaveEncounter("Road"), STUDY)
    if handed_on:
        game.do(ImportAdventure(adventure_of(game.view())))
    game.do(StartEncounter("Road"))
    assert stand(game, GM)[1] == {("glare", -5, "target", "Ann")}
    assert game.fighter("Ann").position == Point()


def test_the_gm_is_told_who_was_not_placed():
    game = prepared()
    game.do(MoveTo("0"), BOB._replace(channel=12))
    assert event(game.do(StartEncounter("ambush")), BusyElsewhere).who.name == "Bob"


def test_a_turn_where_the_gm_prepares_waits_on_no_player():
    game = prepared()
    started = game.do(StartEncounter("ambush"), STUDY)
    assert started.scene in squads_up(game.view(STUDY))
    assert not squads_up(game.view(ANN))


@pytest.mark.parametrize("state", ["stunned", "incapacitated"])
def test_preparing_leaves_a_paused_fight_as_it_was(state):
    game = prepared()
    game.do(End(), STUDY)
    game.do(StartEncounter("ambush"))
    game.do(ImposeCondition(state, character="Ann"))
    for action in (MoveTo("0", character="party"), *[NextTurn()] * 4, End()):
        entry = game.do(action, STUDY)
        assert not Viewer.private(game.view(ANN)).entry(entry)
    assert game.fighter("Ann").state == state
