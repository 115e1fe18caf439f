"""Names on a map. Each goes where it covers nothing, with a line to those it names, or is left out."""

import math
from collections.abc import Iterator

from cogs.images import canvas as c
from cogs.images import wording
from cogs.images.symbols import Symbol
from rules.combat.figures import Marker
from rules.parsing.text import plural

MOST_LABELS, MOST_LINES = 20, 6
NAME_WIDTHS = (230, 120)
"""In px. A name is cut to the second where there is no room for the first."""
GROUP_GAP, TOUCHING = 170, 20
"""In px. Members of a group share a label within the first, and others within the second."""
# Up and down come first because the usual field is one horizontal line.
_DIRECTIONS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
_LINE_LENGTHS = (10, 28, *range(50, 340, 24))


def draw_labels(canvas: c.Canvas, symbols: list[Symbol], plot: c.Box, stand_ins: dict[str, str]) -> int:
    """Returns how many combatants no label had room for."""
    for symbol in symbols:
        canvas.claim(c.around(symbol.at, symbol.reach, symbol.reach))
    named = 0
    for cluster in _clusters(symbols)[:MOST_LABELS]:
        texts = dict.fromkeys(_text(cluster, stand_ins, room) for room in NAME_WIDTHS)
        if any(_draw_label(canvas, cluster, plot, text) for text in texts):
            named += len(cluster)
    return len(symbols) - named


def _clusters(symbols: list[Symbol]) -> list[list[Symbol]]:
    """The symbols that share a label, in the order of each one's most important."""
    clusters, rest = [], list(symbols)
    while rest:
        cluster = [rest.pop(0)]
        for member in cluster:  # grows as neighbours join
            apart = []
            for other in rest:
                if _share_a_label(member, other):
                    cluster.append(other)
                else:
                    apart.append(other)
            rest = apart
        clusters.append(cluster)
    return clusters


def _share_a_label(one: Symbol, other: Symbol) -> bool:
    a, b = one.marker, other.marker
    if (a.group, a.npc, a.active) != (b.group, b.npc, b.active):
        return False
    return math.dist(one.at, other.at) < (GROUP_GAP if a.group else TOUCHING)


def _text(cluster: list[Symbol], stand_ins: dict[str, str], room: int) -> str:
    by_name: dict[str, list[Marker]] = {}
    for symbol in sorted(cluster, key=lambda each: each.at[1]):
        by_name.setdefault(wording.shared_name(symbol.marker), []).append(symbol.marker)
    rows = list(by_name.values())
    if len(rows) > MOST_LINES:
        rows = rows[: MOST_LINES - 1]
    lines = [_line(markers, stand_ins, room) for markers in rows]
    if more := len(cluster) - sum(map(len, rows)):
        lines.append(f"and {more} more")
    return "\n".join(lines)


def _line(markers: list[Marker], stand_ins: dict[str, str], room: int) -> str:
    name = wording.shared_name(markers[0])
    name = c.shorten(stand_ins.get(name) or wording.plain(name), room)
    text = wording.members(name, markers, longest=12)
    if hits := sum(marker.hits for marker in markers):
        return f"{text}: {plural(hits, 'hit')}"
    return text


def _draw_label(canvas: c.Canvas, cluster: list[Symbol], plot: c.Box, text: str) -> bool:
    half = c.half_size(text)
    for start, end, centre in _positions(cluster, half, plot):
        if canvas.free(c.around(centre, *half), plot) and not canvas.crosses_text(start, end):
            colour = cluster[0].colour
            canvas.line(start, end, colour, 3)
            if cluster[0].marker.active:
                return canvas.write(text, [centre], c.PAPER, c.INK)
            return canvas.write(text, [centre], colour, c.PAPER)
    return False


def _positions(
    cluster: list[Symbol], half: c.Point, plot: c.Box
) -> Iterator[tuple[c.Point, c.Point, c.Point]]:
    """Where a label could go, nearest first: the two ends of its line, and its own centre."""
    middle = [sum(symbol.at[axis] for symbol in cluster) / len(cluster) for axis in (0, 1)]
    central = sorted(cluster, key=lambda symbol: math.dist(symbol.at, middle))
    outermost = [max(central, key=lambda each: each.at[0] * dx + each.at[1] * dy) for dx, dy in _DIRECTIONS]
    for length in _LINE_LENGTHS:
        for (dx, dy), symbol in zip(_DIRECTIONS, outermost, strict=True):
            (x, y), out = symbol.at, symbol.reach + length
            end = x + dx * out, y + dy * out
            # The label stops short of the line's last pixels, which are claimed once it is drawn.
            across, down = end[0] + dx * (half[0] + 3), end[1] + dy * (half[1] + 3)
            if not dx:
                across = min(max(x, plot[0] + half[0] + 1), plot[2] - half[0] - 1)
            yield symbol.at, end, (across, down)
