"""Handing saved NPCs and encounters from one campaign to another."""

import json

import pytest

from data.files.adventure import adventure_json, read_adventure
from rules.actions.deeds.move import MoveTo
from rules.actions.effects.modifiers import SetModifier
from rules.actions.encounters.adventure import ImportAdventure, adventure_of
from rules.actions.encounters.save import SaveEncounter
from rules.actions.encounters.start import StartEncounter
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.actions.people.library import SaveNpc
from rules.actions.rulings.undo import UndoEntry
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.model.encounter import Point
from tests.support.game import Playthrough, as_read_back

HOMEBREW = (
    {"name": "Blowpipe", "kind": "launcher", "takes": "needle", "range": "40", "impact": "+1"},
    {"name": "Needle", "kind": "ammunition", "type": "needle", "impact": "d4", "secret": "yes"},
    {"name": "Claws", "kind": "melee", "strikes": "rake d10+4 edged"},
    {"name": "Unused", "kind": "shield", "block": "5"},
)


@pytest.fixture(scope="module")
def author():
    game = Playthrough()
    game.character()
    game.do(Brew(tuple(ItemRow(cells, n) for n, cells in enumerate(HOMEBREW, 1))))
    game.npc("Troll", body="gorilla", scale=1.6, gear="Claws", position="60")
    game.npc("Imp", gear="Blowpipe", count=2, hidden=True, stats="archery 70")
    game.do(MoveTo("5", character="Ann"))
    game.do(SetModifier("dusk", -10))
    game.do(SaveNpc("Troll"))
    game.do(SaveEncounter("Bridge"))
    return game


def upload(game, data):
    """By way of the stored form, as behind the Apply button."""
    action = as_read_back(ImportAdventure(read_adventure(data)[0]))
    return game.do(action)


def test_it_arrives_with_the_homebrew_that_it_needs_and_can_be_played(author):
    data, game = adventure_json(adventure_of(author.view()), {}), Playthrough()
    before = game.rows()
    entry = upload(game, data)
    assert adventure_json(adventure_of(game.view()), {}) == data
    assert game.state.items.keys() - game.state.book.items.keys() == {"Blowpipe", "Needle", "Claws"}
    assert game.state.catalogue.secrets == {"Needle"}
    game.refuses(NothingToDo, upload, game, data)
    game.do(UndoEntry(entry.id))
    assert [row for row in game.rows() if row not in before] == [b'{"row":"secret_name","name":"Needle"}']
    assert all(row in game.rows() for row in before)

    upload(game, data)
    game.character("Zed")
    game.do(StartEncounter("Bridge"))
    assert (game.fighter("Zed").position, game.fighter("Troll").stat("scale")) == (Point(5, 0), 160)


def test_one_encounter_goes_by_itself(author):
    adventure = adventure_of(author.view(), "bridge")
    assert (adventure.npcs, list(adventure.encounters)) == ({}, ["Bridge"])


IMPS = ("encounters", "Bridge", "npcs", 1)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("ruleset",), "bands", "bands"),
        (("format",), 9, "newer"),
        (("extra",), 1, "extra"),
        (("homebrew", 0, "range"), "far", "range"),
        (("homebrew", 0, "rnage"), 5, "rnage"),
        (("npcs", "Troll", "body"), "teapot", "NPC Troll"),
        (("npcs", "Troll", "stats", "dodge"), -5, "Dodge"),
        (("npcs", "Troll", "defence"), "flee", "flee"),
        (("npcs", "TROLL"), {}, "Two NPCs"),
        (("npcs",), {f"Foe {n}": {} for n in range(limits.SAVED_NPCS + 1)}, "500"),
        ((*IMPS, "members", 1, "name"), "imp 1", "Two NPCs"),
        ((*IMPS, "members", 1, "name"), "#4", "encounter Bridge"),
        ((*IMPS, "members", 1, "at"), {"x": 10**6}, "off the map"),
        ((*IMPS, "members"), [{"name": f"Imp {n}"} for n in range(limits.COMBATANTS)], "number of NPCs"),
        (("encounters", "Bridge", "modifiers", 0, "value"), 0, "dusk"),
    ],
)
def test_one_fault_is_named_and_nothing_arrives(author, path, value, named):
    file = part = json.loads(adventure_json(adventure_of(author.view()), {}))
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    game = Playthrough()
    game.refuses(Refusal, upload, game, json.dumps(file).encode(), match=named)
