"""Free text: tidying what is typed, and the small phrases that messages are made of."""

import re
import unicodedata
from collections.abc import Iterable

from rules.engine import limits
from rules.engine.errors import Refusal

HOUR, NIGHT, DAY = 60, 8 * 60, 24 * 60
"""In minutes."""

# Control characters, lone surrogates and direction overrides would garble the card around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def tidy(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def read_name(text: str) -> str:
    name = limits.short_enough("A name", unicodedata.normalize("NFC", tidy(text)), limits.NAME)
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in name):
        raise Refusal("A name needs at least one letter or digit.")
    if " · " in name:
        raise Refusal("A name cannot have “ · ” in it: that parts a suggestion from its hint.")
    if re.fullmatch(r"#\d+", name):
        raise Refusal("A name cannot be just # and a number: that is how entries are referred to.")
    return name


def read_note(text: str) -> str:
    return limits.short_enough("A note", tidy(text), limits.NOTE)


def read_lines(text: str) -> str:
    """A note that keeps its line breaks."""
    lines = "\n".join(filter(None, map(tidy, text.splitlines())))
    return limits.short_enough("Notes", lines, limits.NOTE)


def read_list(text: str) -> list[str]:
    limits.short_enough("A list", text, limits.LINE)
    return [part for piece in re.split(r"[,;\n]", text) if (part := tidy(piece))]


def quoted(text: str) -> str:
    text = tidy(text[: limits.NAME * 2])
    if len(text) > limits.NAME:
        text = text[: limits.NAME] + "…"
    return f"“{text}”"


def listed(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else noun + 's'}"


def runs(numbers: Iterable[str]) -> str:
    """1, 2, 3 and 5 read as 1–3, 5."""
    found: list[list[str]] = []
    for number in numbers:
        if found and number.isdecimal() and found[-1][-1] == str(int(number) - 1):
            found[-1].append(number)
        else:
            found.append([number])
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in found)


def span(minutes: int) -> str:
    """A duration by the calendar: 2 days 8 hours."""
    days, rest = divmod(minutes, DAY)
    return f"{plural(days, 'day')} {duration(rest)}".strip() if days else duration(rest)


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(plural(count, unit) for count, unit in ((hours, "hour"), (rest, "minute")) if count)
