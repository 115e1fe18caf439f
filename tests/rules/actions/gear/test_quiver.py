import pytest

from rules.actions.deeds.move import MoveTo
from rules.actions.gear.quiver import Give
from rules.actions.people.sheets import Equip
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.order import NextTurn
from rules.engine.errors import NotAllowed, Refusal, Unable
from rules.model.combatant import DAMAGED
from tests.support.game import ANN, BOB
from tests.support.skirmish import Skirmish


def test_a_weapon_changes_hands_and_its_ammunition_stays(game):
    before = game.rows()
    given = game.do(Give("Bob", game.bow, 1), ANN)
    assert [game.bow in game.fighter(name).sheet.gear for name in ("Ann", "Bob")] == [False, True]
    assert game.tally("Ann", game.arrow).total == 200
    game.refuses(Refusal, game.do, Give("Bob", game.bow, 1), ANN, match="has no")
    game.do(UndoEntry(given.id), ANN)
    assert game.rows() == before


def test_a_broken_weapon_is_still_broken():
    game = Skirmish("bands")
    game.fire(dice={"attack": 100})
    game.answer("broken string")
    game.do(Give("Bob", game.bow, 1), ANN)
    assert [game.fighter(name).has(DAMAGED, game.bow) for name in ("Ann", "Bob")] == [False, True]


@pytest.mark.parametrize(
    ("to", "count", "kind", "cause"),
    [("Bob", 2, Refusal, "has one"), ("Bob", 1, Refusal, "already"), ("Foe", 1, NotAllowed, "GM")],
)
def test_gear_is_neither_doubled_nor_lost(game, to, count, kind, cause):
    game.do(Equip(game.bow), BOB)
    game.refuses(kind, game.do, Give(to, game.bow, count), ANN, match=cause)


def test_a_player_gives_only_when_able_and_in_a_fight_only_from_near_by(game):
    game.do(MoveTo("0"), ANN)
    game.do(MoveTo("100"), BOB)
    game.do(Give("Bob", game.arrow, 1), ANN)
    game.do(NextTurn())
    game.refuses(Refusal, game.do, Give("Bob", game.arrow, 1), ANN, match="too far")
    game.fell("Ann")
    game.refuses(Unable, game.do, Give("Bob", game.arrow, 1), ANN)
    game.do(Give("Bob", game.arrow, 1, character="Ann"))
    assert game.tally("Bob", game.arrow).total == 2
