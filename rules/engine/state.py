"""Rows at one moment. A state is never changed: a transaction makes the next one."""

from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView
from typing import Any, TypeVar, TypeVarTuple

from rules.engine.rows import Row

R = TypeVar("R", bound=Row)
T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")


class Group(dict[Hashable, Any]):
    """Rows by key, with whatever has been worked out from them."""

    derived: dict[Hashable, tuple[tuple[Any, ...], Any]] | None = None


Tables = dict[type[Row], dict[int, Group]]

NO_ROWS = Group()
NO_GROUPS: dict[int, Group] = {}


def tables_of(rows: Iterable[Row]) -> Tables:
    tables: Tables = {}
    for row in rows:
        group, key = row.address()
        tables.setdefault(type(row), {}).setdefault(group, Group())[key] = row
    return tables


class State:
    tables: Tables
    kept: dict[int, dict[Hashable, Any]]
    """By group: answers that hold until a row in that group is written, from state to state."""

    def get(self, kind: type[R], group: int = 0, key: Hashable = 0) -> R | None:
        return self.tables.get(kind, NO_GROUPS).get(group, NO_ROWS).get(key)

    def rows(self, kind: type[R], group: int = 0) -> list[R]:
        return [*self.tables.get(kind, NO_GROUPS).get(group, NO_ROWS).values()]

    def has_any(self, kind: type[Row], group: int = 0) -> bool:
        return bool(self.tables.get(kind, NO_GROUPS).get(group))

    def keys(self, kind: type[Row], group: int = 0) -> KeysView[Hashable]:
        return self.tables.get(kind, NO_GROUPS).get(group, NO_ROWS).keys()

    def every(self, kind: type[R]) -> list[R]:
        return [row for group in self.tables.get(kind, NO_GROUPS).values() for row in group.values()]

    def all_rows(self) -> Iterator[Row]:
        for kind in self.tables:
            yield from self.every(kind)

    def derive(
        self, kind: type[R], group: int, build: Callable[[list[R], *Inputs], T], *inputs: *Inputs
    ) -> T:
        """Something worked out from one group of rows and the inputs, kept until either changes."""
        rows = self.tables.get(kind, NO_GROUPS).get(group, NO_ROWS)
        if rows.derived is None:
            rows.derived = {}
        kept = rows.derived.get(build)
        if kept is None or kept[0] != inputs:
            kept = rows.derived[build] = (inputs, build([*rows.values()], *inputs))
        found: T = kept[1]
        return found
