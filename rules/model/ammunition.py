"""Where ammunition can be. It only ever moves from one pile to another."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.engine.events import Event
from rules.engine.rows import Row
from rules.engine.stored import Id, Stored

Count = Annotated[int, Meta(gt=0, lt=1 << 31)]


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
    TIMBER = "timber"
    FLESH = "flesh"
    GAP = "gap"
    """A bare spot on an armoured target: flesh shaft by shaft, armour in bulk."""
    ARMOUR = "armour"
    ASTRAY = "astray"
    DROPPED = "dropped"


class Pile(Stored, frozen=True, order=True):
    owner: Id
    """A combatant; or a scene, for what can be looted there."""
    item: str
    place: Place
    weapon: str = ""
    encounter: Id = 0
    """For the field: 0 is the butts, which can be searched at any time."""
    rest: Rest = Rest.NONE
    target: Id = 0

    def at(self, place: Place) -> "Pile":
        """The same owner's pile of the same item in another place."""
        return Pile(self.owner, self.item, place)


class Move(Stored, frozen=True):
    source: Pile
    to: Pile
    number: Count


class Stock(Row, frozen=True, tag="stock"):
    key_by, group_by = "pile", "who"

    pile: Pile
    count: Count

    @property
    def who(self) -> int:
        return self.pile.owner


class Search(Row, frozen=True, tag="search"):
    """How a field stood when its encounter ended, kept until this character has searched it."""

    group_by, key_by = "who", "encounter"

    who: Id = 0
    encounter: Id = 0
    lost: bool = False
    ground: str = ""
    hazards: tuple[str, ...] = ()
    fled: tuple[Id, ...] = ()
    bulk: bool = False


class Tally(Stored, frozen=True):
    """One item in one quiver."""

    serviceable: int = 0
    loaded: int = 0
    damaged: int = 0
    on_field: int = 0

    @property
    def total(self) -> int:
        return self.serviceable + self.loaded + self.damaged + self.on_field

    def __str__(self) -> str:
        others = ((self.loaded, "loaded"), (self.damaged, "damaged"), (self.on_field, "on the field"))
        return ", ".join([f"{self.serviceable:,} serviceable", *(f"{n:,} {word}" for n, word in others if n)])


class Found(NamedTuple):
    """What a search gives back of one item; the rest is lost."""

    serviceable: int
    damaged: int = 0
    how: Event | None = None
    """Where they were looked for, in the ruleset's own terms."""


def tallies(stocks: Iterable[Stock]) -> dict[str, Tally]:
    """By item, in alphabetical order."""
    counts: dict[str, dict[str, int]] = {}
    for stock in stocks:
        places = counts.setdefault(stock.pile.item, {})
        if (place := stock.pile.place) is not Place.GONE:
            places[place.value] = places.get(place.value, 0) + stock.count
    return {item: Tally(**counts[item]) for item in sorted(counts)}


def net(moves: Iterable[Move]) -> Counter[Pile]:
    """What the moves add to each pile, or take from it."""
    change = Counter[Pile]()
    for move in moves:
        change[move.source] -= move.number
        change[move.to] += move.number
    return change
