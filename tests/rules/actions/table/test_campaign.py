"""Changing the settings."""

import pytest

from data.catalogue import book
from rules.actions.table.campaign import ChangeSetting
from rules.model.campaign import Choice
from rules.model.settings import shown
from tests.support.game import Playthrough


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
def test_every_setting_can_be_changed_and_put_back(ruleset):
    game = Playthrough(ruleset)
    for name, each in book(ruleset).settings.items():
        others = {bool: (True, False), int: (each.low, each.high)}.get(type(each.default), each.choices)
        written = "1/2/97" if "/" in str(each.default) else "2d7"
        value = next((it for it in others if it != each.default), written)
        game.do(ChangeSetting(name=name, value=shown(value)))
        assert game.state.setting(name) == value != each.default
    game.do(ChangeSetting())
    assert not game.state.rows(Choice)
