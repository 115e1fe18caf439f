"""Where ammunition can be. It only ever moves from one pile to another."""

from enum import StrEnum
from typing import NamedTuple


class Place(StrEnum):
    SERVICEABLE = "serviceable"
    LOADED = "loaded"
    DAMAGED = "damaged"
    FIELD = "on_field"
    GONE = "gone"
    SUPPLY = "supply"
    """The world outside the quiver: bottomless, and the only pile with no count."""


class Rest(StrEnum):
    """What a loosed shaft ended up in."""

    NONE = ""
    GROUND = "ground"
    BUTT = "butt"
    FLESH = "flesh"
    GAP = "gap"
    """A bare spot on an armoured target: flesh shaft by shaft, armour in bulk."""
    ARMOUR = "armour"
    ASTRAY = "astray"
    DROPPED = "dropped"


class Pile(NamedTuple):
    owner: int
    item: str
    place: Place
    weapon: str = ""
    encounter: int = 0
    """For the field: 0 is the butts, which can be searched at any time."""
    rest: Rest = Rest.NONE
    target: int = 0


class Move(NamedTuple):
    source: Pile
    to: Pile
    number: int


class Tally(NamedTuple):
    """One item in one quiver."""

    serviceable: int = 0
    loaded: int = 0
    damaged: int = 0
    on_field: int = 0

    def __str__(self) -> str:
        rest = zip(self[1:], ("loaded", "damaged", "on the field"), strict=True)
        return ", ".join([f"{self.serviceable:,} serviceable", *(f"{n:,} {word}" for n, word in rest if n)])
