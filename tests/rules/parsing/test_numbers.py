import pytest

from rules.engine.errors import Refusal
from rules.parsing.numbers import read_flag, read_whole


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 12) for text in ("12", " +12 ", "12.0", "12,00", "12.0000", "1.2E+01", "1,2e1")],
        *[(text, 1200) for text in ("1,200", "1,200.00", "1.200E+03")],
        ("1E+00", 1),
        ("−3", -3),
        ("0.000", 0),
        ("1,000,000", 1_000_000),
    ],
)
def test_a_whole_number(text, value):
    assert read_whole(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (text, "not a whole number")
            for text in ("", "1.5", "1,20", "1E-01", "nan", "1 2", "1_0", "١٢", "1e999")
        ],
        ("1.200", "could be 1200 or 1.2"),
        ("12.000", "could be 12000 or 12"),
        ("1E+99", "too large"),
    ],
)
def test_a_bad_number_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_whole(text)


def test_a_flag():
    assert [read_flag(text) for text in ("Yes", "ON", "x", "no", "0")] == [True, True, True, False, False]
    with pytest.raises(Refusal, match="neither yes nor no"):
        read_flag("maybe")
