"""A number or choice that a GM can change for their campaign."""

import re
from typing import Literal

from rules.engine import limits
from rules.engine.errors import Refusal
from rules.engine.stored import Frozen
from rules.parsing.dice import read_throw
from rules.parsing.names import choose
from rules.parsing.numbers import read_flag, read_whole

Value = bool | int | str


def shares(text: str) -> tuple[int, int, int]:
    """Serviceable, damaged and lost, in per cent."""
    found = re.fullmatch(r"([0-9]{1,3})[/, ]+([0-9]{1,3})[/, ]+([0-9]{1,3})", text.strip())
    if not found or sum(map(int, found.groups())) != 100:
        raise Refusal("Give serviceable, damaged and lost as three shares that make 100, like 70/15/15.")
    return int(found[1]), int(found[2]), int(found[3])


def shown(value: Value) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class Setting(Frozen):
    default: Value
    about: str
    house: bool = True
    """False for a table's preference that is no rule at all."""
    low: int = 0
    high: int = limits.NUMBER
    choices: tuple[str, ...] = ()
    form: Literal["", "dice", "shares"] = ""

    def read(self, text: str) -> Value:
        if isinstance(self.default, bool):
            return read_flag(text)
        if isinstance(self.default, int):
            return limits.within("That setting", read_whole(text), self.low, self.high)
        if self.form == "dice":
            return str(read_throw(text))
        if self.form == "shares":
            return "/".join(map(str, shares(text)))
        return choose(text, "choice", self.choices)
