"""Punches and kicks."""

import pytest

from rules.actions.deeds.odds import odds
from rules.actions.deeds.strike import Strike
from rules.engine.errors import Refusal
from tests.support.duel import Duel
from tests.support.game import ANN
from tests.support.mastery import blow, hit_on, impact_of


@pytest.mark.parametrize(
    ("mode", "prone", "location"),
    [("kick", False, "left shoulder"), ("kick", True, "skull"), ("punch", False, "skull")],
)
def test_the_highest_that_it_can_land(mode, prone, location):
    game = Duel(stats="melee 60")
    if prone:
        game.impose("prone")
    assert blow(game.strike("Foe", dice=hit_on("skull"), weapon=mode)).location == location


def test_a_kick_cannot_be_aimed_at_a_standing_mans_head_but_can_at_a_wolfs():
    game = Duel(stats="melee 60")
    game.refuses(Refusal, game.strike, "Foe", weapon="kick", at="jaw", match="cannot reach the jaw")
    aims = odds(game.view(ANN), Strike(target="Foe", weapon="kick")).aims
    assert list(aims) == ["at the arms", "at the torso", "at the legs"]
    wolf = Duel(stats="melee 60", template="wolf")
    assert wolf.strike("Foe", weapon="kick", at="head").declared.at == "head"


@pytest.mark.parametrize(
    ("wears", "punch", "kick"),
    [("", 3, 4), ("Leather Tunic", 3, 4), ("Mail Hauberk", 5, 4), ("Mail Leggings", 3, 6)],
)
def test_rigid_armour_on_the_limb_adds_2(wears, punch, kick):
    game = Duel(stats="melee 60", kit=wears)
    blows = [
        game.strike("Straw Butt", dice=hit_on("thorax", impact=6), weapon=each) for each in ("punch", "kick")
    ]
    assert [impact_of(each) for each in blows] == [punch, kick]
