import pytest

from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.shoot import Shoot
from rules.actions.gear.quiver import Give, Restock
from rules.actions.people.characters import CreateCharacter
from rules.actions.people.npcs import AddNpc
from rules.actions.people.removing import RemoveNpc
from rules.actions.people.sheets import Equip
from rules.actions.rulings.undo import UndoEntry
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import (
    Forbidden,
    OverLimit,
    Refusal,
)
from rules.model.ammunition import Tally
from tests.support.game import ANN, BOB
from tests.support.skirmish import HIT, MISS


def test_undo_cannot_take_an_encounter_past_its_limit(mastery):
    mastery.npc("Orc", count=150)
    removal = mastery.do(RemoveNpc("Orc"))
    mastery.npc("Elf", count=100)
    mastery.refuses(OverLimit, mastery.do, UndoEntry(removal.id))


def test_undo_cannot_take_a_quiver_past_its_limit(game):
    game.do(Restock("set", game.arrow, 9999), ANN)
    emptied = game.do(Restock("set", game.arrow, 0), ANN)
    game.do(Restock("set", game.arrow, 9999), ANN)
    game.refuses(OverLimit, game.do, UndoEntry(emptied.id), ANN)


def test_undoing_an_equip_strands_no_bolt(game):
    game.give(f"3 {game.bolt}")
    equipped = game.do(Equip(game.crossbow), ANN)
    game.ready()
    assert game.tally("Ann", game.bolt) == Tally(2, 1)
    (undo_both,) = game.refuses(Refusal, game.do, UndoEntry(equipped.id), ANN).steps
    game.do(*undo_both.actions, ANN)
    assert game.tally("Ann", game.bolt) == Tally(3)


@pytest.mark.parametrize(("played_on", "held"), [(False, 0), (True, 5)])
def test_a_gift_is_the_givers_to_undo_until_the_receiver_plays_on(game, played_on, held):
    gift = game.do(Give("Bob", game.arrow, 5), ANN)
    if played_on:
        game.do(MoveTo("10"), BOB)
    game.do(UndoEntry(gift.id), ANN)
    assert (game.tally("Bob", game.arrow).total, bool(game.questions)) == (held, played_on)


def test_undoing_an_answer_asks_again_and_leaves_the_move(game):
    game.bandits()
    game.do(MoveTo("0"), ANN)
    game.fire_as("Gob", "Ann", HIT)
    before = game.rows()
    game.answer("ignore" if game.ruleset == "mastery" else "passive", ANN, HIT)
    game.do(UndoEntry(game.state.last_entry))
    assert game.rows() == before


def test_a_request_to_undo_can_be_refused_once_it_is_out_of_reach(game, monkeypatch):
    game.do(UndoEntry(game.fire(dice=MISS).entry), ANN)
    monkeypatch.setattr(limits, "UNDO_REACH", 1)
    game.answer("refuse")
    assert not game.questions


def test_a_request_to_undo_lapses_when_the_gm_undoes_it_anyway(game):
    shot = game.fire(dice=MISS)
    game.do(UndoEntry(shot.entry), ANN)
    game.do(UndoEntry(shot.entry))
    assert not game.questions


def test_undoing_an_added_npc_tells_the_players_nothing(game):
    added = game.do(AddNpc("Dragon"))
    undone = game.do(UndoEntry(added.id))
    assert [Viewer.public(game.state).entry(game.log[each.id]) for each in (added, undone)] == [None, None]


def test_undoing_a_character_leaves_nothing_of_the_requests_that_they_made(game):
    made = game.do(CreateCharacter("Cy", "archer"), BOB)
    too_far = Shoot(target="Straw Butt", distance="9000", character="Cy")
    (ask_the_gm,) = game.refuses(Forbidden, game.do, too_far, BOB).steps
    game.do(*ask_the_gm.actions, BOB)
    game.do(UndoEntry(made.id))
    assert [row for row in game.state.all_rows() if row.about == made.actor.id] == []
