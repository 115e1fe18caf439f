"""Sequences in which one feature meets another."""

import pytest

from rules.actions.characters import Retire, UseCharacter
from rules.actions.end import End
from rules.actions.health import ImposeCondition, Treat
from rules.actions.npcs import RemoveNpc
from rules.actions.ruling import Rule
from rules.actions.shoot import Petition, Shoot, ShootAgain
from rules.actions.stance import Move
from rules.actions.table import SetModifier
from rules.actions.undo import UndoEntry
from rules.engine import limits
from rules.engine.errors import Refusal
from tests.support.game import ANN, BOB, GM, Playthrough


@pytest.fixture
def game():
    game = Playthrough()
    game.character()
    return game


def test_undo_cannot_take_an_encounter_past_its_limit(game):
    game.npc("Orc", count=150)
    removal = game.do(RemoveNpc(character="Orc"))
    game.npc("Elf", count=100)
    with pytest.raises(Refusal, match="over 200 NPCs"):
        game.do(UndoEntry(entry=removal.id))


def test_a_ruled_location_is_dropped_when_the_shaft_falls_on_a_body_without_it(game):
    game.npc("Man", position="300")
    game.npc("Wolf", template="wolf", position="312")
    game.do(Move(to="0"), ANN)
    shot = game.shoot("Man", dice={"d100": [61, 99], "d10": 1, "d12": 12})
    game.do(Rule(entry=shot.entry, location="left forearm"))
    game.do(Rule(entry=shot.entry, modifier=-20), d6=1)
    now = game.now(shot)
    assert (now.struck.name, now.outcome) == ("Wolf", "hit")
    assert now.blow.location in game.fighter("Wolf").body.locations


def test_a_list_of_nobody_is_refused(game):
    with pytest.raises(Refusal, match="names nobody"):
        game.do(SetModifier(name="fog", value=-5, shooter=","))


def test_nobody_comes_out_of_retirement_into_a_name_that_is_taken(game):
    game.do(Retire(), ANN)
    game.character("Ann", by=BOB)
    with pytest.raises(Refusal, match="Someone else is called Ann"):
        game.do(UseCharacter(character="An"), ANN)


def test_the_retired_are_limited_too(game, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_EVER", 1)
    game.do(Retire(), ANN)
    with pytest.raises(Refusal, match="the retired included"):
        game.character("Wat")


def test_a_request_to_undo_can_be_refused_once_it_is_out_of_reach(game, monkeypatch):
    game.do(UndoEntry(entry=game.shoot("Straw Butt").entry), ANN)
    monkeypatch.setattr(limits, "UNDO_REACH", 1)
    game.answer("refuse")
    assert not game.questions


def test_a_second_petition_replaces_the_first(game):
    for distance in ("900", "1000"):
        game.do(Petition(shoot=Shoot(target="Straw Butt", distance=distance), why="Too far."), ANN)
    assert [each.request["distance"] for each in game.questions] == ["1000"]


@pytest.mark.parametrize(
    ("gear", "arrows"), [("6 Javelin", 12), ("5 Standard Arrow", 5), ("5 Light Broad Arrow", 0)]
)
def test_counting_one_kind_does_not_disarm_an_npcs_other_weapon(game, gear, arrows):
    game.npc(template="bandit", gear=gear)
    assert game.tally("Bandit", "Standard Arrow").serviceable == arrows
    assert game.shoot("Straw Butt", by=GM, character="Bandit", weapon="Longbow").left is not None


def test_undoing_a_repeat_gives_the_button_back(game):
    first = game.shoot("Straw Butt", dice={"d100": 11})
    game.do(UndoEntry(entry=game.do(ShootAgain(entry=first.entry), ANN).id))
    assert game.do(ShootAgain(entry=first.entry), ANN).shots[0].left == 10


def test_bands_heals_no_location():
    game = Playthrough("bands")
    game.character()
    game.do(Treat(character="Ann", amount="3"))
    with pytest.raises(Refusal, match="no locations"):
        game.do(Treat(character="Ann", how="heal", location="thorax"))


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
@pytest.mark.parametrize("ruling", [{"outcome": "miss"}, {"modifier": -90}])
def test_an_npcs_shot_can_be_ruled_on_after_the_encounter(ruleset, ruling):
    game = Playthrough(ruleset)
    game.character()
    game.npc(template="bandit")
    shot = game.shoot("Ann", by=GM, character="Bandit", distance="20", unaware=True, roll=22)
    game.do(End())
    assert game.fighter("Ann").wounds
    game.do(Rule(entry=shot.entry, **ruling))
    assert not game.fighter("Ann").wounds
    assert not game.questions


def test_a_shot_at_someone_who_has_left_can_only_be_taken_off_them(game):
    game.npc()
    shot = game.shoot("Bandit", distance="20", unaware=True, dice={"d100": 11})
    game.do(RemoveNpc(character="Bandit"))
    with pytest.raises(Refusal, match="Bandit has left"):
        game.do(Rule(entry=shot.entry, damage=3))
    game.do(Rule(entry=shot.entry, outcome="miss"))
    assert game.now(shot).outcome == "miss"


def test_a_ruling_leaves_the_defender_their_own_fumble(game):
    game.npc(template="bandit")
    shot = game.shoot("Ann", by=GM, character="Bandit", distance="30")
    game.answer("dodge", dice={"d100": [91, 90, 99]})
    game.do(Rule(entry=shot.entry, outcome="miss"))
    assert game.fighter("Ann").has("dropped", "Longbow 100")


def test_a_player_is_not_asked_to_take_shock_that_would_change_nothing(game):
    game.npc(template="bandit")
    game.do(ImposeCondition(character="Ann", condition="unconscious"))
    shot = game.shoot("Ann", by=GM, character="Bandit", distance="30", roll=99)
    game.do(Rule(entry=shot.entry, location="abdomen", damage=7), d100=99)
    assert game.now(shot).blow.shock == "stunned"
    assert not game.questions
