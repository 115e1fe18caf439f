"""Wording shared by the pictures and their alt text."""

import math
import re
import unicodedata
from collections.abc import Sequence

from rules.combat.figures import Chart, Map, Marker, Stretch
from rules.parsing import distance
from rules.parsing.text import plural, runs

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


def importance(marker: Marker) -> tuple[bool, ...]:
    """A sort key: whoever's turn it is, characters, those hit, those alone, and the fallen last."""
    return not marker.active, marker.npc, not marker.hits, bool(marker.group), marker.down


def member_number(marker: Marker) -> str:
    """The 3 of Bandit 3 in the group Bandit. Empty for one with a name of their own."""
    number = marker.name.removeprefix(f"{marker.group} ")
    return number if marker.group and number.isascii() and number.isdecimal() else ""


def shared_name(marker: Marker) -> str:
    return marker.group if member_number(marker) else marker.name


def members(name: str, markers: Sequence[Marker], longest: int) -> str:
    """Levy 1-3, 7. A long list becomes a count, put first so that it is not read as a member."""
    numbers = runs(sorted(filter(None, map(member_number, markers)), key=int)).replace("–", "-")
    if len(markers) > 1 and (len(numbers) > longest or not numbers):
        return f"{len(markers)} x {name}"
    return f"{name} {numbers}".rstrip()


def stand_ins(figure: Map) -> dict[str, str]:
    """A drawable name, such as "NPC A", for each name that the font would lose most of."""
    names: dict[str, str] = {}
    for marker in figure.markers:
        name = shared_name(marker)
        letters, left = (sum(map(str.isalpha, text)) for text in (name, plain(name)))
        if name not in names and (not plain(name) or left * 2 < letters):
            lap, letter = divmod(len(names), 26)
            names[name] = f"{'NPC' if marker.npc else 'Character'} {chr(ord('A') + letter)}{lap or ''}"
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
