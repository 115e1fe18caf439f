"""What /roll reads: 2d6+1, 4d6kh3, 3d6!, (2d6+1)*2, 6#3d6, or 1d20+5 perception."""

import re
from typing import Any, NamedTuple

from rules.engine import limits
from rules.engine.dice import Dice, Throw
from rules.engine.errors import OverLimit, Refusal
from rules.engine.sums import Part, Selection, Sum, total
from rules.parsing.dice import read_throw
from rules.parsing.numbers import read_whole
from rules.parsing.text import quoted, tidy

_REPEATS = r"([0-9]{1,6}) ?#"
_DICE = r"((?:[0-9]{1,6} ?)?d ?(?:[0-9]{1,6}|%))(!?)(?: ?(kh|kl|dh|dl|k)([0-9]{0,6})(?![a-z]))?"
_LABEL = re.compile(r"(?: |(?=[#\[]))(?:# ?)?\[?([^\W\d].*?)\]?")
# Other bots would act on these, so passing over them as a label would give a wrong total.
_MORE_DICE = re.compile(
    r"^(?:adv|dis|advantage|disadvantage|[a-z]{1,2}[0-9]+)\b|\b[0-9]*d[0-9%]|[+*×] ?[0-9]| - ?[0-9]",
    re.IGNORECASE,
)


class Request(NamedTuple):
    parts: Sum
    times: int
    label: str


def read_roll(text: str) -> Request:
    reader = _Reader(text)
    repeats = reader.take(_REPEATS)
    times = limits.within("The number of rolls", int(repeats[1]) if repeats else 1, 1, limits.REPEATS)
    parts = reader.sum()
    label = reader.label()
    dice = sum(part.dice for part in parts)
    if not dice:
        raise reader.unreadable()
    limits.within("The number of dice", dice, 1, limits.DICE)
    return Request(parts, times, label)


def number_or_roll(text: str, dice: Dice) -> tuple[int, Sum]:
    """An amount given as a number, or as dice that are rolled now. Dice never come to less than 0."""
    if "d" not in text.lower():
        return read_whole(text), ()
    parts, times, label = read_roll(text)
    if times > 1 or label:
        raise Refusal(f"{quoted(text)} is more than a sum of dice. Write it like 7 or 2d6+1.")
    rolled = tuple(part.rolled(dice) for part in parts)
    return max(0, total(rolled)), rolled


class _Reader:
    """Takes the text from left to right."""

    def __init__(self, text: str) -> None:
        self.text = limits.short_enough("A dice expression", text, limits.ROLL)
        self.rest = tidy(text).replace("−", "-").replace("–", "-")
        self.parts_read = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.match(f" ?{pattern}", self.rest, re.IGNORECASE)
        if found:
            self.rest = self.rest[found.end() :]
        return found

    def unreadable(self) -> Refusal:
        return Refusal(
            f"{quoted(self.text)} is not a sum of dice. Write it like 3d6+2, 4d6kh3, 2d20kl1, 4d6dl1, 3d6!, "
            "(2d6+1)*2, 6#3d6 or 1d20+5 perception."
        )

    def sum(self) -> Sum:
        sign = self.take("([+-])")
        parts = [self._part().but(subtracted=bool(sign and sign[1] == "-"))]
        while True:
            if sign := self.take("([+-])"):
                parts.append(self._part().but(subtracted=sign[1] == "-"))
            elif self.take(r"(?:[*×]|x(?= ?[0-9(]))"):
                parts.append(self._part().but(joined_by="×"))
            elif self.take("[/÷]"):
                parts.append(self._divisor())
            else:
                return tuple(parts)

    def label(self) -> str:
        if not self.rest:
            return ""
        found = _LABEL.fullmatch(self.rest)
        if not found:
            raise self.unreadable()
        if _MORE_DICE.search(found[1]):
            raise Refusal(
                f"{quoted(found[1])} would be only a label, and would not change the roll. Put the whole sum "
                "first. For the better or worse of two dice, write 2d20kh1 or 2d20kl1."
            )
        return limits.short_enough("A roll's label", found[1], limits.NAME)

    def _divisor(self) -> Part:
        part = self._part()
        if not part.throw.bonus:
            raise Refusal("A roll can be divided only by a whole number above 0, as in 8d6/2.")
        return part.but(joined_by="÷")

    def _part(self) -> Part:
        self.parts_read += 1
        if self.parts_read > limits.ROLL_PARTS:
            raise OverLimit(f"A roll can have {limits.ROLL_PARTS} parts at most: dice, numbers and brackets.")
        if dice := self.take(_DICE):
            return _dice(*dice.groups())
        if number := self.take("([0-9]{1,6})"):
            return Part(Throw(bonus=limits.modifier(int(number[1]))))
        if self.take(r"\("):
            inside = self.sum()
            if self.take(r"\)"):
                return Part(Throw(), bracketed=inside)
        raise self.unreadable()


def _dice(notation: str, explodes: str, rule: str | None, number: str | None) -> Part:
    throw = read_throw(notation)
    if explodes and throw.sides == 1:
        raise Refusal("A die needs at least 2 sides to explode.")
    if rule is None:
        return Part(throw, explodes=bool(explodes))
    spelt: Any = "kh" if rule.lower() == "k" else rule.lower()
    if spelt.startswith("k"):
        chosen = limits.within("The number of dice kept", int(number or 1), 1, throw.dice)
    else:
        chosen = limits.within("The number of dice dropped", int(number or 1), 0, throw.dice - 1)
    return Part(throw, explodes=bool(explodes), selection=Selection(spelt, chosen))
