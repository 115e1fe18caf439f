"""The house rules' lengths, given in feet and converted as squares are: 5 ft is 1.5 m."""

from functools import cache
from typing import NamedTuple

from rules.parsing.distance import SQUARE


class Sizes(NamedTuple):
    eye: float = 5
    legs: float = 1.5
    torso: float = 4
    head: float = 5.5
    prone: float = 1
    """The height of every part of someone who is lying down."""
    low_wall: float = 3
    high_wall: float = 4.5
    """Also the most that a wall may stand above someone who crosses it without climbing."""
    palisade: float = 10
    crossing: float = 10
    """The movement that crossing a low wall costs."""
    step: float = 5
    """The most height that is gained or lost without climbing."""
    beside: float = 5
    """How near a door someone must be to open it."""
    clearance: float = 1.25
    """How wide of a corner people walk, and how far short of a wall they stop."""
    crack: float = 0.5
    """Nobody fits through a gap of twice this."""


@cache
def sizes_in(unit: str) -> Sizes:
    foot = float(SQUARE[unit] / SQUARE["ft"])
    return Sizes(*(round(feet * foot, 6) for feet in Sizes()))
