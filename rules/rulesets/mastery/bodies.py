"""A body: numbered zones, the parts in each, and the locations on each part."""

from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import Field

from rules.engine.stored import Frozen
from rules.parsing.names import Names

Limb = Literal["head", "torso", "arm", "leg", "none"]
Tier = Literal["none", "low", "medium", "high"]


class LocationEntry(Frozen):
    name: str
    sides: tuple[str, ...] = ("",)
    weight: int = Field(1, gt=0)
    shock: int
    bleeding: Tier


class PartEntry(Frozen):
    name: str
    sides: tuple[str, ...] = ("",)
    weight: int = Field(1, gt=0)
    limb: Limb
    locations: tuple[LocationEntry, ...]


class ZoneEntry(Frozen):
    name: str
    numbers: int = Field(gt=0)
    parts: tuple[PartEntry, ...]


class Location(NamedTuple):
    name: str
    bare: str
    """Without its side, as armour names it."""
    part: str
    limb: Limb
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
    parts: tuple[Part, ...]


def _part(entry: PartEntry, side: str) -> Part:
    name = f"{side} {entry.name}".strip()
    locations = (
        Location(
            f"{side or own} {at.name}".strip(), at.name, name, entry.limb, at.weight, at.shock, at.bleeding
        )
        for at in entry.locations
        for own in at.sides
    )
    return Part(name, entry.weight, tuple(locations))


class Body(Frozen):
    scale: int = Field(100, gt=0)
    """In hundredths, so that injury thresholds are exact."""
    natural: dict[str, int] = {}
    zones: tuple[ZoneEntry, ...]

    @cached_property
    def numbered(self) -> tuple[Zone, ...]:
        """The zone at each number, from 1."""
        found: list[Zone] = []
        for entry in self.zones:
            parts = tuple(_part(part, side) for part in entry.parts for side in part.sides)
            found += [Zone(entry.name, len(found) + 1, parts)] * entry.numbers
        return tuple(found)

    @cached_property
    def locations(self) -> dict[str, Location]:
        return {at.name: at for zone in self.numbered for part in zone.parts for at in part.locations}

    @cached_property
    def aims(self) -> dict[str, Zone]:
        """Every name for somewhere to aim, broadest first, with the zone that it means."""
        zones = list(dict.fromkeys(self.numbered))
        found = {zone.name: zone for zone in zones}
        for zone in zones:
            for part in zone.parts:
                found.setdefault(part.name.removeprefix("left ").removeprefix("right "), zone)
                found.setdefault(part.name, zone)
        for zone in zones:
            for at in (at for part in zone.parts for at in part.locations):
                found.setdefault(at.bare, zone)
                found.setdefault(at.name, zone)
        return found

    @cached_property
    def aim_names(self) -> Names[str]:
        return Names((name, name) for name in self.aims)
