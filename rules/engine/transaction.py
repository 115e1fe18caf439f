"""The next state, being made."""

from collections.abc import Hashable
from typing import NamedTuple

from rules.engine.effort import Effort
from rules.engine.errors import OverLimit
from rules.engine.events import Audience, Event
from rules.engine.rows import Row
from rules.engine.state import NO_GROUPS, NO_ROWS, Group, State

_ROWS_A_UNIT = 100


class Written(NamedTuple):
    kind: type[Row]
    group: int
    key: Hashable
    before: Row | None
    after: Row | None


class Transaction(State):
    """A group is copied when it is first written, so a refusal needs no tidying: the copy is dropped."""

    def __init__(self, base: State, effort: Effort | None = None) -> None:
        self.effort = effort or Effort()
        self.tables = base.tables.copy()
        self.kept = base.kept.copy()
        self.events: list[Event] = []
        self._base_tables = base.tables
        self._before: dict[tuple[type[Row], int, Hashable], Row | None] = {}

    def emit(self, event: Event, to: Audience = Audience.GM) -> None:
        self.effort.spend()
        self.events.append(event.but(audience=to))

    def put(self, row: Row) -> None:
        self.write(type(row), *row.address(), row)

    def drop(self, *rows: Row | None) -> None:
        for row in rows:
            if row is not None:
                self.write(type(row), *row.address(), None)

    def write(self, kind: type[Row], group: int, key: Hashable, row: Row | None) -> None:
        groups = self.tables.get(kind, NO_GROUPS)
        rows = groups.get(group, NO_ROWS)
        before = rows.get(key)
        if before == row:
            return
        # What was worked out from the group is lost, so a write to a large one costs more.
        self.effort.spend(1 + len(rows) // _ROWS_A_UNIT)
        self._forget(kind, group, key, comes_or_goes=before is None or row is None)
        if before is None and kind.limit and len(rows) >= kind.limit[0]:
            raise OverLimit(f"That would pass the limit of {kind.limit[0]:,} {kind.limit[1]}.")

        shared = self._base_tables.get(kind, NO_GROUPS)
        if groups is shared:
            groups = self.tables[kind] = groups.copy()
        if rows is NO_ROWS or rows is shared.get(group):
            rows = groups[group] = Group(rows)
        elif rows.derived:
            rows.derived = None

        if row is not None:
            rows[key] = row
        elif len(rows) > 1:
            del rows[key]
        else:
            del groups[group]
        self._before.setdefault((kind, group, key), before)

    def _forget(self, kind: type[Row], group: int, key: Hashable, *, comes_or_goes: bool) -> None:
        """Whatever was worked out from a row that is being written."""
        self.kept.pop(group, None)

    def has_written(self, kind: type[Row], group: int) -> bool:
        before = self._base_tables.get(kind, NO_GROUPS).get(group)
        return self.tables.get(kind, NO_GROUPS).get(group) is not before

    def changed(self) -> list[Written]:
        """Each row that now differs from the state that this began with."""
        return [
            Written(kind, group, key, before, after)
            for (kind, group, key), before in self._before.items()
            if (after := self.get(kind, group, key)) != before
        ]
