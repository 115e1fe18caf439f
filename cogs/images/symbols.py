"""How a combatant is drawn on a map. A symbol is always centred on its place, and shrinks to fit."""

import math
from dataclasses import dataclass
from statistics import median_low

from cogs.images import canvas as c
from cogs.images import wording
from rules.combat.figures import Marker

SMALLEST, PROMINENT, NUMBERED, LARGEST = 5, 11, 16, 22
"""Radii in px. A member's number fits inside a symbol from NUMBERED up."""
_NPC_COLOURS = (c.ORANGE, c.PINK, c.GREEN, c.RED)


@dataclass(frozen=True, slots=True)
class Symbol:
    marker: Marker
    at: c.Point
    radius: int = NUMBERED
    colour: str = c.BLUE
    number: str = ""

    @property
    def reach(self) -> float:
        """How far from its place it is drawn, with whatever is around it."""
        if self.marker.hits or self.marker.active or self.marker.cover:
            return self.radius * 1.5 + 4
        return self.radius + 2

    def surround(self) -> list[c.Layer]:
        """What goes around it: a burst if hit, a ring on its turn, a wall for cover."""
        marker, radius = self.marker, self.radius
        layers = []
        if marker.hits and not marker.down:
            layers.append((c.star(8, radius * 1.5 + 4, radius * 1.1), c.YELLOW))
        if marker.active:
            layers.append((c.ring(radius * 1.5 + 2, 2), c.INK))
        if marker.cover:
            inner, outer = radius + 3, radius * 1.3 + 5
            layers.append((c.rectangle(-outer, inner, outer, outer), c.MUTED))
            if marker.cover == "high":
                layers.append((c.rectangle(-outer, -inner, -inner, outer), c.MUTED))
                layers.append((c.rectangle(inner, -inner, outer, outer), c.MUTED))
        return layers

    def body(self) -> list[c.Layer]:
        """A circle for a character, a square for an NPC and a cross for the fallen; hollow if hidden."""
        radius = self.radius
        colour = c.YELLOW if self.marker.hits else self.colour
        if self.marker.down:
            thickness = max(2, radius / 4)
            bar = c.rectangle(-radius, -thickness, radius, thickness)
            layers = [(c.turned(bar, angle), colour) for angle in (math.pi / 4, -math.pi / 4)]
            hollow = radius * 0.3
        else:
            layers = [(self._outline(radius), colour)]
            if radius >= PROMINENT:  # a dark edge on a small symbol would blot out its neighbours
                layers.insert(0, (self._outline(radius + 2), c.PAPER))
            hollow = radius * 0.75
        if self.marker.hidden:
            layers.append((self._outline(hollow), c.PAPER))
        return layers

    def _outline(self, radius: float) -> c.Shape:
        if self.marker.npc:
            half = radius * 0.9
            return c.rectangle(-half, -half, half, half)
        return c.star(24, radius)


def make_symbols(placed: list[tuple[Marker, c.Point]]) -> list[Symbol]:
    """The most important first. A group's members share a size and a colour."""
    points = [at for _, at in placed]
    fits: dict[tuple[bool, str], list[int]] = {}
    for marker, at in placed:
        fits.setdefault((marker.npc, marker.group), []).append(_radius_that_fits(at, points))
    groups = list(dict.fromkeys(marker.group for marker, _ in placed if marker.npc))
    contested = {at for each, at in placed if each.npc} & {at for each, at in placed if not each.npc}
    symbols = []
    for marker, at in placed:
        radius = median_low(fits[marker.npc, marker.group])
        if not marker.npc or (marker.active and not marker.group):
            radius = max(radius, PROMINENT)
        if at in contested:  # the square must show around the circle
            radius = NUMBERED + 2 if marker.npc else PROMINENT
        colour = _NPC_COLOURS[groups.index(marker.group) % len(_NPC_COLOURS)] if marker.npc else c.BLUE
        number = wording.member_number(marker)
        if marker.down or radius < NUMBERED or len(number) > 2 or _within(at, points, 2 * radius + 2) > 1:
            number = ""
        symbols.append(Symbol(marker, at, radius, colour, number))
    return sorted(symbols, key=lambda symbol: wording.importance(symbol.marker))


def _within(at: c.Point, points: list[c.Point], reach: float) -> int:
    return sum(abs(x - at[0]) < reach and abs(y - at[1]) < reach for x, y in points)


def _radius_that_fits(at: c.Point, points: list[c.Point]) -> int:
    """Those on the very same place do not count: no size would part them."""
    nearest = min((math.dist(at, other) for other in points if other != at), default=c.WIDTH)
    return max(SMALLEST, min(LARGEST, int(nearest * 0.36)))


def draw_symbols(canvas: c.Canvas, symbols: list[Symbol]) -> None:
    for symbol in symbols:
        canvas.stamp(symbol.at, *symbol.surround())
    # The fallen go underneath, and characters on top.
    for symbol in sorted(symbols, key=lambda each: (not each.marker.down, not each.marker.npc)):
        canvas.stamp(symbol.at, *symbol.body())
    for symbol in symbols:
        if symbol.number:
            colour = symbol.colour if symbol.marker.hidden else c.PAPER
            canvas.write_inside(symbol.number, symbol.at, symbol.radius, colour)
