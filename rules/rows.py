"""A campaign's state, as small rows. An action writes only the rows that it changes."""

from collections.abc import Hashable
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Union

from msgspec import Meta

from rules.engine import limits
from rules.engine.stored import Stored
from rules.model.ammunition import Pile
from rules.model.settings import Value
from rules.parsing.distance import Point

Id = Annotated[int, Meta(ge=0, le=(1 << 63) - 1)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Defence = Literal["ask", "best", "block", "dodge", "ignore"]
Ground = Literal["soft", "hard", "timber"]


class Undo(Enum):
    """How undo treats a kind of row."""

    EXACT = auto()
    """Restored; a later entry that rewrote it depends on this one."""
    IF_UNTOUCHED = auto()
    """A convenience, such as the last weapon used: restored unless it has changed since."""
    NEVER = auto()
    """Kept out of the log altogether."""


KINDS: dict[str, type["Row"]] = {}


class Row(Stored, frozen=True, tag=str.lower, tag_field="row"):
    """Rows of a kind are held in groups, and found within a group by a key."""

    table: ClassVar[str]
    undo: ClassVar[Undo] = Undo.EXACT
    group_by: ClassVar[str] = ""
    key_by: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.table = cls.__name__.lower()
        KINDS[cls.table] = cls

    def address(self) -> tuple[int, Hashable]:
        return (
            getattr(self, self.group_by) if self.group_by else 0,
            getattr(self, self.key_by) if self.key_by else 0,
        )


class Charter(Row, frozen=True):
    undo = Undo.NEVER

    name: Name
    gms: tuple[Id, ...] = ()
    role: Id = 0


class Person(Row, frozen=True):
    """The only place where a Discord user is named; everything else points here."""

    undo, key_by = Undo.NEVER, "id"

    id: Id
    user: Id
    name: Annotated[str, Meta(max_length=limits.NAME)]


class Scene(Row, frozen=True):
    """A channel or thread."""

    undo, key_by = Undo.NEVER, "id"

    id: Id
    channel: Id


class Encounter(Row, frozen=True):
    """A scene's current encounter. Its first has the scene's own id, and no row."""

    key_by = "scene"

    scene: Id
    id: Id


class Choice(Row, frozen=True):
    """A setting that the GM has changed."""

    key_by = "name"

    name: str
    value: Value


class Homebrew(Row, frozen=True):
    key_by = "name"

    name: Name
    fields: dict[str, Any]


class Combatant(Row, frozen=True):
    group_by, key_by = "scene", "id"

    id: Id
    name: Name
    player: Id = 0
    scene: Id = 0
    """An NPC's scene. A character has none, and is in all of them."""
    group: str = ""
    """The NPC group that this one is numbered in."""
    hidden: bool = False
    retired: bool = False


class Active(Row, frozen=True):
    undo, key_by = Undo.IF_UNTOUCHED, "person"

    person: Id
    who: Id


class Sheet(Row, frozen=True):
    group_by = "who"

    who: Id
    body: str = ""
    stats: dict[str, Amount] = {}
    gear: Annotated[tuple[Name, ...], Meta(max_length=limits.GEAR)] = ()
    defence: Defence = "ask"
    counted: bool = True


class Stock(Row, frozen=True):
    group_by, key_by = "owner", "pile"

    pile: Pile
    count: Annotated[int, Meta(gt=0, lt=1 << 31)]

    @property
    def owner(self) -> int:
        return self.pile.owner


class Wound(Row, frozen=True):
    group_by, key_by = "who", "cause"

    who: Id
    cause: str
    location: str = ""
    level: Annotated[int, Meta(ge=0, le=5)] = 0
    bleeding: bool = False
    damage: Annotated[int, Meta(ge=0)] = 0


class Condition(Row, frozen=True):
    group_by, key_by = "who", "id"

    who: Id
    id: int
    name: str
    cause: str = ""
    """The shot that brought it, so that a ruling can take it back."""
    item: str = ""
    scene: Id = 0
    """It passes with this scene's encounter; with no scene it lasts."""
    imposed: bool = False


class Habit(Row, frozen=True):
    undo, group_by = Undo.IF_UNTOUCHED, "who"

    who: Id
    weapon: str
    ammo: str


class Rally(Row, frozen=True):
    """The last try at shaking off shock, so that one button gives one try."""

    undo, group_by = Undo.IF_UNTOUCHED, "who"

    who: Id
    entry: Id


class Presence(Row, frozen=True):
    """Someone is in the encounter; this is the last thing they did there."""

    undo, group_by, key_by = Undo.IF_UNTOUCHED, "scene", "who"

    scene: Id
    who: Id
    did: str = ""
    round: int = 0


class Sighting(Row, frozen=True):
    """The distance of someone's last shot at a target."""

    undo, group_by, key_by = Undo.IF_UNTOUCHED, "who", "at"

    who: Id
    at: tuple[Id, Id]
    """The scene and the target."""
    distance: Annotated[float, Meta(ge=0)]


class Position(Row, frozen=True):
    group_by, key_by = "scene", "who"

    scene: Id
    who: Id
    at: Point


class Aim(Row, frozen=True):
    group_by, key_by = "scene", "who"

    scene: Id
    who: Id
    at: str = ""
    ap: Amount = 0


class Evasion(Row, frozen=True):
    group_by, key_by = "scene", "who"

    scene: Id
    who: Id


class Modifier(Row, frozen=True):
    group_by, key_by = "scene", "id"

    scene: Id
    id: Id
    name: Name
    value: int
    who: Id = 0
    on: Literal["channel", "shooter", "target"] = "channel"


class Turn(Row, frozen=True):
    key_by = "scene"

    scene: Id
    round: int = 0
    current: Id = 0
    place: Annotated[int, Meta(ge=0)] = 0
    order: tuple[Id, ...] = ()
    entry: Id = 0


class Search(Row, frozen=True):
    """How a field stood when its encounter ended, kept until this character has searched it."""

    group_by, key_by = "who", "encounter"

    who: Id = 0
    encounter: Id = 0
    held: bool = True
    ground: Ground = "soft"
    hazards: tuple[str, ...] = ()
    fled: tuple[Id, ...] = ()
    bulk: bool = False


class Ask(StrEnum):
    DEFENCE = "defence"
    SHOCK = "shock"
    COMPLICATION = "complication"
    SETBACK = "setback"
    CALLED = "called"
    DAMAGE = "damage"
    FIELD = "field"
    UNDO = "undo"
    ALLOW = "allow"


class Question(Row, frozen=True, kw_only=True):
    """Anything that waits on a person."""

    group_by, key_by = "scene", "id"

    scene: Id
    ask: Ask
    entry: Id
    """The shot's entry, or else the entry that asked."""
    shot: int = 0
    who: Id = 0
    """The combatant whom it concerns."""
    theirs: bool = False
    """Whether that combatant's player may answer. A GM always may."""
    secret: bool = False
    options: tuple[str, ...]
    request: dict[str, Any] = {}
    """The action that a GM is asked to approve."""

    @property
    def id(self) -> str:
        return f"{self.entry}.{self.shot}.{self.ask}"


if TYPE_CHECKING:
    AnyRow = Row
else:
    AnyRow = Union[*KINDS.values()]

PASSING = (Presence, Position, Aim, Evasion, Modifier, Question)
"""Rows grouped by scene, which end with its encounter."""
PERSONAL = (Sheet, Wound, Condition, Habit, Rally, Sighting, Search)
"""Rows grouped by combatant, which go when an NPC does."""
