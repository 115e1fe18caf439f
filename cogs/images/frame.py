"""Which part of the field a map shows, with y running up the picture and one scale for both axes."""

import math
from dataclasses import dataclass

from cogs.images import canvas as c
from rules.combat.figures import Map
from rules.parsing.distance import SQUARE

PADDING = 76  # px between the outermost combatant and the edge of the plot: room for a label
SHORTEST, TALLEST = 320, 640
LEAST_SQUARES = 6  # so that a lone combatant still has ground around them


@dataclass(frozen=True, slots=True)
class Frame:
    plot: c.Box
    middle: c.Point
    """The place on the field that is at the centre of the plot."""
    scale: float
    """Pixels to a unit of length."""
    has_y_axis: bool

    def pixel(self, x: float, y: float) -> c.Point:
        left, top, right, bottom = self.plot
        return (
            (left + right) / 2 + (x - self.middle[0]) * self.scale,
            (top + bottom) / 2 - (y - self.middle[1]) * self.scale,
        )

    def shows(self, pixel: c.Point, inset: float = 0) -> bool:
        left, top, right, bottom = self.plot
        return left + inset <= pixel[0] <= right - inset and top + inset <= pixel[1] <= bottom - inset

    @property
    def grid_step(self) -> float:
        """The smallest round length that leaves room for a number at each line."""
        least = 90 / self.scale
        power = 10.0 ** math.floor(math.log10(least))
        return next(step for times in (1, 2, 5, 10) if (step := times * power) >= least)


def frame_for(figure: Map) -> Frame:
    least = float(LEAST_SQUARES * SQUARE[figure.unit])
    xs, ys = zip(*_places_to_show(figure, least), strict=True)
    wide, high = max(xs) - min(xs), max(ys) - min(ys)
    has_y_axis = figure.mark is not None or any(ys)
    left, right = float(c.MARGIN), c.WIDTH - c.MARGIN
    if has_y_axis:
        left += c.width(f"{-max(map(abs, ys)) - max(wide, high, least) / 2:,.0f}")
    scale = min((right - left - 2 * PADDING) / max(wide, least), (TALLEST - 2 * PADDING) / max(high, least))
    height = TALLEST if figure.mark else max(SHORTEST, round(high * scale) + 2 * PADDING + 80)
    plot = left, c.HEADER, right, c.HEADER + min(height, TALLEST)
    return Frame(plot, (min(xs) + wide / 2, min(ys) + high / 2), scale, has_y_axis)


def _places_to_show(figure: Map, least: float) -> list[c.Point]:
    """Everyone; or for a volley, its mark and those under it. A stray shaft does not widen the view."""
    if figure.mark is None:
        return [(marker.x, marker.y) for marker in figure.markers] or [(0, 0)]
    falls = [(shaft.x, shaft.y) for shaft in figure.shafts]
    distances = sorted(math.dist(fall, figure.mark) for fall in falls) or [0]
    reach = max(least, distances[len(distances) * 3 // 4])
    under = [
        each for each in figure.markers if each.hits or math.dist((each.x, each.y), figure.mark) <= reach
    ]
    if not under:
        return [figure.mark, *falls]
    # The rest of a formation belongs in the picture, but not a member who is far off.
    groups = {each.group for each in under if each.group}
    under += [
        each
        for each in figure.markers
        if each.group in groups and math.dist((each.x, each.y), figure.mark) <= 2 * reach
    ]
    return [figure.mark, *((each.x, each.y) for each in under)]
