"""Moving tokens apart where they would overlap, since a token does not shrink with the map's scale."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from statistics import fmean, median

from cogs.images import canvas as c

Cell = tuple[int, int]
_CELLS_A_GAP = 3
"""Free places are looked for on a lattice that has this many cells between two tokens."""
_CELLS_UNDER_A_TOKEN = 49
_TRIES_ON_THIS_SIDE = 120
"""How many of the nearest cells are tried before a token may be moved across a wall."""


def spread(
    places: Sequence[c.Point], gap: float, room: c.Box, is_walled: Callable[[c.Point, c.Point], bool]
) -> list[c.Point]:
    """Where to draw each token: inside the room, a gap from the rest, and as near its place as that allows.

    Those that overlap none stay where they are. The rest keep their bearings from each other.
    """
    floor, drawn = _Floor(gap, room), list(places)
    for huddle in sorted(_huddles(places, gap), key=len):
        for index, wanted in _opened_out(huddle, places, gap):
            drawn[index] = floor.take(places[index], wanted, is_walled)
    return drawn


def _huddles(places: Sequence[c.Point], gap: float) -> list[list[int]]:
    """The indexes of the places, in sets that overlap each other."""
    huddles, rest = [], list(range(len(places)))
    while rest:
        huddle = [rest.pop(0)]
        for member in huddle:  # It grows as neighbours join.
            near = {other for other in rest if math.dist(places[member], places[other]) < gap}
            huddle += sorted(near)
            rest = [other for other in rest if other not in near]
        huddles.append(huddle)
    return huddles


def _opened_out(huddle: list[int], places: Sequence[c.Point], gap: float) -> list[tuple[int, c.Point]]:
    """The huddle enlarged about its middle until neighbours are a gap apart, from the middle outwards."""
    points = {places[index] for index in huddle}
    if len(points) == 1:
        return [(index, places[index]) for index in huddle]
    x, y = middle = fmean(at[0] for at in points), fmean(at[1] for at in points)
    spacing = median(min(math.dist(at, other) for other in points if other != at) for at in points)
    reach = max(math.dist(at, middle) for at in points)
    times = max(1, min((gap + 0.5) / spacing, gap * math.sqrt(len(huddle)) * 0.8 / reach))
    return [
        (index, (x + (places[index][0] - x) * times, y + (places[index][1] - y) * times))
        for index in sorted(huddle, key=lambda index: math.dist(places[index], middle))
    ]


class _Floor:
    """The room, and the places in it that are taken."""

    def __init__(self, gap: float, room: c.Box) -> None:
        self._gap, self._room, self._step = gap, room, gap / _CELLS_A_GAP
        self._taken: list[c.Point] = []
        columns, rows = self._cell(room[2:])
        self._free = {(column, row) for column in range(columns) for row in range(rows)}

    def take(self, place: c.Point, wanted: c.Point, is_walled: Callable[[c.Point, c.Point], bool]) -> c.Point:
        left, top, right, bottom = self._room
        at = min(max(wanted[0], left), right), min(max(wanted[1], top), bottom)
        if any(math.dist(at, other) < self._gap for other in self._taken) or is_walled(place, at):
            near = self._free_near(at)
            at = next((each for each in near if not is_walled(place, each)), None) or self._nearest_free(at)
        self._taken.append(at)
        column, row = self._cell(at)
        covered = ((column + across, row + down) for across, down in _offsets()[:_CELLS_UNDER_A_TOKEN])
        self._free -= {cell for cell in covered if math.dist(self._point(cell), at) < self._gap - 0.01}
        return at

    def _free_near(self, at: c.Point) -> list[c.Point]:
        column, row = self._cell(at)
        cells = ((column + across, row + down) for across, down in _offsets()[:_TRIES_ON_THIS_SIDE])
        return [self._point(cell) for cell in cells if cell in self._free]

    def _nearest_free(self, at: c.Point) -> c.Point:
        """The point itself if the room is full."""
        middle = self._cell(at)
        return self._point(min(self._free, key=partial(math.dist, middle))) if self._free else at

    def _cell(self, at: c.Point) -> Cell:
        return round((at[0] - self._room[0]) / self._step), round((at[1] - self._room[1]) / self._step)

    def _point(self, cell: Cell) -> c.Point:
        return self._room[0] + cell[0] * self._step, self._room[1] + cell[1] * self._step


@cache
def _offsets() -> list[Cell]:
    """From a cell to those around it, nearest first."""
    reach = range(-2 * _CELLS_A_GAP, 2 * _CELLS_A_GAP + 1)
    return sorted(((across, down) for across in reach for down in reach), key=lambda each: math.hypot(*each))
