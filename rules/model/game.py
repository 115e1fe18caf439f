"""A campaign as one user meets it in one channel, and the next state that they are making of it."""

from __future__ import annotations

from collections.abc import Collection, Container, Hashable, Mapping
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from rules.engine import limits
from rules.engine.dice import Dice
from rules.engine.errors import NoEntry, Refusal
from rules.model.ammunition import Move, Pile, Place
from rules.model.campaign import Campaign, Group
from rules.model.log import Entry, Line, Secrecy
from rules.parsing.text import tidy
from rules.rows import Charter, Person, Row, Scene, Stock
from rules.shot import Shot, Who

if TYPE_CHECKING:
    from rules.actions.action import Action

_IDS_PER_ENTRY = 10_000


class Actor(NamedTuple):
    user: int
    name: str
    channel: int
    roles: Container[int] = ()
    admin: bool = False


class Written(NamedTuple):
    kind: type[Row]
    group: int
    key: Hashable
    before: Row | None
    after: Row | None


class Game(Campaign):
    """Writes are copied over the campaign, so a refusal needs no tidying: the game is dropped."""

    def __init__(self, campaign: Campaign, actor: Actor, rng: Random) -> None:
        super().__init__(campaign.book, dict(campaign.tables), campaign.last_entry)
        self.base = campaign
        self.actor = actor
        self.dice = Dice(rng)
        self.entry = campaign.last_entry + 1
        self.past: Mapping[int, Entry] = {}
        self.rewritten: dict[int, Entry] = {}
        self._touched: dict[tuple[type[Row], int, Hashable], list[Row | None]] = {}
        self.moves: list[Move] = []
        self.lines: list[Line] = []
        self.shots: list[Shot] = []
        self.amended: dict[str, Shot] = {}
        self.involves: set[int] = set()
        self.subject: Who | None = None
        self.action: Action | None = None
        self.kind = ""
        """Set where the entry is of another kind than the action."""
        self.title = ""
        self.refers = 0
        self.rolled = False
        self.discreet = False
        """Whether what was typed must not be shown to the channel."""
        self._ids = self.entry * _IDS_PER_ENTRY

        self.person = self.enrol(actor.user, actor.name)
        self.scene = self.derive(Scene, 0, _by_channel).get(actor.channel, 0)
        if not self.scene:
            self.scene = self.new_id()
            self.put(Scene(id=self.scene, channel=actor.channel))
        charter = self.get(Charter)
        self.gm = bool(charter and (self.person in charter.gms or charter.role in actor.roles))

    def new_id(self) -> int:
        self._ids += 1
        return self._ids

    def enrol(self, user: int, name: str) -> int:
        person = self.person_of(user)
        if person is None or person.name != name:
            person = Person(
                id=person.id if person else self.new_id(), user=user, name=tidy(name)[: limits.NAME]
            )
            self.put(person)
        return person.id

    def need_gm(self, deed: str) -> None:
        if not self.gm:
            raise Refusal(f"Only this campaign's GM can {deed}.")

    def put(self, row: Row) -> None:
        self.write(type(row), *row.address(), row)

    def drop(self, *rows: Row | None) -> None:
        for row in rows:
            if row is not None:
                self.write(type(row), *row.address(), None)

    def write(self, kind: type[Row], group: int, key: Hashable, row: Row | None) -> None:
        groups = self.tables[kind]
        old = groups.get(group)
        was = old.get(key) if old else None
        if was == row:
            return
        if groups is self.base.tables[kind]:
            groups = self.tables[kind] = groups.copy()
        # Always a fresh group: loops over the old one stay valid, and what was derived from it goes.
        rows = Group(old or ())
        if row is None:
            del rows[key]
        else:
            rows[key] = row
        if rows:
            groups[group] = rows
        else:
            del groups[group]
        self._touched.setdefault((kind, group, key), [was, row])[1] = row

    def move(self, source: Pile, to: Pile, number: int = 1) -> None:
        """The one way that ammunition changes hands or state."""
        if not number or source == to:
            return
        if number < 0 or (source.place is not Place.SUPPLY and self.count(source) < number):
            raise Refusal(f"There are not {number:,} {source.item} to move.")
        for pile, change in ((source, -number), (to, number)):
            if pile.place is not Place.SUPPLY:
                count = self.count(pile) + change
                self.write(Stock, pile.owner, pile, Stock(pile=pile, count=count) if count else None)
        self.moves.append(Move(source, to, number))

    def say(self, text: str, *about: Who, numbers: bool = False) -> None:
        """Add a line to the record. Whom it is about decides who may read it."""
        secrecy = Secrecy.PUBLIC
        for who in about:
            self.involves.add(who.id)
            secrecy = max(secrecy, Secrecy.GM if who.hidden else Secrecy(numbers and who.npc))
        self.lines.append(Line(text, secrecy))

    def say_of(self, person: int, text: str) -> None:
        self.lines.append(Line(text, person=person))

    def instead(self, action: Action) -> None:
        """Carry out another action as this entry, as when a GM approves one."""
        self.action = action
        action.apply(self)

    def recall(self, entry: int) -> Entry:
        found = self.rewritten.get(entry) or self.past.get(entry)
        if found is None:
            raise NoEntry(entry)
        return found

    def use_button_of(self, entry: Entry) -> None:
        """An entry's follow-on button works once, until what it did is undone."""
        self.refers = entry.id
        self.rewritten[entry.id] = entry.but(repeated=True)

    def amend(self, shot: Shot) -> None:
        """Bring an earlier entry's shot up to date."""
        entry = self.recall(shot.entry)
        self.amended.setdefault(shot.cause, entry.shots[shot.number])
        shots = (*entry.shots[: shot.number], shot, *entry.shots[shot.number + 1 :])
        self.rewritten[entry.id] = entry.but(shots=shots)
        self.involves.update((shot.shooter.id, shot.victim.id))

    def changed(self) -> list[Written]:
        """Each row that now differs from the campaign's."""
        return [Written(*at, was, now) for at, (was, now) in self._touched.items() if was != now]


def _by_channel(scenes: Collection[Scene]) -> dict[int, int]:
    return {scene.channel: scene.id for scene in scenes}
