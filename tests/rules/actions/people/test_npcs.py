import pytest

from rules.actions.people.imports import ExportedCharacter, ImportCharacter
from rules.combat.events import AmmunitionLeft
from rules.combat.visibility import Viewer
from rules.engine.errors import (
    NotAllowed,
)
from tests.support.game import ANN, events


@pytest.mark.parametrize(("gear", "arrows"), [("6 Javelins", 12), ("5 {arrow}", 5), ("5 {other}", 0)])
def test_counting_one_kind_does_not_disarm_an_npcs_other_weapon(game, gear, arrows):
    other = "Light Broad Arrow" if game.ruleset == "mastery" else "Fire Arrow"
    game.bandits(gear=gear.format(arrow=game.arrow, other=other))
    assert game.tally("Gob", game.arrow).total == arrows
    (shot,) = game.fire_as("Gob", weapon="Longbow" if game.ruleset == "mastery" else "Shortbow")
    assert events(shot, AmmunitionLeft)


def test_a_hidden_npcs_file_makes_a_hidden_npc(game):
    sheet = ExportedCharacter(
        name="Spy", ruleset=game.ruleset, stats={}, gear=(), quiver={}, npc=True, hidden=True
    )
    game.refuses(NotAllowed, game.do, ImportCharacter(sheet), ANN)
    entry = game.do(ImportCharacter(sheet))
    who = game.fighter("Spy").who
    assert (who.npc, who.hidden, Viewer.public(game.state).entry(entry)) == (True, True, None)
