"""The few format 1 rows that a shot leaned on, as they stood when it was made."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from data.upgrade.stored import Json
from data.upgrade.to_format_2 import old

_KEYS = {
    "choice": ("name",),
    "homebrew": ("name",),
    "combatant": ("id",),
    "sheet": ("who",),
    "habit": ("who",),
    "condition": ("who", "id"),
    "modifier": ("scene", "id"),
    "position": ("scene", "who"),
}

_Tables = dict[str, dict[Hashable, Json]]


def _key(row: Json) -> Hashable:
    return tuple(row[name] for name in _KEYS[row["row"]])


def _changes(entry: old.Entry) -> Iterable[tuple[str, Hashable, old.Change]]:
    for change in entry.changes:
        if (row := change.before or change.after) and row["row"] in _KEYS:
            yield row["row"], _key(row), change


class Moment(NamedTuple):
    tables: _Tables
    scene: int = 0
    encounter: int = 0
    is_volley: bool = False

    def get(self, kind: str, *key: object) -> Json:
        """Empty if there is no such row."""
        return self.tables[kind].get(key, {})

    def rows(self, kind: str) -> Iterable[Json]:
        return self.tables[kind].values()

    def at(self, entry: old.Entry) -> "Moment":
        return Moment(self.tables, entry.scene, entry.encounter, bool(entry.inputs.get("lob")))

    def after(self, entry: old.Entry) -> "Moment":
        tables = self.tables.copy()
        for kind, key, change in _changes(entry):
            if tables[kind] is self.tables[kind]:
                tables[kind] = tables[kind].copy()
            if change.after:
                tables[kind][key] = change.after
            else:
                tables[kind].pop(key, None)
        return Moment(tables)


def first_moment(rows: Iterable[Json], log: Iterable[old.Entry]) -> Moment:
    """Before the first entry. An export may have left the oldest entries out, so that is not always empty."""
    first: dict[tuple[str, Hashable], Json | None] = {}
    for entry in log:
        for kind, key, change in _changes(entry):
            first.setdefault((kind, key), change.before)
    last = {(row["row"], _key(row)): row for row in rows if row["row"] in _KEYS}
    tables: _Tables = {kind: {} for kind in _KEYS}
    for (kind, key), row in (last | first).items():
        if row:
            tables[kind][key] = row
    return Moment(tables)
