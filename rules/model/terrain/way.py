"""A way from one place to another, and where someone who follows it stands."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.model.encounter import Point
from rules.model.terrain.index import TINY


class Leg(NamedTuple):
    """A straight part of a way."""

    to: Point
    length: float
    """The movement that it costs."""
    whole: bool = False
    """Whether it is done all at once or not at all, as crossing a wall or climbing is."""
    climb: float = 0
    drop: float = 0


@dataclass(frozen=True, slots=True)
class Way:
    start: Point
    legs: tuple[Leg, ...] = ()

    @property
    def end(self) -> Point:
        return self.legs[-1].to if self.legs else self.start

    @property
    def length(self) -> float:
        """With the cost of each low wall that is crossed, and each height that is climbed up or down."""
        return round(sum(leg.length for leg in self.legs), 6)

    @property
    def climb(self) -> float:
        """The height to be climbed; 0 if the way needs no climbing."""
        return round(sum(leg.climb for leg in self.legs), 6)

    @property
    def drop(self) -> float:
        """The height to be climbed down, which needs no test."""
        return round(sum(leg.drop for leg in self.legs), 6)

    @property
    def before_climb(self) -> "Way":
        """As far as the foot of the first climb."""
        first = next((number for number, leg in enumerate(self.legs) if leg.climb), len(self.legs))
        return Way(self.start, self.legs[:first])

    def up_to(self, length: float) -> "Way":
        """As much of it as that much movement covers."""
        here, legs = self.start, []
        for leg in self.legs:
            if leg.length > length + 10 * TINY:
                if not leg.whole and length > 0:
                    legs.append(Leg(here.towards(leg.to, length / leg.length), length))
                break
            legs.append(leg)
            here, length = leg.to, length - leg.length
        return Way(self.start, tuple(legs))

    def after(self, length: float) -> Point:
        """Where someone stands who follows it for that much movement: never in a wall or part-way up."""
        return self.up_to(length).end

    def until_near(self, target: Point, reach: float, will_do: Callable[[Point], bool]) -> "Way":
        """As far as the first place that is within reach of the target and will do."""
        here = self.start
        for number, leg in enumerate(self.legs):
            if here.distance_to(target) <= reach and will_do(here):
                return Way(self.start, self.legs[:number])
            share = None if leg.whole else _comes_within(here, leg.to, target, reach)
            if share is not None and will_do(there := here.towards(leg.to, share)):
                return Way(self.start, (*self.legs[:number], Leg(there, leg.length * share)))
            here = leg.to
        return self


def _comes_within(start: Point, end: Point, target: Point, reach: float) -> float | None:
    """How far along a line, from 0 to 1, it first comes within reach of the target."""
    length, gap = start.distance_to(end), start.distance_to(target)
    if not length:
        return None
    nearest = (length**2 + gap**2 - end.distance_to(target) ** 2) / (2 * length)
    # A little inside the reach, so that rounding the position leaves it in reach.
    room = (reach - 100 * TINY) ** 2 - (gap**2 - nearest**2)
    if room < 0:
        return None
    share = (nearest - math.sqrt(room)) / length
    return share if 0 <= share <= 1 else None
