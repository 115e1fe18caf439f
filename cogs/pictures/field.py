"""The field from above, with y running up the picture and one scale for both axes."""

import math

from cogs.pictures import canvas as c
from cogs.pictures import words
from cogs.pictures.crowd import Look, draw_crowd, name_crowd, pile_up
from rules.combat.figures import Map

PAD = 60  # px between the outermost thing framed and the edge of the plot
LEAST_SPAN = 20  # so that a lone marker still has ground around it
_ARROW = ((-36, -5), (8, -5), (8, -16), (36, 0), (8, 16), (8, 5), (-36, 5))
_SHAFTS = {False: [(c.star(12, 5), c.MUTED)], True: [(c.star(3, 12), c.PAPER), (c.star(3, 8), c.INK)]}
_Layers = list[tuple[c.Shape, str]]


def draw_map(figure: Map) -> c.Canvas:
    framed = [(m.x, m.y) for m in figure.markers if m.hits or not figure.mark]
    framed += [(s.x, s.y) for s in figure.shafts] + ([figure.mark] if figure.mark else [])
    xs, ys = zip(*framed or [(0, 0)], strict=True)
    span_x, span_y = (max(max(v) - min(v), LEAST_SPAN) for v in (xs, ys))
    mid_x, mid_y = ((max(v) + min(v)) / 2 for v in (xs, ys))
    # When everyone is on y = 0 there is no y axis to make room for.
    flat = not figure.mark and not any(ys)
    left = c.MARGIN if flat else 28 + c.width(f"{-max(map(abs, ys)) - max(span_x, span_y) / 2:,.0f}")
    right = c.WIDTH - c.MARGIN
    scale = min((right - left - 2 * PAD) / span_x, 440 / span_y)
    bottom = c.HEADER + (360 if flat else max(360, round(span_y * scale) + 2 * PAD))
    plot = (left, c.HEADER, right, bottom)
    centre = (left + right) / 2, (c.HEADER + bottom) / 2

    def place(x: float, y: float) -> c.Point:
        return centre[0] + (x - mid_x) * scale, centre[1] - (y - mid_y) * scale

    def in_view(at: c.Point, inset: float = 20) -> bool:
        return left + inset <= at[0] <= right - inset and c.HEADER + inset <= at[1] <= bottom - inset

    placed = [(at, m) for m in figure.markers if in_view(at := place(m.x, m.y))]
    piles = pile_up(placed)
    legend = _legend(figure, {p.look for p in piles})
    notes_y = bottom + 80 + max((y for (_, y), _, _ in legend), default=0) + 48
    canvas = c.Canvas(round(notes_y) + 32, words.map_title(figure))

    canvas.pen.rectangle(plot, c.PANEL)
    least = 100 / scale
    step = next(s for n in (1, 2, 5, 10) if (s := n * 10 ** math.floor(math.log10(least))) >= least)
    for n in range(-5, 6):
        x, y = ((round(mid / step) + n) * step for mid in (mid_x, mid_y))
        across, down = place(x, y)
        if in_view((across, centre[1]), 0):
            canvas.pen.line((across, c.HEADER, across, bottom), c.GRID, 2)
            canvas.write(words.number(x), [(across, bottom + 22)], c.MUTED)
        if in_view((centre[0], down), 0):
            canvas.pen.line((left, down, right, down), c.GRID, 2)
            if not flat:
                canvas.write(words.number(y), [(left - 10 - c.width(words.number(y)) / 2, down)], c.MUTED)

    for shaft in (s for s in figure.shafts if not s.struck):
        canvas.stamp(place(shaft.x, shaft.y), *_SHAFTS[False])
    draw_crowd(canvas, piles)
    for shaft in (s for s in figure.shafts if s.struck):
        canvas.stamp(place(shaft.x, shaft.y), *_SHAFTS[True])
    if figure.mark:
        x, y = place(*figure.mark)
        canvas.stamp((x, y), *_ring(34))
        canvas.claim(c.around((x, y), 34, 34))
        if figure.origin and figure.origin != figure.mark:
            angle = math.atan2(figure.origin[1] - figure.mark[1], figure.mark[0] - figure.origin[0])
            back = ((x - n * math.cos(angle), y - n * math.sin(angle)) for n in range(c.WIDTH, -1, -4))
            at = next(at for at in back if in_view(at, 40))
            canvas.stamp(at, (c.turned(_ARROW, angle), c.INK))
            canvas.claim(c.around(at, 34, 34))
    unnamed = name_crowd(canvas, piles, plot, words.stand_ins(figure))

    for (x, y), name, layers in legend:
        canvas.stamp((x + 22, bottom + 80 + y), *layers)
        canvas.write(name, [(x + 54 + c.width(name) / 2, bottom + 80 + y)])
    extras = {"out of view": len(figure.markers) - len(placed), "unlabelled": unnamed}
    notes = " · ".join(
        [f"grid {words.number(step)} {figure.unit}", *(f"{n} {what}" for what, n in extras.items() if n)]
    )
    canvas.write(notes, [(c.MARGIN + c.width(notes) / 2, notes_y)], c.MUTED)
    return canvas


def _ring(radius: int) -> _Layers:
    """A ring, so that whoever stands on the mark shows through it."""
    layers = []
    for colour, thick in ((c.PAPER, 4), (c.INK, 2)):
        outer, inner = c.star(48, radius + thick), c.star(48, radius - thick)
        layers.append(((*outer, outer[0], inner[0], *reversed(inner)), colour))
    return layers


def _legend(figure: Map, looks: set[Look]) -> list[tuple[c.Point, str, _Layers]]:
    """The symbols in use, flowed into rows."""
    keys = {"NPC" if look.npc else "character": Look(look.npc).layers() for look in sorted(looks)}
    for state in ("down", "hidden", "struck"):
        if having := [look for look in looks if getattr(look, state)]:
            keys[state] = Look(min(having).npc, **{state: True}).layers()
    for struck in sorted({s.struck for s in figure.shafts}):
        keys["hit" if struck else "miss"] = _SHAFTS[struck]
    if figure.mark:
        keys["mark"] = _ring(17)
        if figure.origin and figure.origin != figure.mark:
            keys["flight"] = [(tuple((x * 0.6, y * 0.6) for x, y in _ARROW), c.INK)]
    entries: list[tuple[c.Point, str, _Layers]] = []
    x, y = float(c.MARGIN), 0
    for name, layers in keys.items():
        wide = 54 + c.width(name)
        if x + wide > c.WIDTH - c.MARGIN:
            x, y = c.MARGIN, y + 50
        entries.append(((x, y), name, layers))
        x += wide + 24
    return entries
