from rules.actions.deeds.ready import Loaded, Ready
from rules.engine.errors import (
    NothingToDo,
)
from tests.support.game import ANN, event


def test_ready_says_what_it_loads_and_only_once(game):
    game.give(f"{game.crossbow}, 3 {game.bolt}")
    loaded = event(game.do(Ready(), ANN), Loaded)
    assert (loaded.added, loaded.loaded, loaded.in_quiver) == (1, 1, 2)
    game.refuses(NothingToDo, game.ready)
