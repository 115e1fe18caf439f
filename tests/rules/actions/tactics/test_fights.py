"""Whole fights, seeded. TACTICS_FIGHTS sets how many each test plays."""

import math
import os
from random import Random

import pytest

from rules.actions.play import play
from rules.actions.tactics.turn import PlayUnattended
from rules.combat.turns import squad_up
from tests.support.fights import SIDES, both_rulesets, equal_sides, fight_on, play_at_random

FIGHTS = int(os.environ.get("TACTICS_FIGHTS", "12"))

pytestmark = [both_rulesets, pytest.mark.parametrize("walls", [False, True], ids=["open", "walls"])]


def test_no_pick_is_refused_fights_end_and_equal_sides_win_about_equally(ruleset, walls):
    left = [fight_on(equal_sides(ruleset, seed, walls=walls)) for seed in range(FIGHTS)]
    red, blue = (left.count({side}) for side in SIDES)
    print(f"{ruleset}, walls {walls}: Red {red}, Blue {blue}, stand-offs {left.count(set(SIDES))}")
    assert red + blue >= 0.75 * FIGHTS
    # Three standard deviations.
    assert abs(red - blue) <= 3 * math.sqrt(red + blue)


def test_tactics_beat_random_choices(ruleset, walls):
    def winners(seed):
        table, rng = equal_sides(ruleset, seed, walls=walls), Random(seed)

        def play_turn(game):
            if squad_up(game).fighters[0].who.side == "Red":
                table.state = play(game, PlayUnattended()).campaign
            else:
                play_at_random(table, rng)

        return fight_on(table, play_turn)

    left = [winners(seed) for seed in range(FIGHTS)]
    won, lost = (left.count({side}) for side in SIDES)
    print(f"{ruleset}, walls {walls}: won {won}, lost {lost}, of {FIGHTS}")
    # A short run may fall two standard deviations short by chance.
    assert won >= 0.8 * FIGHTS - (0.8 * math.sqrt(FIGHTS) if FIGHTS < 500 else 0)
