"""What people type: distances, positions, dice, stats and names."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import limits
from rules.engine.dice import Dice, Throw, read_throw
from rules.engine.errors import Refusal
from rules.parsing.distance import number, read_distance, read_point
from rules.parsing.names import Names, find
from rules.parsing.stats import read_fields, read_stats, stats_line
from rules.parsing.text import read_name, read_note
from rules.rulesets.mastery.sheet import STATS


@pytest.mark.parametrize(
    ("text", "unit", "length"),
    [
        *[
            (text, "ft", 120)
            for text in ("120", "120ft", "120 FT.", "120'", "120’", " 40 yards", "40yd", "36.576 m")
        ],
        *[(text, "m", 36.5) for text in ("36.5 m", "36,5m", "36.5", "36,50 metres")],
        ("1,200 ft", "ft", 1200),
        ("1,200.5", "ft", 1200.5),
        ("0,500", "m", 0.5),
        (".5", "m", 0.5),
        ("0", "ft", 0),
        ("32.004 m", "ft", 105),
        ("100 ft", "m", 30.48),
        ("0.1 km", "m", 100),
    ],
)
def test_a_distance_is_converted_exactly(text, unit, length):
    assert read_distance(text, unit) == length


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (text, "cannot read")
            for text in ("", "far", "ft", "12 parsecs", "1e3", "nan", "1.2.3", "10 20", "١٢", "5'6")
        ],
        ("-5", "negative"),
        ("100001", "too far"),
        ("9" * 65, "64 characters"),
        ("1.200", "1200 or 1.2"),
    ],
)
def test_an_unreadable_distance_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_distance(text, "ft")


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("120", (120, 0)),
        ("-30", (-30, 0)),
        ("120 15", (120, 15)),
        ("120, -15", (120, -15)),
        ("(120, 15)", (120, 15)),
        ("120 ft 15 ft", (120, 15)),
        ("40 5 yards", (120, 15)),
        ("120;15", (120, 15)),
        ("1,200", (1200, 0)),
        ("(120, −15) ft", (120, -15)),
    ],
)
def test_a_position(text, point):
    assert read_point(text, "ft") == point


@pytest.mark.parametrize(
    ("text", "cause"), [("120,15", "two numbers or one"), ("1 2 3", "cannot read"), ("gate", "cannot read")]
)
def test_a_doubtful_position_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_point(text, "ft")


@pytest.mark.parametrize(
    ("length", "shown"), [(105, "105"), (105.01, "105.1"), (36.5, "36.5"), (1200, "1,200"), (-5, "−5")]
)
def test_a_length_past_a_limit_never_reads_as_the_limit(length, shown):
    assert number(length) == shown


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
    assert read_throw(text) == throw
    assert read_throw(str(Throw(*throw))) == throw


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
    "text",
    [
        "archery 65, Dodge: 50; str=12",
        "ARCHERY65 dodge 50 Strength 12",
        "archery = 65%\ndodge 50,, str 12,",
        "arch 65, dod 50, str 12, str 12",
    ],
)
def test_a_stats_line(text):
    assert read_stats(text, STATS) == {"archery": 65, "dodge": 50, "strength": 12}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("archry 65", "Did you mean archery"),
        ("archery", "whole number"),
        ("archery 6.5", "cannot read"),
        ("archery 65, archery 70", "twice"),
        ("archery -5", "from 0 to 999"),
        ("archery 1000", "from 0 to 999"),
        ("a 5", "could be"),
        ("65", "cannot read"),
        ("x" * 2001, "2,000 characters"),
    ],
)
def test_a_bad_stats_line_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_stats(text, STATS)


PEOPLE = Names(
    (name, name)
    for name in ("Dan", "Daniel", "Éowyn", "Bandit 12", "Bandit 13", "Sir Bjørn the Bold", "李明")
)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("dan", "Dan"),
        ("dani", "Daniel"),
        ("EOWYN", "Éowyn"),
        ("bandit12", "Bandit 12"),
        (" Bandit   13 ", "Bandit 13"),
        ("bjorn", "Sir Bjørn the Bold"),
        ("bold", "Sir Bjørn the Bold"),
        ("b 12", "Bandit 12"),
        ("李", "李明"),
        ("Dan · 120 ft, dead", "Dan"),
    ],
)
def test_a_name(typed, found):
    assert find(typed, "target", PEOPLE) == found


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("da", "could be Dan or Daniel"),
        ("bandit", "could be"),
        ("bandit 1", "Did you mean"),
        ("Eowin", "Did you mean Éowyn"),
        ("-", "no target"),
    ],
)
def test_a_doubtful_name_is_never_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        find(typed, "target", PEOPLE)


def test_names_and_notes_are_held_to_their_limits():
    assert read_name(" A\nB\u202e ") == "A B"
    assert len(read_name("x" * limits.NAME)) == limits.NAME
    for read, text in ((read_name, "x" * 65), (read_name, " "), (read_name, "#12"), (read_note, "x" * 301)):
        with pytest.raises(Refusal):
            read(text)


TYPED = st.text(max_size=80) | st.lists(
    st.sampled_from([*"0123456789.,;:=+-−d' ()\n%", "ft", "m", "yards", "str", "archery", "range", "²", "١"]),
    max_size=14,
).map("".join)


@given(TYPED)
def test_any_text_gives_a_value_within_the_limits_or_a_refusal(text):
    with suppress(Refusal):
        assert 0 <= read_distance(text, "ft") <= limits.DISTANCE
    with suppress(Refusal):
        assert all(abs(axis) <= limits.DISTANCE for axis in read_point(text, "m"))
    with suppress(Refusal):
        throw = read_throw(text)
        assert throw.dice <= limits.DICE
        assert throw.sides <= limits.SIDES
    with suppress(Refusal):
        assert all(
            name in STATS and 0 <= value <= limits.NUMBER for name, value in read_stats(text, STATS).items()
        )
    with suppress(Refusal):
        assert set(read_fields(text, ["range", "kind"])) <= {"range", "kind"}
    with suppress(Refusal):
        assert PEOPLE.get(find(text, "target", PEOPLE))


@given(st.dictionaries(st.sampled_from(STATS), st.integers(0, limits.NUMBER)))
def test_a_sheet_reads_back_from_its_own_line(stats):
    assert read_stats(stats_line(stats), STATS) == stats
