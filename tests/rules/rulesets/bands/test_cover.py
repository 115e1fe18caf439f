import pytest

from rules.actions.deeds.placing import TakeCover
from rules.actions.rulings.ruling import Rule
from tests.support.bands import chance
from tests.support.duel import Duel


@pytest.mark.parametrize(
    ("cover", "prone", "distance", "expected"),
    [
        ("low", False, 20, 50),
        ("high", False, 20, 40),
        ("high", False, 8, 60),
        (None, True, 8, 80),
        (None, True, 9, 60),
        ("low", True, 20, 40),
    ],
)
def test_cover_and_lying_prone_hinder_a_shot(cover, prone, distance, expected):
    game = Duel("bands")
    if cover:
        game.do(TakeCover(cover, "Foe"))
    if prone:
        game.impose("prone")
    assert chance(game.fire(distance)) == expected


def test_a_shooters_own_cover_costs_nothing():
    game = Duel("bands")
    game.do(TakeCover("high", "Ann"))
    game.impose("prone", "Ann")
    assert chance(game.fire()) == 60


def test_a_shot_ruled_onto_another_target_takes_that_ones_cover():
    game = Duel("bands")
    game.npc("Baker")
    game.do(TakeCover("high", "Foe"))
    game.do(TakeCover("low", "Baker"))
    shot = game.fire(dice={"attack": 45})
    game.do(Rule(shot.entry, target="Baker"), defence=100)
    assert [(chance(each), each.outcome) for each in (shot, game.now(shot))] == [(40, "miss"), (50, "hit")]
