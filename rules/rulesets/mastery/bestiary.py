"""The beasts of `mastery`, as templates and as bodies. A body is built when it is first used."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules.model.book import Files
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


def _part(entry: dict[str, Any], side: str, locations: list[list[Any]]) -> Part:
    part, roles = f"{side} {entry['name']}".strip(), frozenset(entry["roles"])
    found = (
        Location(f"{side} {name}".strip(), without_side(name), part, roles, entry["limb"], *figures)
        for name, *figures in locations
    )
    return Part(part, entry["weight"], tuple(found))


def _plans(table: dict[str, Any]) -> dict[str, dict[str, tuple[Part, ...]]]:
    """Each plan's parts by zone. Every body of a plan shares them."""
    plans: dict[str, dict[str, tuple[Part, ...]]] = {}
    for name, entries in table["plans"].items():
        zones = plans[name] = {}
        for entry in entries:
            locations = table["locations"][entry["locations"]]
            parts = (_part(entry, side, locations) for side in entry.get("sides", [""]))
            zones[entry["zone"]] = (*zones.get(entry["zone"], ()), *parts)
    return plans


def _body(row: _BodyRow, plan: dict[str, tuple[Part, ...]], *, timid: bool) -> Body:
    zones, first = [], 1
    for (name, parts), numbers in zip(plan.items(), map(int, row.zones.split()), strict=True):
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


class Bestiary(Mapping[str, Body]):
    """Every body by name, the human first."""

    def __init__(self, files: Files) -> None:
        rows = files.csv("beasts.csv")
        self._beasts = {name: row for row in rows for name in (row["name"], row["also"]) if name}
        self._rows = {"human": _HUMAN}
        for name, row in self._beasts.items():
            self._rows[name] = _BodyRow(*(row[column] for column in _BodyRow._fields))
        self._plans = _plans(files.toml("bodies.toml"))
        self._timid = frozenset(files.toml("temperaments.toml")["timid"])
        self._built: dict[str, Body] = {}

    def templates(self) -> Iterator[Template]:
        for name, row in self._beasts.items():
            stats = {stat: int(row[stat]) for stat in (*ATTRIBUTES, *SKILLS) if row.get(stat)}
            yield Template(name, row["about"], PortableSheet(name, stats))

    def __getitem__(self, name: str) -> Body:
        if name not in self._built:
            row = self._rows[name]
            self._built[name] = _body(row, self._plans[row.plan], timid=name in self._timid)
        return self._built[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
