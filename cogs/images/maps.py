"""The field from above: a grid, any volley, the combatants, their names and a legend."""

import math
from dataclasses import replace

from cogs.images import canvas as c
from cogs.images import wording
from cogs.images.frame import Frame, frame_for
from cogs.images.labels import draw_labels
from cogs.images.symbols import Symbol, draw_symbols, make_symbols
from rules.combat.figures import Map, Marker

_ARROW = ((-32, -5), (6, -5), (6, -15), (32, 0), (6, 15), (6, 5), (-32, 5))
_MISS, _HIT = (c.star(12, 5), c.MUTED), (c.star(12, 5), c.YELLOW)
_LEGEND_ROW, _LEGEND_INDENT = 54, 58


def draw_map(figure: Map) -> c.Canvas:
    frame = frame_for(figure)
    placed = [(marker, frame.pixel(marker.x, marker.y)) for marker in figure.markers]
    symbols = make_symbols([(marker, at) for marker, at in placed if frame.shows(at, 24)])
    legend = _lay_out(_legend(figure, symbols), top=frame.plot[3] + 80)
    notes_y = max((y for (_, y), _, _ in legend), default=frame.plot[3] + 24) + 48
    canvas = c.Canvas(round(notes_y) + 32, wording.map_title(figure))

    _draw_grid(canvas, frame)
    shafts_shown = _draw_volley(canvas, frame, figure)
    # Labels go first so that their lines run under the symbols.
    unnamed = draw_labels(canvas, symbols, frame.plot, wording.stand_ins(figure))
    draw_symbols(canvas, symbols)

    for (x, y), name, layers in legend:
        canvas.stamp((x + 24, y), *layers)
        canvas.write(name, [(x + _LEGEND_INDENT + c.width(name) / 2, y)])
    left_out = {
        "unnamed": unnamed,
        "out of view": len(placed) - len(symbols),
        "fell wide": len(figure.shafts) - shafts_shown,
    }
    notes = f"grid {wording.number(frame.grid_step)} {figure.unit}"
    notes += "".join(f" · {count} {what}" for what, count in left_out.items() if count)
    notes = c.shorten(notes, c.WIDTH - 2 * c.MARGIN)
    canvas.write(notes, [(c.MARGIN + c.width(notes) / 2, notes_y)], c.MUTED)
    return canvas


def _draw_grid(canvas: c.Canvas, frame: Frame) -> None:
    left, top, right, bottom = frame.plot
    canvas.pen.rectangle(frame.plot, c.PANEL)
    for line in range(-5, 6):
        x, y = ((round(middle / frame.grid_step) + line) * frame.grid_step for middle in frame.middle)
        across, down = frame.pixel(x, y)
        if left <= across <= right:
            canvas.pen.line((across, top, across, bottom), c.GRID, 2)
            canvas.write(wording.number(x), [(across, bottom + 22)], c.MUTED)
        if top <= down <= bottom:
            canvas.pen.line((left, down, right, down), c.GRID, 2)
            if frame.has_y_axis:
                canvas.write(wording.number(y), [(left - 10 - c.width(wording.number(y)) / 2, down)], c.MUTED)


def _draw_volley(canvas: c.Canvas, frame: Frame, figure: Map) -> int:
    """Returns how many shafts fell in view."""
    shown = 0
    for shaft in figure.shafts:
        if frame.shows(at := frame.pixel(shaft.x, shaft.y), 5):
            canvas.stamp(at, _HIT if shaft.struck else _MISS)
            shown += 1
    if figure.mark is None:
        return shown
    x, y = frame.pixel(*figure.mark)
    canvas.stamp((x, y), *_crosshairs(42))
    canvas.claim(c.around((x, y), 42, 42))
    if figure.origin and figure.origin != figure.mark:
        angle = math.atan2(figure.origin[1] - figure.mark[1], figure.mark[0] - figure.origin[0])
        path = ((x - back * math.cos(angle), y - back * math.sin(angle)) for back in range(c.WIDTH, -1, -4))
        at = next(at for at in path if frame.shows(at, 32))
        canvas.stamp(at, (c.turned(_ARROW, angle), c.INK))
        canvas.claim(c.around(at, 32, 32))
    return shown


def _crosshairs(radius: int) -> list[c.Layer]:
    tick = c.rectangle(radius * 0.5, -2, radius, 2)
    ticks = [(c.turned(tick, quarter * math.pi / 2), c.INK) for quarter in range(4)]
    return [(c.ring(radius * 0.8, 1.5), c.INK), *ticks]


def _legend(figure: Map, symbols: list[Symbol]) -> dict[str, list[c.Layer]]:
    """Only what is in use."""
    markers = [symbol.marker for symbol in symbols]
    character, npc = Marker("", 0, 0, npc=False), Marker("", 0, 0, npc=True)
    plain = npc if all(each.npc for each in markers) else character
    examples = (
        ("character", character, any(not each.npc for each in markers)),
        ("NPC", npc, any(each.npc for each in markers)),
        ("their turn", replace(plain, active=True), any(each.active for each in markers)),
        ("hit", replace(plain, hits=1), any(each.hits for each in markers)),
        ("down", replace(plain, down=True), any(each.down for each in markers)),
        ("hidden", replace(npc, hidden=True), any(each.hidden for each in markers)),
        ("low cover", replace(plain, cover="low"), any(each.cover == "low" for each in markers)),
        ("high cover", replace(plain, cover="high"), any(each.cover == "high" for each in markers)),
    )
    keys = {}
    for name, example, in_use in examples:
        if in_use:
            key = Symbol(example, (0, 0), 13, c.ORANGE if example.npc else c.BLUE)
            keys[name] = key.surround() + key.body()
    if not all(shaft.struck for shaft in figure.shafts):
        keys["miss"] = [_MISS]
    if figure.mark:
        keys["mark"] = _crosshairs(20)
        if figure.origin and figure.origin != figure.mark:
            keys["flight"] = [(tuple((x * 0.65, y * 0.65) for x, y in _ARROW), c.INK)]
    return keys


def _lay_out(keys: dict[str, list[c.Layer]], top: float) -> list[tuple[c.Point, str, list[c.Layer]]]:
    entries = []
    x, y = float(c.MARGIN), top
    for name, layers in keys.items():
        wide = _LEGEND_INDENT + c.width(name)
        if x + wide > c.WIDTH - c.MARGIN:
            x, y = c.MARGIN, y + _LEGEND_ROW
        entries.append(((x, y), name, layers))
        x += wide + 24
    return entries
