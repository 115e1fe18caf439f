"""Anything that waits on a person."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.engine import limits
from rules.engine.errors import MustAnswer
from rules.engine.rows import Row
from rules.engine.stored import Id, Stored
from rules.engine.sums import Sum

RESOLVE = "resolve"
"""The answer that the GM's Resolve all and the end of an encounter give to whatever waits."""


class Typed(NamedTuple):
    """An option that is answered in a form."""

    label: str
    number: bool = False
    """Whether it takes a number, or dice to roll for one."""


class Ask(NamedTuple):
    """A kind of question."""

    name: str
    wanted: str
    """What is asked of the person, with {} for the combatant's name."""
    waiting: str = ""
    """What an attack's card says meanwhile."""
    theirs: bool = False
    """Whether the combatant's player may answer. A GM always may."""
    together: bool = False
    """Whether one answer serves every attack of the entry that asks it of the same combatant."""
    has_default: bool = True
    """False if it needs a roll or a number from the table."""
    blocks: bool = False
    """Whether the combatant cannot act until it is answered."""
    is_a_roll: bool = False
    """Whether the answer reports dice, and so is not a player's to take back."""
    waiver: str = ""
    """The option that lets the combatant off, which only a GM can choose."""
    quiet: tuple[str, ...] = ()
    """Options whose buttons do not stand out."""
    typed: Mapping[str, Typed] = {}

    def comes_first(self, question: "Question", name: str) -> MustAnswer:
        """The refusal for whatever that combatant would do before it is answered."""
        wanted = self.wanted.format(name)
        return MustAnswer(f"First {wanted}, from #{question.entry}.", question.scene, question.id)


DEFENCE = Ask(
    "defence",
    "choose a defence for {}",
    "waiting for a defence",
    theirs=True,
    together=True,
    quiet=("ignore", "passive"),
)

FIELD_HELD, FIELD_LOST, APPROVE, ALLOW_IT, REFUSE = "field held", "field lost", "approve", "allow", "refuse"
FIELD = Ask("field", "was the field held? Either answer ends the encounter", quiet=(FIELD_LOST,))
UNDO = Ask("undo", "approve an undo", quiet=(REFUSE,))
ALLOW = Ask("allow", "allow or refuse what {} asks", quiet=(REFUSE,))
REQUESTS = {ask.name: ask for ask in (FIELD, UNDO, ALLOW)}
"""The questions that are put to a GM outside any attack."""


class Question(Row, frozen=True, kw_only=True, tag="question"):
    group_by, key_by, passing = "scene", "id", True
    limit = limits.QUESTIONS, "waiting questions in a channel. A GM can resolve them from /status"

    scene: Id
    ask: str
    entry: Id
    """The attack's entry, or else the entry that asked."""
    number: int = 0
    """Which of the entry's attacks."""
    who: Id = 0
    secret: bool = False
    options: tuple[str, ...]
    distance: float = 0
    """How far off the attacker is, if that decides what an answer would be made with."""
    request: dict[str, Any] = {}
    """The action that a GM is asked to approve."""

    @property
    def id(self) -> str:
        return f"{self.entry}.{self.number}.{self.ask}"

    @property
    def about_attack(self) -> bool:
        return self.ask not in REQUESTS


class Reply(Stored, frozen=True):
    """An answer, as its attack keeps it."""

    ask: str
    who: Id
    option: str
    text: str = ""
    number: int = 0
    chosen: bool = False
    """Whether it was pressed for this very attack, and not carried over from another."""
    rolled: Sum = ()
    """The dice that gave the number, if it was typed as dice."""
