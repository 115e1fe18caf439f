import pytest

from rules.actions.deeds.move import MoveTo
from rules.actions.encounters.end import End
from rules.actions.gear.bench import Make, NoBenchInAFight, Repair
from rules.actions.gear.quiver import Restock
from rules.actions.turns.order import NextTurn
from rules.model.combatant import DAMAGED
from tests.support.game import ANN
from tests.support.skirmish import Skirmish


def begin(game):
    game.do(MoveTo("0"), ANN)
    game.do(NextTurn())


@pytest.mark.parametrize("channel", [10, 11])
def test_no_bench_work_is_done_in_a_running_order(game, channel):
    game.do(Restock("add", game.arrow, 3, damaged=True), ANN)
    begin(game)
    for work in (Repair(), Make(game.arrow)):
        game.refuses(NoBenchInAFight, game.do, work, ANN._replace(channel=channel))
    game.do(End())
    assert game.do(Repair(), ANN).kind == "repair"


def test_a_broken_string_is_mended_in_a_turn():
    game = Skirmish("bands")
    game.fire(dice={"attack": 100})
    game.answer("broken string")
    begin(game)
    game.do(Repair(game.bow), ANN)
    ann = game.fighter("Ann")
    assert (ann.has(DAMAGED, game.bow), ann.join().did) == (False, "repair")
