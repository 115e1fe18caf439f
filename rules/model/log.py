"""An entry in the log: what was asked, what was rolled and what changed."""

from collections.abc import Hashable
from enum import IntEnum
from typing import Any, NamedTuple

from rules.engine.stored import Stored
from rules.model.ammunition import Move
from rules.rows import AnyRow, Id, Row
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


class Change(Stored, frozen=True):
    before: AnyRow | None = None
    after: AnyRow | None = None

    def __post_init__(self) -> None:
        if self.before is None and self.after is None:
            raise ValueError("a change needs a row")

    @property
    def table(self) -> str:
        return self.row.table

    @property
    def row(self) -> Row:
        row = self.before if self.after is None else self.after
        assert row is not None
        return row

    def address(self) -> tuple[str, int, Hashable]:
        return self.table, *self.row.address()


class Entry(Stored, frozen=True, kw_only=True):
    id: Id
    kind: str
    title: str = ""
    by: Id
    scene: Id
    encounter: Id
    actor: Who | None = None
    inputs: dict[str, Any] = {}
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
