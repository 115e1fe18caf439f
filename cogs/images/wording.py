"""Wording shared by the pictures and their alt text."""

import re
import unicodedata
from functools import lru_cache

from rules.combat.figures import Chart, Forecast, Stretch
from rules.parsing import distance
from rules.parsing.text import percent, plural

# Latin letters that have no plain base letter to fall back on.
_SPELLED = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i"}
_ASCII = str.maketrans(
    _SPELLED | {k.upper(): v.title() for k, v in _SPELLED.items() if k.upper() > "~"} | {"’": "'", "–": "-"}
)


def number(value: float) -> str:
    """As on the card, but with a minus sign that the font has."""
    return distance.number(value).replace("−", "-")


@lru_cache(maxsize=512)
def plain(text: str) -> str:
    """What Pillow's bundled font, which has little beyond ASCII, can show of the text."""
    kept = ""
    for char in unicodedata.normalize("NFKD", text).translate(_ASCII):
        if " " <= char <= "~" or char.isspace():
            kept += char
        elif base := re.match(r"LATIN (\w+) LETTER (\w) WITH", unicodedata.name(char, "")):
            kept += base[2] if base[1] == "CAPITAL" else base[2].lower()
    return " ".join(kept.split())


def forecast_title(forecast: Forecast) -> str:
    return f"The party wins {percent(forecast.won[-1])} of {plural(forecast.fights, 'fight')}"


def shot_stretch(chart: Chart) -> Stretch:
    """The stretch this shot falls in. A boundary belongs to the nearer one."""
    beyond = Stretch("out of range", chart.distance, 0)
    return next((s for s in chart.stretches if chart.distance <= s.until), beyond)


def chart_title(chart: Chart) -> str:
    shot = shot_stretch(chart)
    return f"{percent(shot.chance)} to hit at {number(chart.distance)} {chart.unit} ({shot.band})"
