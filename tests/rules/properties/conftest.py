"""What must hold after any sequence of actions. BOWSHOT_GAMES=200 plays more games at each table."""

import os

import pytest

from tests.support.d20 import D20_GAME
from tests.support.random_play import RandomPlay

GAMES = int(os.environ.get("BOWSHOT_GAMES", "3"))
TABLES = {
    "mastery": ("mastery", {}),
    "mastery strict": ("mastery", {"readiness": "strict", "steady_aim": "on", "player_rolls": "on"}),
    "mastery open": ("mastery", {"open_npcs": "on"}),
    "bands": ("bands", {}),
    "bands called": ("bands", {"exchange": "called", "open_npcs": "on", "scarce_stones": "on"}),
    "d20": (D20_GAME, {}),
}


@pytest.fixture(params=TABLES)
def plays(request):
    """A few games at one kind of table, not yet played."""
    ruleset, settings = TABLES[request.param]
    first = int(os.environ.get("BOWSHOT_FIRST_GAME", "0"))
    return (RandomPlay(ruleset, seed, **settings) for seed in range(first, first + GAMES))
