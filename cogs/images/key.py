"""The key under a map: whose each token is, and what its other signs mean."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.images import canvas as c
from cogs.images import wording
from cogs.images.cast import Part, members
from cogs.images.frame import TEXT
from cogs.images.tokens import Token
from rules.parsing.text import plural

RADIUS, ROW, SIGN, GAP, MARGIN = 14, 40, 38, 16, 10
"""In px: a token in the key, a row, the room for a sign, that between entries, and that at each side."""
MOST_NAMES, NAME_WIDTH = 14, 190


class Entry(NamedTuple):
    text: str
    sign: Token | tuple[c.Layer, ...] = ()
    colour: str = c.MUTED


def names(cast: Sequence[Part], colours: dict[str, str]) -> list[Entry]:
    entries = []
    for part in cast[:MOST_NAMES]:
        first = part.markers[0]
        # A name that the font cannot show is in the alt text, with its letter.
        name = c.shorten(
            wording.plain(part.name) or ("NPC" if first.who.npc else "Character"), NAME_WIDTH, TEXT
        )
        text = members(name, part.markers, longest=12) + (
            f": {plural(part.hits, 'hit')}" if part.hits else ""
        )
        entries.append(
            Entry(text, Token(part.label(first), colours[first.who.side_name], RADIUS, first.who.npc), c.INK)
        )
    if rest := sum(len(part.markers) for part in cast[MOST_NAMES:]):
        entries.append(Entry(f"and {rest} more"))
    return entries


def states(tokens: Sequence[Token]) -> list[Entry]:
    """Only those that are in use."""
    plain = Token("", c.MUTED, RADIUS - 3)
    examples = (
        ("hit", plain._replace(hit=True), any(each.hit for each in tokens)),
        ("down", plain._replace(down=True), any(each.down for each in tokens)),
        ("hidden", plain._replace(hidden=True), any(each.hidden for each in tokens)),
        ("low cover", plain._replace(cover="low"), any(each.cover == "low" for each in tokens)),
        ("high cover", plain._replace(cover="high"), any(each.cover == "high" for each in tokens)),
    )
    return [Entry(name, example) for name, example, in_use in examples if in_use]


class Key:
    def __init__(self, entries: Sequence[Entry], width: int) -> None:
        self._placed: list[tuple[Entry, c.Point]] = []
        x, y = float(MARGIN), ROW / 2 + 6
        for entry in entries:
            wide = (SIGN if entry.sign else 0) + c.width(entry.text, TEXT)
            if x + wide > width - MARGIN and x > MARGIN:
                x, y = MARGIN, y + ROW
            self._placed.append((entry, (x, y)))
            x += wide + GAP
        self.height = round(y + ROW / 2 + 4)

    def draw(self, canvas: c.Canvas, top: int) -> None:
        for (text, sign, colour), (x, y) in self._placed:
            if isinstance(sign, Token):
                sign.draw(canvas, (x + RADIUS + 2, top + y))
            else:
                canvas.stamp((x + RADIUS + 2, top + y), *sign)
            start = x + (SIGN if sign else 0)
            canvas.write(text, [(start + c.width(text, TEXT) / 2, top + y)], colour, size=TEXT)
