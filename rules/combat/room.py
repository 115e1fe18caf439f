"""Where someone can stand: not on top of another, and on a map in the middle of a square."""

import math
from collections.abc import Iterator

from rules.combat import roster, sight
from rules.model.encounter import Point
from rules.model.fighter import Fighter
from rules.model.terrain.squares import middle_of_square, ring_of_squares, squares_apart

SHARE = 0.7
"""The share of an arm's length that is kept between people."""
_MARGIN = 0.0001
_PEOPLE_A_UNIT = 20
"""How many places can be compared for one unit of effort."""


def is_taken(mover: Fighter, at: Point, *, but_for_the_fallen: bool = False) -> bool:
    """The hidden take no room, or the gap that others left round them would give them away."""
    field = mover.game.battlefield
    ground, room = field.ground, field.arms_length * SHARE
    mover.game.effort.spend(len(field.positions) // _PEOPLE_A_UNIT)

    def is_on(other: Point) -> bool:
        if ground.one_to_a_square:
            return abs(other.z - at.z) <= room and not squares_apart(other, at, ground.square)
        return abs(other.x - at.x) <= field.arms_length and other.distance_to(at) <= room

    there = (who for who, other in field.positions.items() if who != mover.id and is_on(other))
    people = (field.characters.get(each) or field.npcs.get(each) for each in there)
    seen = (who for who in people if who and not who.hidden)
    return any(not (but_for_the_fallen and roster.known(mover.game, who.id).down) for who in seen)


def settled(mover: Fighter, at: Point) -> Point:
    """On a map, the middle of its square, unless a wall cuts that off."""
    ground = mover.game.battlefield.ground
    middle = middle_of_square(at, ground.square)
    return middle if ground.one_to_a_square and ground.as_far_as(at, middle) == middle else at


def squares_near(mover: Fighter, at: Point, here: Point) -> Iterator[Point]:
    """The free ones that are a step from that place, and nearer to it than `here` is."""
    ground = mover.game.battlefield.ground
    around = (middle_of_square(at, ground.square), *ring_of_squares(at, ground.square, 1))
    for spot in sorted(around, key=lambda spot: (at.distance_to(spot), here.distance_to(spot))):
        is_near = at.distance_to(spot) <= ground.square and at.distance_to(spot) < at.distance_to(here)
        if is_near and ground.as_far_as(at, spot) == spot and not is_taken(mover, spot):
            yield spot


def spots_to_strike_from(mover: Fighter, other: Fighter, coming_from: Point) -> Iterator[Point]:
    """The free ones first. Among walls one may stand over the fallen, or a body would seal a passage."""
    yield from spots_round(mover, other, coming_from, rings=1)
    if mover.game.battlefield.ground.walls:
        spots = spots_round(mover, other, coming_from, rings=1, over_the_fallen=True)
        yield from (spot for spot in spots if is_taken(mover, spot))


def spots_round(
    mover: Fighter, other: Fighter, coming_from: Point, *, rings: int, over_the_fallen: bool = False
) -> Iterator[Point]:
    """Free places with a line to the other, the nearest ring first and the near side of each first."""
    ground, reach = mover.game.battlefield.ground, mover.game.book.arms_length
    there, is_lying = mover.game.battlefield.positions[other.id], sight.is_lying(other)
    for ring in range(1, rings + 1):
        if ground.one_to_a_square:
            spots = sorted(ring_of_squares(there, ground.square, ring), key=coming_from.distance_to)
        else:
            spots = [*_circle(there, coming_from, ring * reach, 8 * ring)]
        for spot in spots:
            has_a_floor = not there.z or ground.as_far_as(there, spot) == spot
            is_open = has_a_floor and ground.on_map(spot) and not ground.in_wall(spot)
            is_free = is_open and not is_taken(mover, spot, but_for_the_fallen=over_the_fallen)
            if is_free and ground.cover(spot, there, target_prone=is_lying) != "full":
                yield spot


def _circle(middle: Point, coming_from: Point, radius: float, places: int) -> Iterator[Point]:
    facing = math.atan2(coming_from.y - middle.y, coming_from.x - middle.x)
    for n in range(places):
        angle = facing + (n + 1) // 2 * (-1) ** n * math.tau / places
        spot = step_from(middle, angle, radius)
        # Rounding must not leave them just out of reach.
        yield spot if spot.distance_to(middle) <= radius else step_from(middle, angle, radius - _MARGIN)


def step_from(start: Point, angle: float, length: float) -> Point:
    return start.shifted(length * math.cos(angle), length * math.sin(angle))
