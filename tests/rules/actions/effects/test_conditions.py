from rules.actions.effects.conditions import SetCondition
from rules.actions.effects.health import Treat
from tests.support.game import ANN


def test_whoever_stumbled_can_stand_up(game):
    if game.ruleset == "bands":
        game.fire(dice={"attack": 88})
        game.answer("lose footing")
    else:
        game.do(game.harm("Ann", "17", location="left thigh"), shock=5)
        game.do(Treat("Ann", "heal"))
    assert game.fighter("Ann").has("prone")
    game.do(SetCondition("prone", off=True), ANN)
    assert not game.fighter("Ann").has("prone")
