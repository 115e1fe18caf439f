"""The log as format 1 stored it. Its rows stay plain dictionaries until they are converted."""

from typing import NamedTuple

from msgspec import Struct

from data.upgrade.stored import Json

Point = tuple[float, float]
Terms = tuple[tuple[str, int], ...]


class Who(NamedTuple):
    id: int
    name: str
    npc: bool = False
    hidden: bool = False


class Pile(NamedTuple):
    owner: int
    item: str
    place: str
    weapon: str = ""
    encounter: int = 0
    rest: str = ""
    target: int = 0


Move = tuple[Pile, Pile, int]


class Check(Struct):
    terms: Terms = ()
    chance: int | None = None
    roll: int | None = None
    level: int = 0
    stunned: bool = False


class Event(Struct):
    who: Who
    name: str
    result: str
    test: Check | None = None


class Defence(Struct):
    kind: str
    test: Check | None = None
    why: str = ""


class Missile(Struct):
    die: tuple[int, int, int] = (0, 0, 0)
    bonus: Terms = ()
    family: str = ""
    aspect: str = ""
    pierces: int = 0
    bleeds: bool = False
    durability: int = 0
    reach: int = 0


class Blow(Struct):
    looks: str
    terms: Terms = ()
    location: str = ""
    impact: int = 0
    protection: int = 0
    injury: int = 0
    glancing: bool = False
    bleeding: bool = False
    damage: int = 0
    shock: str = ""


class Lob(Struct):
    origin: Point
    mark: Point
    mapped: bool = False
    fell: Point | None = None
    stray: bool = False


class Ruling(Struct):
    outcome: str = ""
    location: str = ""
    damage: int | None = None
    redirected: bool = False
    reason: str = ""


class Shot(Struct, kw_only=True):
    entry: int
    number: int = 0
    shooter: Who
    target: Who
    weapon: str
    ammo: str
    distance: float
    measured: str = ""
    band: str
    at: str = ""
    attack: Check
    missile: Missile
    unaware: bool = False
    crowd: tuple[Who, ...] = ()
    lob: Lob | None = None
    massed: bool = False
    marks: tuple[str, ...] = ()
    note: str = ""
    left: int | None = None

    dice: dict[str, int] = {}
    answers: dict[str, str] = {}
    ruling: Ruling | None = None

    outcome: str = "pending"
    verdict: str = ""
    waiting: str = ""
    struck: Who | None = None
    defence: Defence | None = None
    complication: bool | None = None
    blow: Blow | None = None
    events: tuple[Event, ...] = ()
    pile: Pile | None = None
    spilled: tuple[Move, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.entry}.{self.number}"

    @property
    def victim(self) -> Who:
        return self.struck or self.target

    def event(self, name: str, who: int) -> Event | None:
        return next((each for each in self.events if each.name == name and each.who.id == who), None)


class Line(NamedTuple):
    text: str
    secrecy: int = 0
    person: int = 0


class Change(Struct):
    before: Json | None = None
    after: Json | None = None


class Entry(Struct, kw_only=True):
    id: int
    kind: str
    title: str = ""
    by: int
    scene: int
    encounter: int
    actor: Who | None = None
    inputs: Json = {}
    rolled: bool = False
    lines: tuple[Line, ...] = ()
    shots: tuple[Shot, ...] = ()
    changes: tuple[Change, ...] = ()
    moves: tuple[Move, ...] = ()
    amended: tuple[Shot, ...] = ()
    refers: int = 0
    involves: tuple[int, ...] = ()
    void: bool = False
    repeated: bool = False
