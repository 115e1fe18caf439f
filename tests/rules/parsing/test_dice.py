from itertools import product
from random import Random

import pytest

from rules.engine.dice import Dice, Throw
from rules.engine.errors import Refusal
from rules.parsing.dice import read_sum, read_throw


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


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("2d6 + d4 - 1", [(1, Throw(2, 6)), (1, Throw(1, 4)), (-1, Throw(bonus=1))]),
        ("D20", [(1, Throw(1, 20))]),
        ("d% - 5", [(1, Throw(1, 100)), (-1, Throw(bonus=5))]),
        ("-d4+10", [(-1, Throw(1, 4)), (1, Throw(bonus=10))]),
        ("10d100 − 10d100", [(1, Throw(10, 100)), (-1, Throw(10, 100))]),
    ],
)
def test_a_sum(text, terms):
    assert read_sum(text) == terms


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "not a sum") for text in ("", "d6 +", "d6 d4", "d6 7", "2d6*2", "d6++1", "4d6kh3")],
        ("11d6 + 10d4", "dice must be from 1 to 20, not 21"),
        ("5", "not a sum of dice"),
        ("d6 + d101", "sides"),
        ("d6 + 1000", "modifier"),
        ("d6+" * 200, "300 characters"),
    ],
)
def test_a_bad_sum_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sum(text)
