"""A body: numbered zones, the parts in each, and the locations on each part."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from rules.parsing.names import Names
from rules.rulesets.mastery.modes import Mode

Limb = Literal["head", "torso", "arm", "leg", "none"]
Tier = Literal["none", "low", "medium", "high"]


class Location(NamedTuple):
    name: str
    bare: str
    """Without its side, as armour names it."""
    part: str
    roles: frozenset[str]
    """Vital, core, manipulator or locomotor: they say which skills a wound here impairs."""
    limb: Limb
    """It says which mishap a wound here calls. Only what can hold and drop something is an arm."""
    weight: int
    shock: int
    bleeding: Tier


class Part(NamedTuple):
    name: str
    weight: int
    locations: tuple[Location, ...]


class Zone(NamedTuple):
    name: str
    first: int
    numbers: int
    """How many zone numbers it takes, counting from `first`."""
    parts: tuple[Part, ...]


def without_side(name: str) -> str:
    return name.removeprefix("left ").removeprefix("right ")


@dataclass(frozen=True, eq=False)
class Body:
    zones: tuple[Zone, ...]
    scale: int = 100
    """In hundredths, so that injury thresholds are exact."""
    natural: Mapping[str, int] = field(default_factory=dict)
    """What its hide stops, by aspect."""
    reach: int = 0
    """Feet that it adds to a mode's length."""
    move: int = 0
    """Feet a round."""
    flies: bool = False
    timid: bool = False
    """Whether it runs from a fight."""
    attacks: tuple[Mode, ...] = ()

    @cached_property
    def has_arms(self) -> bool:
        return any(at.limb == "arm" for at in self.locations.values())

    @cached_property
    def numbered(self) -> tuple[Zone, ...]:
        """The zone at each number, from 1."""
        return tuple(zone for zone in self.zones for _ in range(zone.numbers))

    @cached_property
    def locations(self) -> dict[str, Location]:
        return {at.name: at for zone in self.zones for part in zone.parts for at in part.locations}

    @cached_property
    def aims(self) -> dict[str, Zone]:
        """Every name for somewhere to aim, broadest first, with the zone that it means."""
        found = {zone.name: zone for zone in self.zones}
        for zone in self.zones:
            for part in zone.parts:
                found.setdefault(without_side(part.name), zone)
                found.setdefault(part.name, zone)
        for zone in self.zones:
            for at in (at for part in zone.parts for at in part.locations):
                found.setdefault(at.bare, zone)
                found.setdefault(at.name, zone)
        return found

    @cached_property
    def aim_names(self) -> Names[str]:
        return Names.of(self.aims)
