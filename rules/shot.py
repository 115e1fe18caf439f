"""The record of one shot at one target. Cards, Details, the log and rulings all read it."""

from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

from rules.engine.dice import Throw
from rules.engine.stored import Stored
from rules.model.ammunition import Move, Pile
from rules.parsing.distance import Point
from rules.parsing.text import signed
from rules.rows import Ask

BUTT = 1
"""The Straw Butt's id. Everyone else's is larger, and 0 is a place."""


class Who(NamedTuple):
    """Someone as they were at the time, so that a record outlives them."""

    id: int
    name: str
    npc: bool = False
    hidden: bool = False


class Term(NamedTuple):
    name: str
    value: int


TYPED = ("modifier", "declared modifier", "ruled modifier")
"""What a modifier is called when a GM, a player or a ruling types it."""
_VALUE = itemgetter(1)


def typed_modifier(value: int, *, by_gm: bool) -> Term:
    return Term(TYPED[not by_gm], value)


def terms(*pairs: tuple[str, int]) -> tuple[Term, ...]:
    """The first pair is the base, and stays; modifiers of 0 are dropped."""
    return (Term(*pairs[0]), *[Term(*pair) for pair in pairs[1:] if pair[1]])


def total(sum_of: tuple[Term, ...]) -> int:
    return sum(map(_VALUE, sum_of))


def terms_text(sum_of: tuple[Term, ...]) -> str:
    return " · ".join(f"{name} {signed(value) if n else value}" for n, (name, value) in enumerate(sum_of))


class Test(Stored, frozen=True):
    """A d100 against a chance. The numbers are None until rolled, or where they are secret."""

    __test__ = False

    terms: tuple[Term, ...] = ()
    chance: int | None = None
    roll: int | None = None
    level: int = 0
    """The success level or the Hits: above 0 is a success."""
    grade: str = ""
    stunned: bool = False


def sum_text(test: Test) -> str:
    """Archery 65 · evading −25 · fog −10 = 30"""
    text = terms_text(test.terms)
    if len(test.terms) > 1:
        text += f" = {total(test.terms)}".replace("-", "−")
    return text if test.chance == total(test.terms) else f"{text}, held at {test.chance}"


class Event(Stored, frozen=True):
    """Something that followed from a shot: a shock test, a dropped bow, a setback."""

    who: Who
    name: str
    result: str
    test: Test | None = None


class Defence(Stored, frozen=True):
    kind: str
    test: Test | None = None
    why: str = ""
    """Why no defence was made."""


class Missile(Stored, frozen=True):
    """What was loosed, as the catalogue had it then."""

    die: Throw = Throw()
    bonus: tuple[Term, ...] = ()
    family: str = ""
    aspect: str = ""
    pierces: int = 0
    bleeds: bool = False
    durability: int = 0
    reach: int = 0


class Blow(Stored, frozen=True):
    """What a hit did."""

    looks: str
    terms: tuple[Term, ...] = ()
    location: str = ""
    impact: int | None = None
    protection: int | None = None
    injury: int | None = None
    glancing: bool = False
    bleeding: bool = False
    damage: int | None = None
    shock: str = ""


class Lob(Stored, frozen=True):
    """Where a volleyed shaft was sent, and where it came down."""

    origin: Point
    mark: Point
    mapped: bool = False
    """Whether the mark is on the encounter's positions, or on a grid made for this shot."""
    fell: Point | None = None
    stray: bool = False


class Ruling(Stored, frozen=True):
    outcome: str = ""
    location: str = ""
    damage: int | None = None
    redirected: bool = False
    reason: str = ""


class Outcome(StrEnum):
    PENDING = "pending"
    HIT = "hit"
    MISS = "miss"


class Shot(Stored, frozen=True, kw_only=True):
    # Fixed when it is loosed.
    entry: int
    number: int = 0
    shooter: Who
    target: Who
    weapon: str
    ammo: str
    distance: float
    measured: str = ""
    """Where the distance came from, if it was not typed."""
    band: str
    at: str = ""
    attack: Test
    missile: Missile
    unaware: bool = False
    crowd: tuple[Who, ...] = ()
    lob: Lob | None = None
    massed: bool = False
    marks: tuple[str, ...] = ()
    note: str = ""
    left: int | None = None

    # What people and dice have said since. Landing it again with these gives the same result.
    dice: dict[str, int] = {}
    answers: dict[Ask, str] = {}
    ruling: Ruling | None = None

    # Found when it lands.
    outcome: Outcome = Outcome.PENDING
    verdict: str = ""
    waiting: Ask | None = None
    struck: Who | None = None
    """Whom it went for, where that is not simply the target."""
    defence: Defence | None = None
    complication: bool | None = None
    blow: Blow | None = None
    events: tuple[Event, ...] = ()
    pile: Pile | None = None
    """Where the shaft lies, if it is counted."""
    spilled: tuple[Move, ...] = ()

    @property
    def cause(self) -> str:
        return f"{self.entry}.{self.number}"

    @property
    def victim(self) -> Who:
        return self.struck or self.target
