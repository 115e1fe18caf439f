"""Distances and positions, converted exactly to a ruleset's unit."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from string import ascii_uppercase

from rules.engine import limits
from rules.engine.errors import Refusal
from rules.parsing.numbers import THOUSANDS
from rules.parsing.text import quoted

Point = tuple[float, float]
Position = tuple[float, float, float]

SQUARE = {"ft": Fraction(5), "m": Fraction("1.5")}
PACE = {"ft": Fraction("2.5"), "m": Fraction("0.75")}
"""A square and a pace are round numbers in each unit, so they are not quite the same length in both."""

_COUNTED = {"sq": SQUARE, "square": SQUARE, "squares": SQUARE, "pace": PACE, "paces": PACE}
_METRES = {
    name: Fraction(metres)
    for names, metres in (
        ("ft foot feet ' ’ ′ ‘ ´", "0.3048"),
        ("y yd yds yard yards", "0.9144"),
        ("m meter meters metre metres", "1"),
        ("km", "1000"),
    )
    for name in names.split()
}
_LENGTH = r"([+-]?[0-9]*(?:[.,][0-9]+)*)\s*([a-z]+|['’′‘´])?\.?"
_DOUBTFUL = re.compile(r"[+-]?[1-9]\.[0-9]{2}0")
"""1.200 is twelve hundred in much of Europe, and nobody writes 1.2 so."""
_SQUARE_NAME = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,2})(?:[,;]?\s+(.+))?")
_DECIMAL = re.compile(r"[+-]?([0-9]+|[0-9]*[.,][0-9]+)")


def _size(measure: str, unit: str) -> Fraction | None:
    """How many of the ruleset's unit there are in one of a typed measure."""
    if measure in _COUNTED:
        return _COUNTED[measure][unit]
    if measure in _METRES:
        return _METRES[measure] / _METRES[unit]
    return None


def _length(text: str, unit: str) -> float | None:
    found = re.fullmatch(_LENGTH, text)
    if not found or (size := _size(found[2] or unit, unit)) is None:
        return None
    if _DOUBTFUL.fullmatch(found[1]) and found[2] != "km":
        whole, decimal = found[1].replace(".", ""), f"{float(found[1]):g}"
        raise Refusal(f"{quoted(text)} could be {whole} or {decimal}. Write one of those.")
    if THOUSANDS.fullmatch(found[1]):
        number = Fraction(found[1].replace(",", ""))
    elif _DECIMAL.fullmatch(found[1]):
        number = Fraction(found[1].replace(",", "."))
    else:
        return None
    length = number * size
    if abs(length) > limits.DISTANCE:
        raise Refusal(f"{quoted(text)} is too far: the limit is {limits.DISTANCE:,} {unit}.")
    return float(length)


def _typed(text: str) -> str:
    return limits.short_enough("A distance", text, limits.NAME).strip().lower().replace("−", "-")


@lru_cache(maxsize=256)
def read_distance(text: str, unit: str) -> float:
    length = _length(_typed(text), unit)
    if length is None:
        raise Refusal(f"I cannot read {quoted(text)} as a distance. Try 120, 40 yards, 36.5 m or 6 squares.")
    if length < 0:
        raise Refusal(f"A distance cannot be negative, and {quoted(text)} is.")
    return abs(length)


def column_name(column: int) -> str:
    """Counting from 0: A to Z, and then AA."""
    before, letter = divmod(column, len(ascii_uppercase))
    return (column_name(before - 1) if before else "") + ascii_uppercase[letter]


def square_name(column: int, row: int) -> str:
    """Counting both from 0, so that (2, 3) is C4."""
    return f"{column_name(column)}{row + 1}"


def square_in(text: str) -> tuple[int, int, str] | None:
    """The column and row of the square that the text begins with, counting from 0, and the rest of it."""
    found = _SQUARE_NAME.fullmatch(text.strip().lower())
    if not found:
        return None
    column = 0
    for letter in found[1].upper():
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return column - 1, int(found[2]) - 1, found[3] or ""


def _lengths(text: str, unit: str) -> list[float] | None:
    """In "40 5 yards" the one unit is meant for both."""
    parts = re.split(r"\s*[,;]?\s+(?=[+.0-9-])|;", text)
    shared = re.search(r"[a-z'’′‘´]+\.?$", parts[-1])
    lengths = [_length(part + shared[0] if shared and part[-1:].isdigit() else part, unit) for part in parts]
    return None if None in lengths else [length for length in lengths if length is not None]


def position_in(text: str, unit: str, square: float) -> Position | None:
    """The position that the text gives, if it is one.

    That is a length along the line, two lengths, or a square's name, which stands for its middle.
    A height may follow either of the last two.
    """
    typed = _typed(text).replace("(", "").replace(")", "").strip().removesuffix(" up")
    if named := square_in(typed):
        column, row, rest = named
        height = _length(rest, unit) if rest else 0.0
        return None if height is None else ((column + 0.5) * square, (row + 0.5) * square, height)
    if (along := _length(typed, unit)) is not None:
        return along, 0.0, 0.0
    match _lengths(typed, unit):
        case [x, y]:
            return x, y, 0.0
        case [x, y, z]:
            return x, y, z
    return None


def read_position(text: str, unit: str, square: float) -> Position:
    if re.fullmatch(r"\s*[+−-]?\d+,\d{1,2}\s*", text):
        apart, decimal = text.replace(",", " "), text.replace(",", ".")
        raise Refusal(
            f"{quoted(text)} could be two numbers or one. Write {quoted(apart)} or {quoted(decimal)}."
        )
    position = position_in(text, unit, square)
    if position is None:
        raise Refusal(
            f"I cannot read {quoted(text)} as a position. Try 120 along a line, 120 15, or a square "
            "such as C4. A height comes last: C4 20."
        )
    return position


def number(length: float) -> str:
    """To one decimal, rounded outwards, so that a length past a limit never reads as the limit."""
    tenths = math.ceil(round(abs(length) * 10, 5))
    sign = "−" if length < 0 and tenths else ""
    return f"{sign}{tenths / 10:,.1f}".removesuffix(".0")


def spot(point: Point, unit: str) -> str:
    return (
        f"{number(point[0])} {unit}" if not point[1] else f"({number(point[0])}, {number(point[1])}) {unit}"
    )
