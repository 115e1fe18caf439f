"""Which part of the field a map shows, with y running down the picture and one scale for both axes."""

import math
from dataclasses import dataclass

from cogs.images import canvas as c
from cogs.images.tokens import radius_for
from rules.combat.figures import Map
from rules.engine import limits
from rules.model.maps import Grid
from rules.parsing.distance import SQUARE

# A phone shows a map about 300 px wide, where TEXT comes out near 11 px.
WIDTH, TEXT = 640, 23
LARGE = 1600
"""The most px each way of a whole map's ground."""
LARGEST_SQUARE = 100
AXIS, EDGE = 34, 6
"""In px: the strip above the plot that has the columns' names, and the border on its right."""
PADDING = 52
"""In px, between the outermost combatant and the edge of the plot."""
SHORTEST, SHORTEST_WITH_GROUND, TALLEST = 180, 380, 640
LEAST_SQUARES = 12
"""Across, so that a close fight still has ground around it."""


@dataclass(frozen=True, slots=True)
class Frame:
    plot: tuple[int, int, int, int]
    corner: c.Point
    """The place on the field that is at the top left of the plot."""
    scale: float
    """Pixels to a unit of length."""

    @property
    def width(self) -> int:
        """Of the whole picture."""
        return max(WIDTH, self.plot[2] + EDGE)

    @property
    def field(self) -> c.Box:
        """The part of the field that is in the plot."""
        (left, top, right, bottom), (x, y) = self.plot, self.corner
        return x, y, x + (right - left) / self.scale, y + (bottom - top) / self.scale

    def pixel(self, x: float, y: float) -> c.Point:
        return (
            self.plot[0] + (x - self.corner[0]) * self.scale,
            self.plot[1] + (y - self.corner[1]) * self.scale,
        )

    def inside(self, inset: float) -> c.Box:
        left, top, right, bottom = self.plot
        return left + inset, top + inset, right - inset, bottom - inset

    def shows(self, pixel: c.Point, inset: float = 0) -> bool:
        left, top, right, bottom = self.inside(inset)
        return left <= pixel[0] <= right and top <= pixel[1] <= bottom


def named_squares(figure: Map) -> Grid | None:
    """The squares to name along the edges. Walls with no map have them too, if everyone stands in one."""
    grid, walls = figure.layout.grid, figure.layout.walls
    if grid or not walls:
        return grid
    grid = Grid(limits.MAP_SQUARES, limits.MAP_SQUARES, float(SQUARE[figure.unit]))
    return grid if all(grid.holds(each.at.x, each.at.y) for each in figure.markers) else None


def frame_for(figure: Map) -> Frame:
    grid = figure.layout.grid
    square = grid.square if grid else float(SQUARE[figure.unit])
    least = LEAST_SQUARES * square
    is_all_the_ground = figure.whole or not (figure.markers or figure.mark)
    places = _places_in_the_fight(figure, least) + (
        _corners_of_the_ground(figure) if is_all_the_ground else []
    )
    xs, ys = zip(*places or [(0, 0)], strict=True)
    wide, high = max(xs) - min(xs), max(ys) - min(ys)
    left = _room_for_rows(figure, max(map(abs, ys)) + max(wide, high, least) / 2)

    if grid and is_all_the_ground:
        most = LARGE if figure.whole else WIDTH - EDGE - left
        scale = min(most / max(wide, high), LARGEST_SQUARE / square)
        plot = left, AXIS, left + round(wide * scale), AXIS + round(high * scale)
        return Frame(plot, (min(xs), min(ys)), scale)

    across, tallest = (LARGE, LARGE) if figure.whole else (WIDTH - EDGE - left, TALLEST)
    scale = min(
        across / (min(least, max(grid.width, least / 2)) if grid else least),
        (across - 2 * PADDING) / max(wide, square),
        (tallest - 2 * PADDING) / max(high, square),
    )
    down = min(tallest, max(round(high * scale) + 2 * PADDING, _least_height(figure, across)))
    x, y = min(xs) + (wide - across / scale) / 2, min(ys) + (high - down / scale) / 2
    frame = Frame((left, AXIS, left + across, AXIS + down), (x, y), scale)
    return _onto_the_map(frame, grid, (min(xs), min(ys), max(xs), max(ys))) if grid else frame


def _room_for_rows(figure: Map, furthest: float) -> int:
    """The width of the strip on the left. A fight along one line needs none."""
    if grid := named_squares(figure):
        return math.ceil(c.width(str(math.ceil(grid.rows)), TEXT)) + 14
    if figure.mark or figure.layout.walls or any(each.at.y for each in figure.markers):
        return math.ceil(c.width(f"{-furthest:,.0f}", TEXT)) + 14
    return EDGE


def _least_height(figure: Map, across: int) -> int:
    """Enough to see the ground, and for the tokens to be moved apart."""
    tokens = len(figure.markers)
    has_ground = figure.mark or figure.layout.grid or figure.layout.walls
    for_tokens = 2.5 * tokens * (2 * radius_for(tokens)) ** 2 / across
    return max(SHORTEST_WITH_GROUND if has_ground else SHORTEST, round(for_tokens))


def _onto_the_map(frame: Frame, grid: Grid, fight: c.Box) -> Frame:
    """The frame slid so as to show as little as it can of what is off the map, with the fight still in it."""
    corner = []
    for axis, extent in enumerate((grid.width, grid.depth)):
        start, shown = frame.corner[axis], frame.field[axis + 2] - frame.field[axis]
        margin = PADDING / 2 / frame.scale
        wanted = min(max(start, 0), extent - shown) if shown < extent else (extent - shown) / 2
        corner.append(min(max(wanted, fight[axis + 2] + margin - shown), fight[axis] - margin))
    return Frame(frame.plot, (corner[0], corner[1]), frame.scale)


def _corners_of_the_ground(figure: Map) -> list[c.Point]:
    if grid := figure.layout.grid:
        return [(0, 0), (grid.width, grid.depth)]
    return [end for wall in figure.layout.walls for end in ((wall.x1, wall.y1), (wall.x2, wall.y2))]


def _places_in_the_fight(figure: Map, least: float) -> list[c.Point]:
    """Everyone; or for a volley, its mark and those under it. A stray shaft does not widen the view."""
    places = {each: (each.at.x, each.at.y) for each in figure.markers}
    if figure.mark is None:
        return list(places.values())
    falls = [(shaft.x, shaft.y) for shaft in figure.shafts]
    distances = sorted(math.dist(fall, figure.mark) for fall in falls) or [0]
    reach = max(least / 2, distances[len(distances) * 3 // 4])
    under = [each for each, at in places.items() if each.hits or math.dist(at, figure.mark) <= reach]
    if not under:
        return [figure.mark, *falls]
    # The rest of a formation belongs in the picture, but not a member who is far off.
    groups = {each.who.group for each in under if each.who.group}
    under += [
        each
        for each, at in places.items()
        if each.who.group in groups and math.dist(at, figure.mark) <= 2 * reach
    ]
    return [figure.mark, *(places[each] for each in under)]
