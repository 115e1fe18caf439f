"""Finding squares to stand in, near some place."""

import math
from collections import deque
from collections.abc import Callable, Iterator

from rules.model.encounter import Point
from rules.model.terrain.level import Terrain

_FURTHEST = 10
"""In squares."""


def middle_of_square(at: Point, square: float) -> Point:
    return Point(z=at.z).shifted((at.x // square + 0.5) * square, (at.y // square + 0.5) * square)


def nearest_within(at: Point, square: float, columns: int, rows: int) -> tuple[Point, str]:
    """The middle of the nearest of that many squares, and the side of them that the place is on."""
    column, row = at.x // square, at.y // square
    north_south = "north" if row < 0 else "south" if row >= rows else ""
    east_west = "west" if column < 0 else "east" if column >= columns else ""
    column, row = min(max(column, 0), columns - 1), min(max(row, 0), rows - 1)
    return Point((column + 0.5) * square, (row + 0.5) * square), "-".join(
        filter(None, (north_south, east_west))
    )


def squares_apart(one: Point, other: Point, square: float) -> int:
    """0 for the same square, and 1 for any of the eight round it."""
    return int(max(abs(one.x // square - other.x // square), abs(one.y // square - other.y // square)))


def ring_of_squares(at: Point, square: float, ring: int) -> list[Point]:
    """The middles of those that are that many squares away."""
    middle, steps = middle_of_square(at, square), range(-ring, ring + 1)
    around = ((across, down) for across in steps for down in steps if max(abs(across), abs(down)) == ring)
    return [middle.shifted(across * square, down * square) for across, down in around]


def round_about(middle: Point, reach: float) -> Iterator[Point]:
    """Eight places just within reach of one, and at its height."""
    for eighth in range(8):
        angle = eighth * math.tau / 8
        yield middle.shifted(0.9 * reach * math.cos(angle), 0.9 * reach * math.sin(angle))


def beside_walls(terrain: Terrain, start: Point, within: float) -> Iterator[Point]:
    """The middles of the squares next to a wall, at someone's own height, nearest first."""
    square, middle = terrain.square, middle_of_square(start, terrain.square)
    most = min(_FURTHEST, math.ceil(within / square))
    steps = range(-most, most + 1)
    spots = (middle.shifted(across * square, down * square) for across in steps for down in steps)
    up_on_a_wall = terrain.on_rampart(start)
    for spot in sorted(spots, key=start.distance_to):
        if start.distance_to(spot) > within:
            return
        beside_one = terrain.barriers.near((spot.x, spot.y), square) and not terrain.in_wall(spot)
        if beside_one and terrain.on_map((spot.x, spot.y)) and terrain.on_rampart(spot) == up_on_a_wall:
            yield spot


def spreading(start: Point, square: float, as_far_as: Callable[[Point, Point], Point]) -> Iterator[Point]:
    """The middles of the squares that can be walked to, fewest steps away first."""
    queue, seen = deque([start]), set[Point]()
    while queue:
        here = queue.popleft()
        middle = middle_of_square(here, square)
        for across, down in (0, 1), (0, -1), (1, 0), (-1, 0):
            there = middle.shifted(across * square, down * square)
            if there not in seen and as_far_as(here, there) == there:
                seen.add(there)
                queue.append(there)
                yield there
