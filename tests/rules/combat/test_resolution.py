"""Running an attack again, after the game has moved on."""

import pytest

from rules.actions.deeds.placing import TakeCover
from rules.actions.effects.health import Harm, Treat
from rules.actions.encounters.end import End
from rules.actions.encounters.keep_hidden import KeepUnrevealed
from rules.actions.people.removing import RemoveNpc
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.engine.errors import Refusal
from rules.model.ammunition import Rest
from rules.model.attack import Outcome
from rules.model.encounter import Presence
from tests.support.duel import Duel


@pytest.mark.parametrize("ruling", [{"outcome": "miss"}, {"damage": 0}, {"damage": 2}, {"damage": 11}])
def test_a_wound_that_was_partly_healed_comes_back_no_worse(ruling):
    game = Duel("bands")
    harm = game.do(Harm("Foe", "9"))
    game.do(Treat("Foe", "heal", "4"))
    game.do(Rule(harm.id, **ruling))
    game.do(Rule(harm.id, outcome="dice"))
    assert game.fighter("Foe").damage_taken == 5


def test_a_bleed_that_was_stopped_stays_stopped_through_a_miss_and_back():
    game = Duel()
    harm = game.do(Harm("Foe", "14", "edged", "neck"), shock=5)
    assert game.fighter("Foe").bleeding
    game.do(Treat("Foe", "staunch"))
    game.do(Rule(harm.id, outcome="miss"))
    assert game.do(Rule(harm.id, outcome="dice")).changes
    assert not game.fighter("Foe").bleeding


def test_a_shaft_in_cover_stays_there_when_it_is_ruled_a_miss():
    game = Duel()
    game.do(TakeCover("high", "Foe"))
    shot = game.fire(at="legs", dice={"attack": 23, "zone": 1})
    assert shot.shaft.rest is Rest.TIMBER
    assert game.do(Rule(shot.entry, outcome="miss")).moves == ()


def test_a_ruling_asks_nothing_about_someone_who_has_left():
    game = Duel("bands", exchange="called")
    shot = game.fire()
    game.answer("failure")
    game.do(RemoveNpc("Foe"))
    game.do(Rule(shot.entry, outcome="hit"))
    assert game.now(shot).outcome is Outcome.HIT
    assert game.questions == []


def test_a_ruling_on_an_old_encounter_brings_nobody_into_the_new_one():
    game = Duel("bands")
    game.bob()
    shot = game.fire(dice={"attack": 98})
    game.do(End())
    game.do(Rule(shot.entry, target="Bob"))
    assert game.state.every(Presence) == []


@pytest.fixture
def volley():
    """A shaft that was sent at the ground, and found Bob."""
    game = Duel()
    game.bob(answers="ignore")
    game.place(Ann="0 0", Foe="100 0", Bob="153 0")
    shot = game.fire(None, "150 0", lob=True, dice={"attack": 23, "scatter": 3, "direction": 12, "stray": 6})
    assert (shot.outcome, shot.victim.name) == (Outcome.HIT, "Bob")
    return game, shot


def test_a_volleys_victim_stays_its_victim_when_named_beside_a_modifier(volley):
    game, shot = volley
    game.do(Rule(shot.entry, outcome="hit", modifier=-60, target="Bob"), stray=6)
    assert (game.now(shot).outcome, game.now(shot).victim.name) == (Outcome.HIT, "Bob")


def test_a_volley_cannot_be_ruled_a_hit_and_made_to_fall_on_nobody(volley):
    game, shot = volley
    game.refuses(Refusal, game.do, Rule(shot.entry, outcome="hit", modifier=-60), stray=6, match="nobody")


def test_a_hidden_npc_is_not_brought_back_with_a_wound_that_was_ruled_away():
    game = Duel("bands")
    game.npc("Lurker", hidden=True)
    harm = game.do(Harm("Lurker", "3"))
    keep = KeepUnrevealed.button(game.do(End()).id)
    ruling = game.do(Rule(harm.id, outcome="miss"))
    game.refuses(Refusal, game.do, keep, match=f"#{ruling.id}")
    game.do(UndoEntry(ruling.id))
    game.do(keep)
    assert game.fighter("Lurker").damage_taken == 3
