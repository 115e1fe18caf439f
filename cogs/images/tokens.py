"""How a combatant is drawn: a token in their side's colour, with their letter or number on it."""

import math
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.images import canvas as c
from rules.model.combatant import FOE, NEUTRAL, PARTY, Who

LARGE, SMALL = 21, 17
"""A token's radius in px is one of these, whatever the map's scale."""
CROWD = 50
_USUAL_SIDES = {PARTY: c.BLUE, FOE: c.RED, NEUTRAL: "#d5d9e0"}
_FACTIONS = (c.GREEN, c.PINK, c.ORANGE, "#a996ff", "#b5d65a", "#c9a27e")


def radius_for(tokens: int, square: float = math.inf) -> int:
    """Small in a crowd, and where a large one would not fit in a square of that many px."""
    return SMALL if tokens > CROWD or square <= 2 * LARGE else LARGE


def side_colours(people: Iterable[Who]) -> dict[str, str]:
    """A further faction's colour follows from its name, so that it is the same from one map to the next."""
    colours = dict(_USUAL_SIDES)
    for _, side in sorted({(who.hidden, who.side_name) for who in people}):
        if side not in colours:
            first = zlib.crc32(side.encode()) % len(_FACTIONS)
            choices = _FACTIONS[first:] + _FACTIONS[:first]
            colours[side] = next((each for each in choices if each not in colours.values()), choices[0])
    return colours


class Token(NamedTuple):
    """Round for a character and square for an NPC. Each state has a shape, so none rests on colour."""

    label: str
    colour: str
    radius: int
    npc: bool = False
    down: bool = False
    hidden: bool = False
    hit: bool = False
    cover: str = ""

    def draw(self, canvas: c.Canvas, at: c.Point) -> None:
        sprite = _sprite(self)
        corner = round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)
        canvas.image.paste(sprite, corner, sprite)


@lru_cache(maxsize=256)
def _sprite(token: Token) -> Image.Image:
    reach = token.radius + 10
    # Clear, but as dark as a token's edge: smoothed edges take on some of this colour.
    sprite = Image.new("RGBA", (2 * reach, 2 * reach), f"{c.PAPER}00")
    for shape, colour in _layers(token):
        c.paint(sprite, (reach, reach), c.mask_of(shape), colour)
    sizes = range(round(token.radius * 1.35), 8, -1)
    size = next((each for each in sizes if c.width(token.label, each) <= token.radius * 1.6), 8)
    ink = token.colour if token.down else c.PAPER
    c.paint(sprite, (reach, reach), c.lettering(token.label, size, bold=True), ink)
    return sprite


def _layers(token: Token) -> list[c.Layer]:
    radius, layers = token.radius, []
    if token.hit:
        layers.append((c.star(12, radius + 9, radius + 1), c.YELLOW))
    if token.cover:
        outer = radius + 5
        top = -radius * 0.6 if token.cover == "high" else radius * 0.5
        layers.append((c.rectangle(-outer - 1, top - 1, outer + 1, outer + 1), c.PAPER))
        layers.append((c.rectangle(-outer, top, outer, outer), c.INK))
    layers += [(_outline(radius + 1, token.npc), c.PAPER), (_outline(radius - 1, token.npc), token.colour)]
    if token.hidden:
        notch = c.rectangle(radius * 0.7, -2, radius + 1, 2)
        layers += [(c.turned(notch, eighth * math.pi / 4), c.PAPER) for eighth in range(8)]
    if token.down:
        layers.append((_outline(radius - 3.5, token.npc), c.PAPER))
    return layers


def _outline(radius: float, square: bool) -> c.Shape:
    if not square:
        return c.star(32, radius)
    side, cut = radius * 0.94, radius * 0.6
    quarter = ((cut, -side), (side, -cut))
    return tuple(corner for turn in range(4) for corner in c.turned(quarter, turn * math.pi / 2))
