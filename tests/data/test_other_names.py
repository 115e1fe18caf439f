"""Everyday names for beasts."""

import pytest

from data.catalogue import book, folder_of
from rules.actions.people.library import SaveNpc
from rules.engine.errors import Ambiguous
from rules.parsing.names import find
from rules.registry import RULESETS
from tests.support.game import Playthrough


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_other_name_finds_and_suggests_its_template(ruleset):
    templates = book(ruleset).templates
    for name, others in folder_of(ruleset).toml("other_names.toml").items():
        for other in others:
            assert (find(other, "template", templates).name, next(templates.containing(other))[0]) == (
                name,
                name,
            )


@pytest.mark.parametrize(
    ("typed", "body"), [("Deer", "stag"), ("horses", "palfrey"), ("reindeer", "reindeer")]
)
@pytest.mark.parametrize("option", ["template", "body"])
def test_a_beast_is_brought_on_by_an_everyday_name(option, typed, body):
    game = Playthrough()
    game.npc("Quarry", **{option: typed})
    assert game.fighter("Quarry").sheet.body == body


def test_another_name_does_not_win_over_a_saved_npc_that_it_begins():
    game = Playthrough()
    game.npc("Deer Hunter")
    game.do(SaveNpc("Deer Hunter"))
    game.refuses(Ambiguous, game.npc, template="deer")
