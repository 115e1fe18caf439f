"""Markers on a map: their symbols, and their names where there is room."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cogs.pictures import canvas as c
from cogs.pictures import words
from rules.combat.figures import Marker
from rules.parsing.text import plural

RADIUS = 17
NEIGHBOURS = 90  # px; like-named symbols closer than this share a label
MOST_LABELS, THRONG = 24, 40
_BURST = c.star(10, 27, 17)
# Up and down come first because the usual field is one horizontal line.
_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))


class Look(NamedTuple):
    npc: bool = False
    down: bool = False
    hidden: bool = False
    struck: bool = False

    @property
    def colour(self) -> str:
        return c.ORANGE if self.npc else c.BLUE

    def layers(self) -> list[tuple[c.Shape, str]]:
        corners, radius = (4, RADIUS) if self.npc else (24, RADIUS - 3)
        layers = [(_BURST, c.YELLOW)] if self.struck else []
        layers += [(c.star(corners, radius + 3), c.PAPER), (c.star(corners, radius), self.colour)]
        if self.hidden:
            layers.append((c.star(corners, radius * 0.65), c.PAPER))
        if self.down:
            for colour, thick in ((c.PAPER, 4), (c.INK, 2)):
                bar = ((-25, -thick), (25, -thick), (25, thick), (-25, thick))
                layers.append((c.turned(bar, -math.pi / 4), colour))
        return layers


@dataclass(slots=True)
class Pile:
    """Markers that look alike and stand too close to be drawn apart."""

    at: c.Point
    look: Look
    markers: list[Marker]


def pile_up(placed: Iterable[tuple[c.Point, Marker]]) -> list[Pile]:
    """Piles in order of importance: the struck, then characters, then the rest."""
    piles: list[Pile] = []
    for at, m in sorted(placed, key=lambda p: (not p[1].hits, p[1].npc, p[1].down)):
        look = Look(m.npc, m.down, m.hidden, m.hits > 0)
        if pile := next((p for p in piles if p.look == look and math.dist(p.at, at) < RADIUS), None):
            pile.markers.append(m)
        else:
            piles.append(Pile(at, look, [m]))
    return piles


def draw_crowd(canvas: c.Canvas, piles: list[Pile]) -> None:
    for i, pile in enumerate(piles):
        # Unlike symbols on one spot would hide each other, so the later one steps aside.
        x, y = pile.at
        others = [p.at for p in piles[:i] if p.look != pile.look]
        spots = ((x + dx * n, y + dy * n) for n in (0, 36) for dx, dy in _WAYS)
        pile.at = next((s for s in spots if all(math.dist(s, o) > 26 for o in others)), pile.at)
        canvas.pen.line(((x, y), pile.at), c.MUTED, 2)
    for pile in reversed(piles):
        canvas.stamp(pile.at, *pile.look.layers())


def name_crowd(canvas: c.Canvas, piles: list[Pile], plot: c.Box, stand_ins: dict[str, str]) -> int:
    """Label the piles, and return how many markers no label had room for."""
    # In a throng, the name of a character or of someone struck may cover a bystander.
    coverable = [p for p in piles if p.look.npc and not p.look.struck and len(piles) > THRONG]
    unnamed = 0
    for tier in ([p for p in piles if p not in coverable], coverable):
        for pile in tier:
            reach = RADIUS + (7 if pile.look.struck else 0)
            canvas.claim(c.around(pile.at, reach, reach))
        for i, group in enumerate(_groups(tier)):
            if i >= MOST_LABELS or not _label(canvas, group, plot, stand_ins):
                unnamed += sum(len(p.markers) for p in group)
    return unnamed


def _groups(piles: list[Pile]) -> list[list[Pile]]:
    """Piles that share a label. A few struck keep their own, since who was hit is the news."""
    few_struck = sum(p.look.struck for p in piles) <= 6
    kinds: dict[object, list[Pile]] = {}
    for i, p in enumerate(piles):
        stems = frozenset(words.split(m.name)[0] for m in p.markers)
        kinds.setdefault(i if p.look.struck and few_struck else (p.look, stems), []).append(p)
    groups = []
    for rest in kinds.values():
        while rest:
            group = [rest.pop(0)]
            for member in group:  # grows as neighbours join
                group += [p for p in rest if math.dist(p.at, member.at) < NEIGHBOURS]
                rest = [p for p in rest if math.dist(p.at, member.at) >= NEIGHBOURS]
            groups.append(group)
    return groups


def _label(canvas: c.Canvas, group: list[Pile], plot: c.Box, stand_ins: dict[str, str]) -> bool:
    markers = [m for pile in group for m in pile.markers]
    # The member furthest out each way is the one a label on that side can reach.
    middle = sum(p.at[0] for p in group) / len(group), sum(p.at[1] for p in group) / len(group)
    central = sorted((p.at for p in group), key=lambda at: math.dist(at, middle))
    anchors = [max(central, key=lambda at: at[0] * dx + at[1] * dy) for dx, dy in _WAYS]
    for text in dict.fromkeys(_text(markers, rows, stand_ins) for rows in (6, 2)):
        wide, high = c.half_size(text)
        for gap in (28, 48, 68, 104, 140):
            for (dx, dy), (x, y) in zip(_WAYS, anchors, strict=True):
                end = x + dx * gap, y + dy * gap
                spot = end[0] + dx * wide, end[1] + dy * high
                if not dx:
                    spot = min(max(x, plot[0] + wide + 1), plot[2] - wide - 1), spot[1]
                if canvas.free(c.around(spot, wide, high), plot) and not _crosses_text(canvas, (x, y), end):
                    canvas.write(text, [spot], c.YELLOW if markers[0].hits else group[0].look.colour, c.PAPER)
                    rim = x + dx * 12, y + dy * 12
                    canvas.line(rim, end, c.PAPER, 7)
                    canvas.line(rim, end, c.INK, 3)
                    return True
    return False


def _crosses_text(canvas: c.Canvas, start: c.Point, end: c.Point) -> bool:
    path = [
        (start[0] + (end[0] - start[0]) * n / 12, start[1] + (end[1] - start[1]) * n / 12) for n in range(13)
    ]
    return any(b[0] <= x <= b[2] and b[1] <= y <= b[3] for _, b in canvas.written for x, y in path)


def _text(markers: list[Marker], rows: int, stand_ins: dict[str, str]) -> str:
    entries = words.collapse(m.name for m in markers)
    shown = entries if len(entries) <= rows else entries[: rows - 1]
    lines, left = [], len(markers)
    for stem, runs in shown:
        size = sum(s == stem and bool(n) == bool(runs) for s, n in (words.split(m.name) for m in markers))
        left -= size
        name = c.shorten(stand_ins.get(stem) or words.plain(stem), 210)
        lines.append(name + (runs if len(runs) <= 14 else f" ({size})"))
    if left and shown != entries:
        lines.append(f"+{left} more")
    if hits := sum(m.hits for m in markers):
        lines[-1] += f": {plural(hits, 'hit')}"
    return "\n".join(lines)
