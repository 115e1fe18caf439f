"""A campaign at one moment, and the rows that belong to all of it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast

from msgspec import Meta

from rules.engine import limits
from rules.engine.errors import NotInTheseRules
from rules.engine.events import Wording
from rules.engine.rows import Row, Undo
from rules.engine.state import State, Tables, tables_of
from rules.engine.stored import Id, encode
from rules.model.ammunition import Pile, Stock, Tally, tallies
from rules.model.book import Book
from rules.model.catalogue import Catalogue, Item
from rules.model.combatant import Combatant, Name
from rules.model.encounter import Clock, Encounter
from rules.model.part import Part
from rules.model.questions import REQUESTS, Ask
from rules.model.settings import Settings, Value

P = TypeVar("P", bound=Part)


class Charter(Row, frozen=True, tag="charter"):
    undo = Undo.NEVER

    name: Name
    gms: tuple[Id, ...] = ()
    role: Id = 0


class Person(Row, frozen=True, tag="person"):
    """The only place where a Discord user is named; everything else points here."""

    undo, key_by = Undo.NEVER, "id"
    limit = limits.PEOPLE, "people in a campaign"

    id: Id
    user: Id
    name: Annotated[str, Meta(max_length=limits.NAME)]


class Scene(Row, frozen=True, tag="scene"):
    """A channel or thread."""

    undo, key_by = Undo.NEVER, "id"
    limit = limits.CHANNELS, "channels and threads in a campaign"

    id: Id
    channel: Id
    """0 while it is set aside."""
    gms_only: bool = False
    """No player has played here, so it may be where a GM prepares."""
    prepared_until: Id = 0
    """Its entries up to this one were made for GMs only, before it moved to this channel."""

    private: bool | None = None
    """Whether it is kept for GMs, so that players cannot play here. None until that is settled."""
    gms_only_since: Id = 0
    """The last entry before it became so."""
    prepared: tuple[tuple[Id, Id], ...] = ()
    """The first and last entry of each other time that it was for GMs only."""
    opened_at: Id = 0
    """The entry with which a player first played here, if there was another channel for that already."""

    def was_prepared(self, entry: int) -> bool:
        """Whether that entry was made in a time for GMs only that a GM has since ended."""
        return entry <= self.prepared_until or any(first <= entry <= last for first, last in self.prepared)

    def kept_for_gms(self, last_entry: int) -> "Scene":
        since = self.gms_only_since if self.gms_only else last_entry
        return self.but(gms_only=True, private=True, gms_only_since=since)

    def opened(self, last_entry: int) -> "Scene":
        return self._with_the_past_kept(last_entry).but(gms_only=False, private=False)

    def moved_to(self, channel: int, last_entry: int) -> "Scene":
        """What a GM said of its old channel does not hold for the new one."""
        return self._with_the_past_kept(last_entry).but(channel=channel, private=False)

    def _with_the_past_kept(self, last_entry: int) -> "Scene":
        if not self.gms_only:
            return self
        if not self.gms_only_since:
            return self.but(prepared_until=last_entry)
        return self.but(
            prepared=(*self.prepared, (self.gms_only_since + 1, last_entry)), gms_only_since=last_entry
        )


class Skipped(Row, frozen=True, tag="skipped"):
    """Entry numbers that a restore passed over. Nothing that they did is in this campaign."""

    undo, key_by = Undo.NEVER, "last"

    first: Id
    last: Id


class Choice(Row, frozen=True, tag="choice"):
    """A setting that the GM has changed."""

    key_by = "name"

    name: str
    value: Value


class Homebrew(Row, frozen=True, tag="homebrew"):
    key_by = "name"
    limit = limits.HOMEBREW, "homebrew entries in a campaign"

    name: Name
    fields: dict[str, Any]


class SecretName(Row, frozen=True, tag="secret_name"):
    """It outlasts the homebrew entry, so that neither a removal nor an undo gives the name away."""

    undo, key_by = Undo.NEVER, "name"
    limit = limits.SECRET_NAMES, "names of secret homebrew in a campaign, past and present"

    name: Name


class _Chosen(NamedTuple):
    choices: dict[str, Value]
    settings: Settings


class Campaign(State):
    def __init__(self, book: Book, tables: Tables, last_entry: int) -> None:
        self.book = book
        self.tables, self.kept = tables, {}
        self.last_entry = last_entry
        self.catalogue = self.current_catalogue()
        """The book's items, with the homebrew over them."""
        self.items: Mapping[str, Item] = self.catalogue.items
        self.choices, self.settings = self.derive(Choice, 0, _chosen, book)

    @staticmethod
    def of(book: Book, rows: Iterable[Row] = (), last_entry: int = 0) -> "Campaign":
        return Campaign(book, tables_of(rows), last_entry)

    def current_catalogue(self) -> Catalogue:
        return self.derive(Homebrew, 0, _catalogue, self.book, self.derive(SecretName, 0, _names))

    @property
    def charter(self) -> Charter:
        charter = self.get(Charter)
        assert charter is not None
        return charter

    @property
    def clock(self) -> Clock:
        return self.get(Clock) or Clock(0, 0)

    @property
    def wording(self) -> Wording:
        return Wording(self.book.unit, self.person_name)

    def entry_numbers(self) -> Iterator[int]:
        """Of the entries that made the campaign what it is, newest first."""
        number = self.last_entry
        while number > 0:
            if skipped := self.get(Skipped, 0, number):
                number = min(number, skipped.first)
            else:
                yield number
            number -= 1

    def person_of(self, user: int) -> Person | None:
        return self.derive(Person, 0, _by_user).get(user)

    def person_name(self, person: int) -> str:
        found = self.get(Person, 0, person)
        return found.name if found and found.user else "Someone"

    def combatant(self, who: int, scene: int) -> Combatant | None:
        """A character, or an NPC of that scene."""
        return self.get(Combatant, 0, who) or self.get(Combatant, scene, who)

    def scene_of(self, channel: int) -> int:
        """0 if nothing has been played there."""
        return self.derive(Scene, 0, _by_channel).get(channel, 0)

    def scene_with_id(self, scene: int) -> Scene:
        found = self.get(Scene, 0, scene)
        assert found is not None
        return found

    @property
    def gms_only_scenes(self) -> frozenset[int]:
        return self.derive(Scene, 0, _gms_only)

    def encounter_of(self, scene: int) -> int:
        encounter = self.get(Encounter, 0, scene)
        return encounter.id if encounter else scene

    def setting(self, name: str) -> Value:
        """For a name that someone typed. Code reads `settings`."""
        return self.choices.get(name, self.book.settings[name].default)

    def part(self, kind: type[P]) -> P | None:
        """None if the rules lack it, or it is a house rule that is off."""
        found = self.book.parts_by_kind.get(kind)
        is_off = found and found.setting and not self.setting(found.setting)
        return None if is_off else cast("P | None", found)

    def need(self, kind: type[P], option: str = "") -> P:
        """The part, or else the refusal for having typed something that takes it."""
        if found := self.part(kind):
            return found
        if turned_off := self.book.parts_by_kind.get(kind):
            raise NotInTheseRules(turned_off.when_off)
        sentences = (f"These rules have no {kind.name}.", option and f"Leave out {option}.", kind.instead)
        raise NotInTheseRules(" ".join(filter(None, sentences)))

    def ask(self, name: str) -> Ask:
        return REQUESTS.get(name) or next(ask for ask in self.book.asks if ask.name == name)

    def count(self, pile: Pile) -> int:
        stock = self.get(Stock, pile.owner, pile)
        return stock.count if stock else 0

    def quiver(self, owner: int) -> Mapping[str, Tally]:
        return self.derive(Stock, owner, tallies)


def _by_user(people: list[Person]) -> dict[int, Person]:
    return {person.user: person for person in people if person.user}


def _by_channel(scenes: list[Scene]) -> dict[int, int]:
    return {scene.channel: scene.id for scene in scenes}


def _gms_only(scenes: list[Scene]) -> frozenset[int]:
    return frozenset(scene.id for scene in scenes if scene.gms_only)


def _chosen(rows: list[Choice], book: Book) -> _Chosen:
    choices = {row.name: row.value for row in rows}
    return _Chosen(choices, book.settings_with(choices))


def _names(rows: list[SecretName]) -> frozenset[str]:
    return frozenset(row.name for row in rows)


def _catalogue(homebrew: list[Homebrew], book: Book, ever_secret: frozenset[str]) -> Catalogue:
    if not (homebrew or ever_secret):
        return book.plain_catalogue
    own = {row.name: _item(book.item, encode(row.fields)) for row in homebrew}
    return Catalogue(book.items | own, ever_secret)


@lru_cache(maxsize=2 * limits.HOMEBREW)
def _item(kind: type[Item], fields: bytes) -> Item:
    """Cached, so that changing one entry does not check all the others again."""
    return kind.model_validate_json(fields)
