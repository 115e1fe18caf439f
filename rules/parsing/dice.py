"""Dice notation: one throw such as 2d6+1, or a sum such as 2d6 + d4 - 1."""

import re
from functools import lru_cache

from rules.engine import limits
from rules.engine.dice import Throw
from rules.engine.errors import Refusal
from rules.parsing.text import quoted

_TERM = r"(?:[0-9]{0,6}d)?[0-9]{1,6}"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_THROW = re.compile(r"(?:([0-9]{0,6}d[0-9]{1,6})(?=[+-]|$))?([+-]?[0-9]{1,6})?")


@lru_cache(maxsize=256)
def read_throw(text: str) -> Throw:
    typed = _typed(text, limits.NAME)
    found = _THROW.fullmatch(typed) if typed else None
    if not found:
        raise Refusal(f"{quoted(text)} is not a dice expression. Write it like d8, 2d6+1 or +3.")
    return _throw(found[1], int(found[2] or 0))


def read_sum(text: str) -> list[tuple[int, Throw]]:
    """Each term with its sign, 1 or -1. A term is dice with no bonus, or a bonus with no dice."""
    typed = _typed(text, limits.NOTE)
    if "d" not in typed or not _SUM.fullmatch(typed):
        raise Refusal(f"{quoted(text)} is not a sum of dice. Write it like d20, 3d6+2 or 2d6 + d4 - 1.")
    terms = []
    for sign, term in re.findall(rf"([+-]?)({_TERM})", typed):
        throw = _throw(term, 0) if "d" in term else _throw(None, int(term))
        terms.append((-1 if sign == "-" else 1, throw))
    limits.within("The number of dice", sum(throw.dice for _, throw in terms), 1, limits.DICE)
    return terms


def _typed(text: str, most: int) -> str:
    limits.short_enough("A dice expression", text, most)
    plain = text.lower().replace("−", "-").replace("–", "-")
    return re.sub(r"d%(?!\d)", "d100", re.sub(r"\s*([d+-])\s*", r"\1", plain)).strip()


def _throw(dice: str | None, bonus: int) -> Throw:
    if dice is None:
        return Throw(bonus=limits.modifier(bonus))
    count, _, sides = dice.partition("d")
    return Throw(
        dice=limits.within("The number of dice", int(count or 1), 1, limits.DICE),
        sides=limits.within("A die's sides", int(sides), 1, limits.SIDES),
        bonus=limits.modifier(bonus),
    )
