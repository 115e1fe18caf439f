import pytest

from rules.actions.deeds.strike import Strike
from rules.combat.events import PassedOver
from rules.engine.errors import (
    NotAllowed,
    OutOfReach,
    OverLimit,
    Refusal,
    Unknown,
)
from tests.support.game import ANN, event
from tests.support.skirmish import pairs


def test_a_group_shares_out_those_in_reach(game):
    game.bandits(3)
    game.place(Ann=0, Bob=50, **{"Gob 1": 49, "Gob 2": 51, "Gob 3": 25})
    entry = game.do(Strike(target="party", character="Gob"), attack=[98, 98])
    assert pairs(entry.attacks) == [("Gob 1", "Bob"), ("Gob 2", "Bob")]
    assert event(entry, PassedOver).who.name == "Gob 3"


def test_without_positions_reach_is_assumed(game):
    game.bandits(2)
    entry = game.do(Strike(target="party", character="Gob"), attack=[98, 98])
    assert pairs(entry.attacks) == [("Gob 1", "Ann"), ("Gob 2", "Bob")]


def test_a_group_closes_and_strikes(game):
    game.bandits(5, position="60")
    game.place(Ann=0, Bob="0 30")
    step = game.refuses(OutOfReach, game.do, Strike(target="party", character="Gob")).steps[0]
    _, entry = (game.do(each, attack=[98] * 5) for each in step.actions)
    assert sorted(each.victim.name for each in entry.attacks) == ["Ann"] * 3 + ["Bob"] * 2


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"target": "Ann"}, Refusal),
        ({"target": "Nobody"}, Unknown),
        ({"weapon": "Mace"}, Unknown),
        ({"mode": "tickle"}, Refusal),
        ({"modifier": 1000}, OverLimit),
        ({"roll": 5}, NotAllowed),
        ({"character": "Foe"}, NotAllowed),
        ({"target": "Bob", "unaware": True}, NotAllowed),
    ],
)
def test_bad_input_is_refused(game, options, refusal):
    game.refuses(refusal, game.do, Strike(target="Foe").but(**options), ANN)
