"""What a picture shows, already filtered for its viewer. Lengths are in the ruleset's unit."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Marker:
    """Someone standing on a map."""

    name: str
    x: float
    y: float
    npc: bool
    down: bool = False
    hits: int = 0
    hidden: bool = False
    group: str = ""
    """The name of the group that they are a member of, as the viewer may know it."""
    cover: str = ""
    """Empty, "low" or "high"."""
    active: bool = False
    """Whether it is their turn."""


@dataclass(frozen=True, slots=True)
class Shaft:
    """Where one lobbed shaft came down."""

    x: float
    y: float
    struck: bool


@dataclass(frozen=True, slots=True)
class Map:
    """The field from above; a volley adds its shafts, its mark and where it came from."""

    unit: str
    markers: tuple[Marker, ...]
    shafts: tuple[Shaft, ...] = ()
    mark: tuple[float, float] | None = None
    origin: tuple[float, float] | None = None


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


Figure = Map | Chart
