"""Events: the facts that the log holds. Words are made from them when a card is shown."""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import ClassVar, NamedTuple

from msgspec.structs import astuple

from rules.engine.stored import Stored


class Audience(IntEnum):
    """Who may know of something. The narrower of two is their `min`."""

    GM = 0
    NUMBERS = 1
    """An NPC's numbers: the GM's, unless the setting open_npcs is on."""
    EVERYONE = 2


EVERYONE = Audience.EVERYONE


class Style(Enum):
    """How an event is set out."""

    LINE = auto()
    KEY = auto()
    """A line that stands out."""
    PRELUDE = auto()
    """A line that leads up to a hit or a miss, such as a move or a defence, and so is told before it."""
    SUM = auto()
    """An attack's numbers, which are told after its story."""
    SUM_GOES_ON = auto()
    """A further sentence of the sum before."""
    QUOTE = auto()
    """A user's own words."""
    REMARK = auto()
    """A side note for the table."""
    ASIDE = auto()
    """In brackets, at the end of the line before."""
    LEAD = auto()
    """The start of the line after."""
    DETAIL = auto()
    """A line that only Details shows."""


class Wording(NamedTuple):
    """What an event needs, beyond its own fields, to be put into words."""

    unit: str
    person_name: Callable[[int], str]
    """People are looked up when shown, so that they can be erased."""


class Upshot(NamedTuple):
    """What has become of someone, as a card's title says it."""

    of_one: str
    of_several: str
    verb: str = ""
    """What the attacker did to them, if the title is to name the attacker."""


class Event(Stored, frozen=True, kw_only=True, tag_field="event"):
    """Something that happened. Unless it is given an audience, it is the GM's alone."""

    audience: Audience = Audience.GM
    numbers_of: tuple[int, ...] = ()
    """The NPCs whose numbers it gives, if players run them all. Whoever runs them may know of it."""

    style: ClassVar[Style] = Style.LINE
    heading: ClassVar[str] = ""
    sentence: ClassVar[str] = ""
    """Its text, if that is always the same."""
    secret_once_undone: ClassVar[bool] = False
    needed_to_answer: ClassVar[bool] = False
    """Whether a GM cannot answer its attack's question without seeing it."""

    def names_any(self, names: frozenset[str]) -> bool:
        """Whether it holds one of these names, however deep."""
        return bool(names) and _holds(self, names)

    def title(self) -> str:
        """The title for a card that begins with it."""
        return self.heading

    def text(self, words: Wording) -> str:
        """Plain text. An event with none takes no line."""
        return self.sentence

    def of_several(self, words: Wording) -> str:
        """For a deed: what follows the names of several who did it alike, if not its own words."""
        return ""

    def result(self) -> str:
        """What it adds to an attack's "hit" or "miss". The last event that has one gives it."""
        return ""

    def verdict(self, attacker: str, victim: str) -> str:
        """Its result as a sentence, with no full stop. Harm, such as a fall, has no attacker."""
        return ""

    def upshot(self) -> Upshot | None:
        """What it leaves of its subject, or else of the victim. The most severe is the card's title."""
        return None

    def severity(self) -> int:
        """How bad it is for the victim, so that a card of many attacks can put the worst first."""
        return 0

    def brief(self) -> str:
        """A few words for a card of many attacks, if it changed something."""
        return ""

    def log_fields(self) -> dict[str, object]:
        """What it adds to an attack's record in the downloaded log."""
        return {}


def _holds(value: object, names: frozenset[str]) -> bool:
    if isinstance(value, Stored):
        value = astuple(value)
    if isinstance(value, tuple):
        return any(_holds(each, names) for each in value)
    return isinstance(value, str) and value in names
