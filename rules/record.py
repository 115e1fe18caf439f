"""An entry in the log: what was asked, what was rolled and what changed."""

from collections.abc import Hashable
from enum import IntEnum
from typing import Any, NamedTuple

from pydantic import JsonValue, SerializeAsAny, ValidationInfo, field_validator

from rules.model import Frozen
from rules.piles import Move
from rules.rows import KINDS, Id, Row
from rules.shot import Shot, Who


class Secrecy(IntEnum):
    PUBLIC = 0
    NUMBERS = 1
    """An NPC's numbers, which the setting open_npcs lifts."""
    GM = 2


class Line(NamedTuple):
    """One fact, in plain text."""

    text: str
    secrecy: Secrecy = Secrecy.PUBLIC
    person: int = 0
    """Someone whose name goes before the text. It is looked up when shown, so it can be erased."""


class Change(Frozen):
    table: str
    before: SerializeAsAny[Row] | None = None
    after: SerializeAsAny[Row] | None = None

    @field_validator("before", "after", mode="before")
    @classmethod
    def _of_its_kind(cls, row: Any, info: ValidationInfo) -> Any:  # noqa: ANN401
        if row is None or isinstance(row, Row):
            return row
        if (kind := KINDS.get(info.data.get("table", ""))) is None:
            raise ValueError("unknown kind of row")
        return kind.model_validate(row)

    @property
    def row(self) -> Row:
        row = self.after or self.before
        assert row is not None
        return row

    def address(self) -> tuple[str, int, Hashable]:
        return self.table, *self.row.address()


class Entry(Frozen):
    id: Id
    kind: str
    title: str = ""
    by: Id
    scene: Id
    encounter: Id
    actor: Who | None = None
    inputs: dict[str, JsonValue] = {}
    dice: dict[str, int] = {}
    rolled: bool = False
    lines: tuple[Line, ...] = ()
    shots: tuple[Shot, ...] = ()
    """As they now stand: answers and rulings bring them up to date."""
    changes: tuple[Change, ...] = ()
    moves: tuple[Move, ...] = ()
    amended: tuple[Shot, ...] = ()
    """Earlier entries' shots, as they stood before this entry changed them."""
    refers: Id = 0
    involves: tuple[Id, ...] = ()
    void: bool = False
    repeated: bool = False
