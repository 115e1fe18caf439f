import pytest

from data.files.character import character_json, read_character
from rules.actions.encounters.adventure import ImportAdventure, adventure_of
from rules.actions.encounters.end import End
from rules.actions.encounters.save import SaveEncounter
from rules.actions.encounters.start import StartEncounter
from rules.actions.gear.recover import Recover
from rules.actions.people.characters import EditCharacter
from rules.actions.people.imports import ImportCharacter
from rules.actions.people.npcs import EditNpc
from rules.actions.rulings.undo import UndoEntry
from rules.combat import field
from rules.combat.visibility import GM as GM_VIEWER
from rules.engine.errors import NotAllowed, Refusal
from tests.support.game import ANN, as_read_back
from tests.support.skirmish import HIT, Skirmish


def sides(game):
    return {who.name: who.side_name for who in game.view().battlefield.npcs.values()}


@pytest.mark.parametrize(
    ("typed", "side"),
    [(None, "foe"), ("Enemy", "foe"), ("ally", "party"), ("NEUTRAL", "neutral"), ("red hand", "Red Hand")],
)
def test_a_side_is_read_as_it_is_meant(game, typed, side):
    game.npc("Chief", side="Red Hand")
    game.npc("Gob", side=typed)
    game.do(EditNpc("Foe", side=typed or "foe"))
    assert sides(game) == {"Foe": side, "Chief": "Red Hand", "Gob": side}


@pytest.mark.parametrize("typed", ["!!", "x" * 65])
def test_a_side_must_be_a_name(game, typed):
    game.refuses(Refusal, game.do, EditNpc("Foe", side=typed))


def test_only_a_gm_turns_a_character_and_it_lasts_one_encounter(game):
    game.refuses(NotAllowed, game.do, EditCharacter(side="foe"), ANN)
    game.do(EditCharacter(side="foe", character="Ann"))
    assert game.fighter("Ann").who.side_name == "foe"
    ended = game.do(End())
    assert game.fighter("Ann").who.side_name == "party"
    game.do(UndoEntry(ended.id))
    assert game.fighter("Ann").who.side_name == "foe"


@pytest.mark.parametrize(
    ("side", "looted"), [("foe", True), ("Red Hand", True), ("ally", False), ("neutral", False)]
)
def test_only_the_partys_foes_are_looted(game, side, looted):
    game.bandits(side=side)
    game.fell("Gob")
    game.do(End(keep="none"))
    assert bool(field.spoils(game.view())) == looted


@pytest.mark.parametrize(
    ("end", "left"),
    [(End(), ["Gob"]), (End(keep="Foe"), ["Foe", "Gob"]), (End(keep="none"), []), (End(fled="Gob"), [])],
)
def test_allies_stay_unless_the_gm_says_otherwise(game, end, left):
    game.bandits(side="ally")
    game.do(end)
    assert sorted(sides(game)) == left


def test_an_ally_has_not_fled_with_a_shaft_in_them(game):
    game.do(EditNpc("Foe", side="ally"))
    game.give("1 Javelin")
    game.fire(10, weapon="Javelin", dice=HIT | {"impact": 1})
    game.do(End(keep="none"))
    game.do(Recover(), ANN)
    assert game.tally("Ann", "Javelin").serviceable == 1


def test_sides_travel_with_a_saved_encounter(game):
    game.npc("Guard", count=2, side="ally")
    game.npc("Carter", side="neutral")
    game.do(EditNpc("Guard 2", side="Red Hand"))
    game.do(SaveEncounter("Caravan"))
    other = Skirmish(game.ruleset)
    other.do(End())
    other.do(as_read_back(ImportAdventure(adventure_of(game.view()))))
    other.do(StartEncounter("Caravan"))
    assert sides(other) == sides(game)


def test_an_npcs_file_keeps_their_side_and_that_they_never_run_out(game):
    game.npc("Guard", gear=game.crossbow, side="ally")
    file = character_json(GM_VIEWER.sheet(game.fighter("Guard")), game.ruleset)
    game.do(ImportCharacter(read_character(file), "Twin"))
    twin = game.fighter("Twin")
    assert (twin.who.side_name, twin.sheet.counted) == ("party", False)
