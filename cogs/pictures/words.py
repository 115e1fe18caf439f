"""Wording shared by the pictures and their alt text."""

import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from rules.combat.figures import Chart, Map, Stretch
from rules.parsing import distance
from rules.parsing.text import plural

# Latin letters that have no plain base letter to fall back on.
_SPELLED = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i"}
_ASCII = str.maketrans(
    _SPELLED | {k.upper(): v.title() for k, v in _SPELLED.items() if k.upper() > "~"} | {"’": "'", "–": "-"}
)


def number(value: float) -> str:
    """As on the card, but with a minus sign that the font has."""
    return distance.number(value).replace("−", "-")


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def plain(text: str) -> str:
    """What Pillow's bundled font, which has little beyond ASCII, can show of the text."""
    kept = ""
    for char in unicodedata.normalize("NFKD", text).translate(_ASCII):
        if " " <= char <= "~" or char.isspace():
            kept += char
        elif base := re.match(r"LATIN (\w+) LETTER (\w) WITH", unicodedata.name(char, "")):
            kept += base[2] if base[1] == "CAPITAL" else base[2].lower()
    return " ".join(kept.split())


def split(name: str) -> tuple[str, int | None]:
    """The stem and number of a name like "Bandit 3"."""
    found = re.fullmatch(r"(.+) ([1-9][0-9]*)", name)
    return (found[1], int(found[2])) if found else (name, None)


def collapse(names: Iterable[str]) -> list[tuple[str, str]]:
    """Each stem with its numbers as runs: ("Bandit", " 1-3, 7"), or ("Aria", "")."""
    stems: dict[tuple[str, bool], set[int]] = {}
    for stem, n in map(split, names):
        stems.setdefault((stem, n is None), set()).update([n] if n else [])
    entries = []
    for (stem, _), ns in stems.items():
        runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(ns)), lambda p: p[1] - p[0])]
        entries.append((stem, ",".join(f" {r[0]}-{r[-1]}" if r[1:] else f" {r[0]}" for r in runs)))
    return entries


def stand_ins(figure: Map) -> dict[str, str]:
    """A drawable name, such as "NPC A", for each stem the font would lose most of."""
    names: dict[str, str] = {}
    for marker in figure.markers:
        stem = split(marker.name)[0]
        letters, left = (sum(map(str.isalpha, text)) for text in (stem, plain(stem)))
        if stem not in names and (not plain(stem) or left * 2 < letters):
            lap, letter = divmod(len(names), 26)
            names[stem] = f"{'NPC' if marker.npc else 'Character'} {chr(ord('A') + letter)}{lap or ''}"
    return names


def map_title(figure: Map) -> str:
    if figure.mark is None:
        return f"{len(figure.markers)} on the field"
    source = f" from {number(math.dist(figure.mark, figure.origin))} {figure.unit}" if figure.origin else ""
    # Not how many were loosed, which is on the card: one that was fumbled fell nowhere.
    return f"Volley{source}: {plural(sum(s.struck for s in figure.shafts), 'hit')}"


def shot_stretch(chart: Chart) -> Stretch:
    """The stretch this shot falls in. A boundary belongs to the nearer one."""
    beyond = Stretch("out of range", chart.distance, 0)
    return next((s for s in chart.stretches if chart.distance <= s.until), beyond)


def chart_title(chart: Chart) -> str:
    shot = shot_stretch(chart)
    return f"{percent(shot.chance)} to hit at {number(chart.distance)} {chart.unit} ({shot.band})"
