"""A number or choice that a GM can change for their campaign."""

import re
from typing import Literal

from rules.engine import limits
from rules.engine.dice import read_throw
from rules.engine.errors import Refusal
from rules.engine.stored import Frozen
from rules.parsing.names import choose, fold
from rules.parsing.text import quoted

Value = bool | int | str
YES = frozenset({"on", "yes", "true", "y", "1", "x"})
NO = frozenset({"off", "no", "false", "n", "0"})


def read_flag(text: str) -> bool:
    if fold(text) not in YES | NO:
        raise Refusal(f"{quoted(text)} is neither yes nor no. Write yes, no, on or off.")
    return fold(text) in YES


def read_whole(text: str) -> int:
    """A spreadsheet may write 12 as 12.0 or 12,00; three decimals would be thousands, and unclear."""
    found = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", text.strip().replace("−", "-"))
    if not found:
        raise Refusal(f"{quoted(text)} is not a whole number. Write digits only, like 12.")
    return int(found[1])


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
