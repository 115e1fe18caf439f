from itertools import product
from random import Random

import pytest

from rules.engine.dice import Dice, Throw
from rules.engine.errors import Refusal
from rules.parsing.dice import read_throw


@pytest.mark.parametrize(
    ("text", "throw"),
    [
        ("d8", (1, 8, 0)),
        ("2D6 + 1", (2, 6, 1)),
        ("d6−1", (1, 6, -1)),
        ("+3", (0, 0, 3)),
        ("3", (0, 0, 3)),
        ("20d100", (20, 100, 0)),
    ],
)
def test_dice(text, throw):
    assert read_throw(text) == Throw(*throw)
    assert read_throw(str(Throw(*throw))) == Throw(*throw)


@pytest.mark.parametrize(
    "text", ["", "d", "21d6", "d101", "0d6", "d0", "d6+d6", "d6 7", "999999999d999999999"]
)
def test_dice_past_the_limits_are_refused(text):
    with pytest.raises(Refusal):
        read_throw(text)


def test_a_spread_counts_every_way_the_dice_can_fall():
    totals = [sum(faces) - 2 for faces in product(range(1, 5), repeat=3)]
    assert Throw(3, 4, -2).spread() == {total: totals.count(total) / 64 for total in set(totals)}


def test_a_replay_rolls_only_what_is_missing():
    first = Dice(Random(1))
    attack = first.roll("attack", 100)
    replay = Dice(Random(2), first.faces)
    assert replay.roll("attack", 100) == attack
    assert replay.roll("impact", 12) == Random(2).randint(1, 12)
    assert first.faces == {"attack d100": attack}
