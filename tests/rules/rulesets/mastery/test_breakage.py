"""A tied block tests what it was made with."""

import pytest

from rules.actions.gear.bench import Repair
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.model.combatant import DAMAGED
from tests.support.duel import Duel
from tests.support.game import BOB
from tests.support.mastery import MS


def tied_block(kit, breakage):
    game = Duel(stats="melee 60", kit="Club")
    game.bob("melee 50, fletching 90", kit)
    game.strike("Bob")
    return game, game.answer("block", BOB, {"attack": MS, "defence": MS, "breakage": breakage})


def defences(game):
    game.strike("Bob")
    return game.questions[-1].options


@pytest.mark.parametrize(
    ("item", "roll", "damaged"),
    [
        ("Buckler", 17, False),
        ("Buckler", 18, True),
        ("Kite Shield", 19, False),
        ("Kite Shield", 20, True),
        ("Stick", 17, True),
        ("Broadsword", 20, False),
    ],
)
def test_it_breaks_if_a_d20_beats_its_durability_plus_8(item, roll, damaged):
    game, _ = tied_block(item, roll)
    assert game.fighter("Bob").has(DAMAGED, item) is damaged
    assert ("block" in defences(game)) is not damaged


def test_a_repair_lets_it_block_again():
    game, _ = tied_block("Buckler", 20)
    game.do(Repair(), BOB, bench=1)
    assert "block" in defences(game)


def test_a_ruling_or_an_undo_takes_the_damage_back():
    game, block = tied_block("Buckler", 20)
    ruling = game.do(Rule(entry=block.entry, outcome="hit", damage=0))
    assert not game.fighter("Bob").has(DAMAGED, "Buckler")
    game.do(UndoEntry(ruling.id))
    assert game.fighter("Bob").has(DAMAGED, "Buckler")
    game.do(UndoEntry(block.entry))
    assert not game.fighter("Bob").has(DAMAGED, "Buckler")
