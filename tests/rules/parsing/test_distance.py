import pytest

from rules.engine.errors import Refusal
from rules.parsing.distance import number, read_distance, read_position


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
        ("6 squares", "ft", 30),
        ("1 square", "m", 1.5),
        ("4sq", "m", 6),
        ("20 paces", "ft", 50),
        ("1 Pace", "m", 0.75),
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
        ("24 3 squares", (120, 15)),
        ("120;15", (120, 15)),
        ("1,200", (1200, 0)),
        ("(120, −15) ft", (120, -15)),
    ],
)
def test_a_position(text, point):
    assert read_position(text, "ft", 5) == (*point, 0)


@pytest.mark.parametrize(
    ("text", "cause"), [("120,15", "two numbers or one"), ("1 2 3 4", "cannot read"), ("gate", "cannot read")]
)
def test_a_doubtful_position_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_position(text, "ft", 5)


@pytest.mark.parametrize(
    ("length", "shown"), [(105, "105"), (105.01, "105.1"), (36.5, "36.5"), (1200, "1,200"), (-5, "−5")]
)
def test_a_length_past_a_limit_never_reads_as_the_limit(length, shown):
    assert number(length) == shown
