"""Typed lines of names and values, such as `archery 65, Dodge: 50; str=12`."""

import re
from collections.abc import Iterable

from rules.engine import limits
from rules.engine.errors import Refusal
from rules.parsing.names import Names, find
from rules.parsing.text import quoted, read_list

_PAIR = re.compile(r"\s*([^\W\d][^\d:=+-]*(?:-[^\d:=+-]+)*)[:=]?\s*([+-]?[0-9]{1,9})%?(?![\d.])")
_ABBREVIATIONS = {
    "agl": "agility",
    "hp": "health",
    "defence": "defense",
    "passive defence": "passive_defense",
}


def read_stats(text: str, stats: Iterable[str]) -> dict[str, int]:
    known = list(stats)
    names = Names((name, name) for name in known)
    found: dict[str, int] = {}
    for part in read_list(text.replace("−", "-")):
        at = 0
        while at < len(part):
            pair = _PAIR.match(part, at)
            if not pair:
                raise Refusal(
                    f"I cannot read {quoted(part[at:])}. Give a name and a whole number for each, "
                    f"like “{known[0]} 12, {known[-1]} 5”."
                )
            name, value, at = read_stat(pair[1], names), int(pair[2]), pair.end()
            if found.setdefault(name, value) != value:
                raise Refusal(f"{name.capitalize()} is given twice, as {found[name]} and {value}. Keep one.")
            limits.within(name.capitalize(), value, 0, limits.NUMBER)
    return found


def read_stat(text: str, names: Names[str]) -> str:
    return names.get(_ABBREVIATIONS.get(text.strip().lower(), "")) or find(text.strip(), "stat", names)


def stats_line(stats: dict[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in stats.items())


def read_fields(text: str, fields: Iterable[str]) -> dict[str, str]:
    """The same kind of line where a value may be words: `range 180, impact: d8+2, takes=arrow`."""
    names = Names((name, name) for name in fields)
    found: dict[str, str] = {}
    for part in read_list(text):
        pair = re.fullmatch(r"([^:=]+?)\s*[:=]\s*(.*)|(\S+)\s*(.*)", part)
        assert pair is not None
        name = find(pair[1] or pair[3], "field", names)
        if name in found:
            raise Refusal(f"{name.capitalize()} is given twice. Keep one.")
        found[name] = pair[2] if pair[1] else pair[4] or "yes"
    return found
