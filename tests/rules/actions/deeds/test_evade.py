from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.evade import Evade, Evaded
from tests.support.game import ANN, event


def test_evading_gives_up_an_aim_and_says_what_it_costs_attackers(game):
    game.do(TakeAim(ap=1) if game.ruleset == "bands" else TakeAim(at="legs"), ANN)
    penalty = event(game.do(Evade(), ANN), Evaded).penalty
    assert game.fighter("Ann").aim is None
    game.bandits()
    assert game.fire_as("Gob", "Ann")[0].declared.target_terms[0].value == penalty < 0
