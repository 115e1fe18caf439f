import pytest

from rules.combat.events import Remark, Remarked
from rules.engine.errors import (
    Refusal,
)
from rules.model.ammunition import Tally
from rules.model.terms import Term
from tests.support.game import event
from tests.support.skirmish import HIT, MISS


def test_a_bonus_counts_once_for_the_weapon_and_once_for_the_ammunition(game):
    game.brew(game.bow, bonus=5)
    game.brew(game.arrow, bonus=-2)
    game.brew("Javelin", bonus=3)
    game.brew("Club", bonus=7)
    game.give("1 Javelin, Club")
    assert game.fire(dice=MISS).terms[-2:] == (Term(game.bow, 5), Term(game.arrow, -2))
    assert game.fire(10, weapon="Javelin", dice=MISS).terms.count(Term("Javelin", 3)) == 1
    assert Term("Club", 7) in game.strike("Foe", dice=MISS).terms


def test_range_percent_scales_every_band(game):
    reach = game.fighter("Ann").base_range(game.state.items[game.bow])
    bands = [game.fire(at, dice=MISS).declared.band for at in (reach, reach + 2)]
    game.brew(game.arrow, range_percent=50)
    assert [game.fire(at / 2, dice=MISS).declared.band for at in (reach, reach + 2)] == bands
    assert bands[0] != bands[1]


@pytest.mark.parametrize("dice", [HIT, MISS])
def test_a_weapon_that_returns_is_never_spent(game, dice):
    game.brew("Javelin", returns="yes")
    game.give("1 Javelin")
    for _ in range(2):
        assert event(game.fire(10, weapon="Javelin", dice=dice), Remarked).remark is Remark.RETURNS
    assert game.tally("Ann", "Javelin") == Tally(1)


def test_a_figure_that_cannot_act_is_refused(game):
    game.refuses(Refusal, game.brew, game.arrow, range=90, match="does nothing")
    game.refuses(Refusal, game.brew, game.bow, returns="yes", match="does nothing")
