"""An entry in the log: what happened, and what it changed."""

from collections.abc import Hashable
from typing import Any, Generic

from rules.engine.events import Event, Wording
from rules.engine.rows import Row
from rules.engine.stored import Id, Stored
from rules.model.ammunition import Move
from rules.model.attack import AnyEvent, AnyFacts, AnyRow, Attack
from rules.model.combatant import Who


class Change(Stored, Generic[AnyRow], frozen=True):
    before: AnyRow | None = None
    after: AnyRow | None = None

    def __post_init__(self) -> None:
        if self.before is None and self.after is None:
            raise ValueError("a change needs a row")

    @property
    def row(self) -> Row:
        row = self.before if self.after is None else self.after
        assert row is not None
        return row


def full_address(row: Row) -> tuple[type[Row], int, Hashable]:
    return type(row), *row.address()


class Entry(Stored, Generic[AnyRow, AnyEvent, AnyFacts], frozen=True, kw_only=True):
    id: Id
    kind: str
    time: Id = 0
    """In seconds since 1970, UTC; 0 for an entry from format 1, which kept none."""
    by: Id
    scene: Id
    """Where its attacks were made; for any other entry, where the command was given."""
    encounter: Id
    actor: Who | None = None
    request: dict[str, Any] = {}
    """The action, if it is one that can be repeated."""
    rolled: bool = False
    events: tuple[AnyEvent, ...] = ()
    attacks: tuple[Attack[AnyRow, AnyEvent, AnyFacts], ...] = ()
    """As they now stand: answers and rulings bring them up to date."""
    changes: tuple[Change[AnyRow], ...] = ()
    moves: tuple[Move, ...] = ()
    amended: tuple[Attack[AnyRow, AnyEvent, AnyFacts], ...] = ()
    """Earlier entries' attacks, as they stood before this entry changed them."""
    refers: Id = 0
    involves: tuple[Id, ...] = ()
    void: bool = False

    @property
    def size(self) -> int:
        """The effort of reading it, or of putting it into words."""
        return 5 + len(self.events) + len(self.changes) + len(self.moves) + 5 * len(self.attacks)


class OldNote(Event, frozen=True, tag="old_note"):
    """A line of an entry from format 1, which stored its sentences. Nothing new is one."""

    note: str
    person: Id = 0
    """Someone whose name goes before it."""
    headed: str = ""

    def title(self) -> str:
        return self.headed

    def text(self, words: Wording) -> str:
        return f"{words.person_name(self.person)} {self.note}" if self.person else self.note
