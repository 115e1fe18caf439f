"""A campaign's state at one moment. It is never changed: an action makes the next one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import Any, TypeVar

from rules.engine import limits
from rules.model.ammunition import Pile, Place, Tally
from rules.model.catalogue import Book
from rules.model.settings import Value
from rules.rows import KINDS, Charter, Choice, Combatant, Encounter, Homebrew, Person, Row, Stock

R = TypeVar("R", bound=Row)
T = TypeVar("T")
_COLUMN = {Place.SERVICEABLE: 0, Place.LOADED: 1, Place.DAMAGED: 2, Place.FIELD: 3}


class Group(dict[Hashable, Any]):
    """Rows by key, with whatever has been worked out from them. A copy forgets the latter."""

    __slots__ = ("derived",)

    derived: dict[Hashable, Any]


Tables = dict[type[Row], dict[int, Group]]
_EMPTY = Group()


class Campaign:
    __slots__ = ("book", "catalogue", "items", "last_entry", "ruleset", "tables")

    def __init__(self, book: Book, tables: Tables, last_entry: int) -> None:
        self.book = book
        self.tables = tables
        self.last_entry = last_entry
        self.ruleset = book.ruleset
        self.catalogue = self.derive(Homebrew, 0, book.catalogue)
        """The book's items, with the homebrew over them. A game keeps the one that it began with."""
        self.items = self.catalogue.items

    @staticmethod
    def of(book: Book, rows: Iterable[Row] = (), last_entry: int = 0) -> Campaign:
        tables: Tables = {kind: {} for kind in KINDS.values()}
        for row in rows:
            group, key = row.address()
            tables[type(row)].setdefault(group, Group())[key] = row
        return Campaign(book, tables, last_entry)

    def get(self, kind: type[R], group: int = 0, key: Hashable = 0) -> R | None:
        return self.tables[kind].get(group, _EMPTY).get(key)

    def rows(self, kind: type[R], group: int = 0) -> Collection[R]:
        return self.tables[kind].get(group, _EMPTY).values()

    def every(self, kind: type[R]) -> Iterator[R]:
        for group in self.tables[kind].values():
            yield from group.values()

    def all_rows(self) -> Iterator[Row]:
        for kind in self.tables:
            yield from self.every(kind)

    def derive(self, kind: type[R], group: int, build: Callable[[Collection[R]], T]) -> T:
        """Something worked out from one group of rows alone, kept until that group changes."""
        rows = self.tables[kind].get(group, _EMPTY)
        try:
            derived = rows.derived
        except AttributeError:
            derived = rows.derived = {}
        if build not in derived:
            derived[build] = build(rows.values())
        found: T = derived[build]
        return found

    @property
    def charter(self) -> Charter:
        charter = self.get(Charter)
        assert charter is not None
        return charter

    def person_of(self, user: int) -> Person | None:
        return self.derive(Person, 0, _by_user).get(user)

    def person_name(self, person: int) -> str:
        found = self.get(Person, 0, person)
        return found.name if found and found.user else "Someone"

    def encounter_of(self, scene: int) -> int:
        encounter = self.get(Encounter, 0, scene)
        return encounter.id if encounter else scene

    def setting(self, name: str) -> Value:
        choice = self.get(Choice, 0, name) if self.tables[Choice] else None
        return choice.value if choice else self.book.settings[name].default

    def number(self, name: str) -> int:
        return int(self.setting(name))

    def excess(self) -> str:
        """The limit on its size that it is past, if any."""
        if len(self.rows(Homebrew)) > limits.HOMEBREW:
            return f"over {limits.HOMEBREW} homebrew entries"
        if sum(not each.retired for each in self.rows(Combatant)) > limits.CHARACTERS:
            return f"over {limits.CHARACTERS} characters"
        if any(scene and len(npcs) > limits.COMBATANTS for scene, npcs in self.tables[Combatant].items()):
            return f"over {limits.COMBATANTS} NPCs in an encounter"
        return ""

    def count(self, pile: Pile) -> int:
        stock: Stock | None = self.tables[Stock].get(pile.owner, _EMPTY).get(pile)
        return stock.count if stock else 0

    def quiver(self, owner: int) -> dict[str, Tally]:
        counts: dict[str, list[int]] = {}
        for stock in self.rows(Stock, owner):
            tally = counts.setdefault(stock.pile.item, [0, 0, 0, 0])
            if stock.pile.place in _COLUMN:
                tally[_COLUMN[stock.pile.place]] += stock.count
        return {item: Tally(*counts[item]) for item in sorted(counts)}


def _by_user(people: Collection[Person]) -> dict[int, Person]:
    return {person.user: person for person in people if person.user}
