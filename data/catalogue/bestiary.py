"""The beasts of `mastery`, as templates and as bodies. A body is built when it is first used."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from data.catalogue.reading import read_csv, read_toml
from rules.model.portable import PortableSheet, Template
from rules.rulesets.mastery.bodies import Body, Location, Part, Zone, without_side
from rules.rulesets.mastery.modes import ASPECTS, read_modes
from rules.rulesets.mastery.skills import ATTRIBUTES, SKILLS

_FLYING_PLANS = ("condor", "crane")


class _BodyRow(NamedTuple):
    """The columns of beasts.csv that make a body."""

    plan: str
    zones: str
    scale: str
    hide: str
    move: str
    attacks: str


_HUMAN = _BodyRow(
    plan="human",
    zones="1 4 4 6",
    scale="100",
    hide="0 0 0 0",
    move="50",
    attacks="punch d6-3 blunt zone 4 no block fist / kick d6-2 blunt zone 4 hands 0 no block foot",
)


@cache
def _beasts() -> dict[str, dict[str, str]]:
    """Each row under its name, and under its other name if it has one."""
    rows = read_csv("mastery", "beasts.csv")
    return {name: row for row in rows for name in (row["name"], row["also"]) if name}


@cache
def _timid() -> frozenset[str]:
    return frozenset(read_toml("mastery", "temperaments.toml")["timid"])


def beast_templates() -> Iterator[Template]:
    for name, row in _beasts().items():
        stats = {stat: int(row[stat]) for stat in (*ATTRIBUTES, *SKILLS) if row.get(stat)}
        yield Template(name, row["about"], PortableSheet(name, stats))


def _part(entry: dict[str, Any], side: str, locations: list[list[Any]]) -> Part:
    part, roles = f"{side} {entry['name']}".strip(), frozenset(entry["roles"])
    found = (
        Location(f"{side} {name}".strip(), without_side(name), part, roles, entry["limb"], *figures)
        for name, *figures in locations
    )
    return Part(part, entry["weight"], tuple(found))


@cache
def _plans() -> dict[str, dict[str, tuple[Part, ...]]]:
    """Each plan's parts by zone. Every body of a plan shares them."""
    table = read_toml("mastery", "bodies.toml")
    plans: dict[str, dict[str, tuple[Part, ...]]] = {}
    for name, entries in table["plans"].items():
        zones = plans[name] = {}
        for entry in entries:
            locations = table["locations"][entry["locations"]]
            parts = (_part(entry, side, locations) for side in entry.get("sides", [""]))
            zones[entry["zone"]] = (*zones.get(entry["zone"], ()), *parts)
    return plans


@cache
def _body(row: _BodyRow, *, timid: bool) -> Body:
    zones, first = [], 1
    for (name, parts), numbers in zip(_plans()[row.plan].items(), map(int, row.zones.split()), strict=True):
        zones.append(Zone(name, first, numbers, parts))
        first += numbers
    return Body(
        zones=tuple(zones),
        scale=int(row.scale),
        natural=dict(zip(ASPECTS, map(int, row.hide.split()), strict=True)),
        move=int(row.move),
        flies=row.plan in _FLYING_PLANS,
        timid=timid,
        attacks=read_modes(row.attacks),
    )


class Bodies(Mapping[str, Body]):
    """Every body by name, the human first."""

    def __init__(self) -> None:
        self._rows = {"human": _HUMAN}
        for name, row in _beasts().items():
            self._rows[name] = _BodyRow(*(row[column] for column in _BodyRow._fields))

    def __getitem__(self, name: str) -> Body:
        return _body(self._rows[name], timid=name in _timid())

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
