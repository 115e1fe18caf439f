"""The field from above: the ground, its walls, any volley, the combatants and a key."""

import math
from typing import NamedTuple

from cogs.images import canvas as c
from cogs.images import ground, key, wording
from cogs.images.cast import Part, cast_of
from cogs.images.frame import TEXT, Frame, frame_for, named_squares
from cogs.images.spacing import spread
from cogs.images.tokens import Token, radius_for, side_colours
from cogs.images.walls import OPEN, SHUT, WINDOW, WallsInView
from rules.combat.figures import Map, Marker

_ARROW = ((-28, -4), (5, -4), (5, -13), (28, 0), (5, 13), (5, 4), (-28, 4))
_SHAFT_EDGE = c.star(8, 5), c.PAPER
_MISS, _HIT = (c.star(8, 3.5), c.MUTED), (c.star(8, 3.5), c.YELLOW)


class Piece(NamedTuple):
    marker: Marker
    token: Token
    place: c.Point
    """The pixel where they stand."""
    at: c.Point
    """The pixel where their token is, which is elsewhere if it would overlap another."""


def draw_map(figure: Map, picture: bytes | None = None) -> c.Canvas:
    frame = frame_for(figure)
    walls = WallsInView(frame, figure.layout.walls)
    cast = cast_in_view(figure, frame)
    pieces = set_out(figure, frame, cast, walls)
    entries = key.names(cast, {each.marker.who.side_name: each.token.colour for each in pieces}) + key.states(
        [each.token for each in pieces]
    )
    entries += _signs(figure, walls) + _notes(figure, frame, len(pieces))
    legend = key.Key(entries, frame.width)

    canvas = c.Canvas(frame.width, frame.plot[3] + legend.height)
    canvas.pen.rectangle(frame.plot, c.PANEL)
    grid = named_squares(figure)
    if grid and picture:
        ground.draw_picture(canvas, frame, grid, picture)
    if grid:
        ground.draw_squares(canvas, frame, grid, on_a_picture=bool(picture))
    else:
        ground.draw_lengths(canvas, frame)
    walls.draw(canvas)
    _draw_volley(canvas, frame, figure)
    _draw_pieces(canvas, pieces)
    walls.write_heights(canvas, figure.unit)
    legend.draw(canvas, frame.plot[3])
    return canvas


def cast_in_view(figure: Map, frame: Frame) -> list[Part]:
    parts = (
        part._replace(
            markers=[each for each in part.markers if frame.shows(frame.pixel(each.at.x, each.at.y), -1)]
        )
        for part in cast_of(figure.markers)
    )
    return [part for part in parts if part.markers]


def set_out(figure: Map, frame: Frame, cast: list[Part], walls: WallsInView) -> list[Piece]:
    labelled = [(marker, part.label(marker)) for part in cast for marker in part.markers]
    colours = side_colours(each.who for each in figure.markers)
    grid = figure.layout.grid
    radius = radius_for(len(labelled), grid.square * frame.scale if grid else math.inf)
    places = [frame.pixel(marker.at.x, marker.at.y) for marker, _ in labelled]
    drawn = spread(places, 2 * radius + 1, frame.inside(radius), walls.lie_between)
    pieces = []
    for (marker, label), place, at in zip(labelled, places, drawn, strict=True):
        who = marker.who
        token = Token(
            label,
            colours[who.side_name],
            radius,
            who.npc,
            marker.down,
            who.hidden,
            marker.hits > 0,
            marker.cover,
        )
        pieces.append(Piece(marker, token, place, at))
    return pieces


def _draw_pieces(canvas: c.Canvas, pieces: list[Piece]) -> None:
    """A token that was moved has a line to a dot where they stand."""
    for _, token, place, at in pieces:
        if math.dist(place, at) > token.radius:
            canvas.pen.line((place, at), token.colour, 2)
            canvas.stamp(place, (c.star(8, 6), c.PAPER), (c.star(8, 4), token.colour))
    # What is drawn around a token goes under its plain neighbours, so that it covers no label.
    for piece in sorted(pieces, key=lambda each: not (each.token.hit or each.token.cover)):
        piece.token.draw(canvas, piece.at)
        canvas.claim(c.around(piece.at, piece.token.radius - 3, piece.token.radius - 3))
    for marker, token, _, (x, y) in pieces:
        if marker.at.z:
            text = f"{'+' if marker.at.z > 0 else ''}{wording.number(marker.at.z)}"
            across, down = (half + token.radius - 2 for half in c.half_size(text, TEXT - 3))
            spots = [(x, y - down), (x, y + down), (x + across, y), (x - across, y)]
            canvas.write(text, spots, c.PAPER, c.INK, TEXT - 3)


def _draw_volley(canvas: c.Canvas, frame: Frame, figure: Map) -> None:
    if figure.mark is None:
        return
    for shaft in figure.shafts:
        if frame.shows(at := frame.pixel(shaft.x, shaft.y), 5):
            canvas.stamp(at, _SHAFT_EDGE, _HIT if shaft.struck else _MISS)
    x, y = frame.pixel(*figure.mark)
    canvas.stamp((x, y), *_crosshairs(42))
    if figure.origin and figure.origin != figure.mark:
        angle = math.atan2(figure.mark[1] - figure.origin[1], figure.mark[0] - figure.origin[0])
        path = (
            (x - back * math.cos(angle), y - back * math.sin(angle)) for back in range(frame.width, -1, -4)
        )
        at = next((at for at in path if frame.shows(at, 28)), (x, y))
        canvas.stamp(at, (c.turned(_ARROW, angle), c.INK))


def _crosshairs(radius: int) -> tuple[c.Layer, ...]:
    tick = c.rectangle(radius * 0.5, -2, radius, 2)
    ticks = [(c.turned(tick, quarter * math.pi / 2), c.INK) for quarter in range(4)]
    return (c.ring(radius * 0.8, 1.5), c.INK), *ticks


def _signs(figure: Map, walls: WallsInView) -> list[key.Entry]:
    entries, styles = [], walls.styles
    for style in (SHUT, OPEN, WINDOW):
        if style in styles:
            bar = c.rectangle(-13, -style.thickness / 2, 13, style.thickness / 2)
            entries.append(key.Entry(style.name, ((bar, style.colour),)))
    if not all(shaft.struck for shaft in figure.shafts):
        entries.append(key.Entry("miss", (_MISS,)))
    if figure.mark:
        entries.append(key.Entry("mark", _crosshairs(15)))
    if figure.mark and figure.origin and figure.origin != figure.mark:
        arrow = tuple((x * 0.55, y * 0.55) for x, y in _ARROW)
        far = wording.number(math.dist(figure.mark, figure.origin))
        entries.append(key.Entry(f"from {far} {figure.unit}", ((arrow, c.INK),)))
    return entries


def _notes(figure: Map, frame: Frame, shown: int) -> list[key.Entry]:
    grid = named_squares(figure)
    scale = (
        f"square {wording.number(grid.square)}" if grid else f"grid {wording.number(ground.grid_step(frame))}"
    )
    left_out = {
        "out of view": len(figure.markers) - shown,
        "fell wide": sum(not frame.shows(frame.pixel(shaft.x, shaft.y), 5) for shaft in figure.shafts),
    }
    notes = [f"{count} {what}" for what, count in left_out.items() if count]
    return [key.Entry(note) for note in (*notes, f"{scale} {figure.unit}")]
