"""Dice notation: one throw, such as 2d6+1."""

import re
from functools import lru_cache

from rules.engine import limits
from rules.engine.dice import Throw
from rules.engine.errors import Refusal
from rules.parsing.text import quoted

_THROW = re.compile(r"(?:([0-9]{0,6}d[0-9]{1,6})(?=[+-]|$))?([+-]?[0-9]{1,6})?")


@lru_cache(maxsize=256)
def read_throw(text: str) -> Throw:
    typed = _typed(text)
    found = _THROW.fullmatch(typed) if typed else None
    if not found:
        raise Refusal(f"{quoted(text)} is not a dice expression. Write it like d8, 2d6+1 or +3.")
    return _throw(found[1], int(found[2] or 0))


def _typed(text: str) -> str:
    limits.short_enough("A dice expression", text, limits.NAME)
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
