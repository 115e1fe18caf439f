"""Whole numbers and yes or no, as people and spreadsheets write them."""

import re
from decimal import Decimal

from rules.engine.errors import Refusal
from rules.parsing.names import fold
from rules.parsing.text import quoted

YES = frozenset({"on", "yes", "true", "y", "1", "x"})
NO = frozenset({"off", "no", "false", "n", "0"})

THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
# 1.200 is twelve hundred in much of Europe.
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_NUMBER = re.compile(r"[+-]?[0-9]{1,20}([.,][0-9]{1,20})?([eE][+-]?[0-9]{1,2})?")
_LARGEST = 999_999_999


def read_flag(text: str) -> bool:
    if fold(text) not in YES | NO:
        raise Refusal(f"{quoted(text)} is neither yes nor no. Write yes, no, on or off.")
    return fold(text) in YES


def read_whole(text: str) -> int:
    """Also 12.0, 12,00, 1,200 and 1.2E+03."""
    typed = text.strip().replace("−", "-")
    if _AMBIGUOUS.fullmatch(typed):
        whole, decimal = typed.replace(".", ""), f"{float(typed):g}"
        raise Refusal(f"{quoted(text)} could be {whole} or {decimal}. Write a whole number with no point.")
    if THOUSANDS.fullmatch(typed):
        typed = typed.replace(",", "")
    number = Decimal(typed.replace(",", ".")) if _NUMBER.fullmatch(typed) else None
    if number is None or number != int(number):
        raise Refusal(f"{quoted(text)} is not a whole number. Write digits only, like 12.")
    if abs(number) > _LARGEST:
        raise Refusal(f"{quoted(text)} is too large a number.")
    return int(number)
