"""What a picture shows, already filtered for its viewer. Lengths are in the ruleset's unit.

Two figures that are equal make the same picture, so one need only be drawn when it differs from the last.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rules.combat.seen import SeenFighter
from rules.model.combatant import Who
from rules.model.encounter import Point
from rules.model.game import Game
from rules.model.ground import ground_of
from rules.model.maps import Layout
from rules.parsing.text import percent

NO_LAYOUT = Layout()


class Marker(NamedTuple):
    """Someone standing on a map."""

    who: Who
    at: Point
    down: bool = False
    cover: str = ""
    """Empty, "low" or "high"."""
    hits: int = 0


class Shaft(NamedTuple):
    """Where one lobbed shaft came down."""

    x: float
    y: float
    struck: bool


@dataclass(frozen=True, slots=True)
class Map:
    """The field from above; a volley adds its shafts, its mark and where it came from."""

    unit: str
    markers: tuple[Marker, ...] = ()
    shafts: tuple[Shaft, ...] = ()
    mark: tuple[float, float] | None = None
    origin: tuple[float, float] | None = None
    layout: Layout = NO_LAYOUT
    whole: bool = False
    """A large copy of all the ground, in place of the part where the fight is."""

    @property
    def picture(self) -> str:
        """The key of the kept picture that it is drawn on, if it has one."""
        return self.layout.grid.picture if self.layout.grid else ""


def scene_map(game: Game, seen: Iterable[SeenFighter], *, whole: bool = False) -> Map | None:
    """The encounter's ground with those whom a viewer sees on it. None if there is nothing to draw."""
    markers = [Marker(each.who, each.position, each.down, each.cover) for each in seen if each.position]
    layout = ground_of(game, game.scene).layout
    if not markers and layout == NO_LAYOUT:
        return None
    # In a fixed order, so that a new turn order is not a new picture.
    markers.sort(key=lambda marker: marker.who.id)
    return Map(game.book.unit, tuple(markers), layout=layout, whole=whole)


def whole_map(unit: str, layout: Layout) -> Map:
    """A map that is not loaded yet, with nobody on it."""
    return Map(unit, layout=layout, whole=True)


@dataclass(frozen=True, slots=True)
class Stretch:
    """A run of distances, from where the last one ended, over which the chance to hit is level."""

    band: str
    until: float
    chance: float


@dataclass(frozen=True, slots=True)
class Chart:
    """The chance to hit (0 to 1) against distance, with this shot's distance marked."""

    unit: str
    stretches: tuple[Stretch, ...]
    distance: float


class Risk(NamedTuple):
    """One character's chances in a fight, from 0 to 1."""

    name: str
    falls: float
    """Of falling at all, dying included."""
    dies: float | None
    """None if the rules have no death."""

    @property
    def text(self) -> str:
        dies = "" if self.dies is None else f", dies {percent(self.dies)}"
        return f"falls {percent(self.falls)}{dies}"


@dataclass(frozen=True, slots=True)
class Forecast:
    """How an encounter went when it was played many times."""

    fights: int
    won: tuple[float, ...]
    lost: tuple[float, ...]
    """The shares of fights that the party had won and lost by the end of each round, from the first."""
    risks: tuple[Risk, ...]


Figure = Map | Chart | Forecast
