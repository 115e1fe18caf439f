"""Seeded fights, played to their end by buttons alone. BOWSHOT_FIGHTS is how many, in each ruleset."""

import os
from random import Random

import pytest

from rules.registry import RULESETS
from tests.support.button_player import ButtonPlayer
from tests.support.machine import PATIENCE
from tests.support.quick_table import QuickTable
from tests.support.random_fights import Setting
from tests.support.random_play import Eventful

FIGHTS = int(os.environ.get("BOWSHOT_FIGHTS", "8"))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(FIGHTS))
async def test_a_fight_is_finished_by_buttons_alone(ruleset, seed, tmp_path, monkeypatch):
    # Drawing would take most of the time. A picture's description is still made, and searched for secrets.
    monkeypatch.setattr("cogs.images.draw", lambda figure, ground: b"")
    # A slow disk must not turn a reply into a deferred one.
    monkeypatch.setattr("cogs.core.responder.DEFER_AFTER", PATIENCE)
    table, rng = QuickTable(tmp_path / "bowshot.db", Eventful(seed)), Random(f"{ruleset} {seed}")
    setting, player = Setting(table, ruleset, rng), ButtonPlayer(table, rng)
    await table.start()
    try:
        await setting.set_up()
        await player.play()
    except AssertionError as failure:
        failure.add_note("\n".join([*setting.typed, "...", *filter(None, player.trail[-12:])]))
        raise
    finally:
        await table.stop()
    assert player.pressed["end"]
