"""The record of one attack on one target: a shot, a blow or a fall."""

from enum import StrEnum
from typing import Any, Generic

from typing_extensions import TypeVar

from rules.engine.events import Event
from rules.engine.rows import Row
from rules.engine.stored import Id, Stored
from rules.model.ammunition import Move, Pile
from rules.model.combatant import Who
from rules.model.encounter import BySquares, Height, Length, Point
from rules.model.questions import Reply
from rules.model.settings import Value
from rules.model.terms import Terms, modifiers


class Facts(Stored, frozen=True, tag_field="facts"):
    """A ruleset's own figures for one side of an attack, as they stood at the time."""


# Only reading a record back needs these: rules/storage.py fills in every kind that there is.
AnyRow = TypeVar("AnyRow", bound=Row, default=Row, covariant=True)
AnyEvent = TypeVar("AnyEvent", bound=Event, default=Event, covariant=True)
AnyFacts = TypeVar("AnyFacts", bound=Facts, default=Facts, covariant=True)


class AttackKind(StrEnum):
    SHOT = "shot"
    STRIKE = "strike"
    HARM = "harm"
    """A fall, a fire or a trap: it has no attacker, and no roll to hit."""


class Outcome(StrEnum):
    PENDING = "pending"
    HIT = "hit"
    MISS = "miss"


class Measured(StrEnum):
    """Where a distance came from."""

    TYPED = ""
    BY_GM = "gm"
    DECLARED = "declared"
    POSITIONS = "positions"
    ORIGIN = "origin"
    LAST_SHOT = "last_shot"
    FIRST_TARGET = "first_target"
    DEFAULT = "default"


class Range(Stored, frozen=True):
    distance: Length
    measured: Measured = Measured.TYPED
    by_positions: Length | None = None
    """For a typed distance, what positions gave. While that holds, nobody has moved."""


class Bystander(Stored, frozen=True):
    """Someone whom the attack could strike instead."""

    who: Who
    at: Point | None = None
    down: bool = False
    """Whether they had fallen before it was made."""


class Shelter(Stored, frozen=True, array_like=True):
    """Someone's cover against one shooter."""

    height: Height
    wall: bool = False
    """Whether the map's walls give it, and not /cover."""

    @property
    def name(self) -> str:
        return f"{self.height} cover: wall" if self.wall else f"{self.height} cover"


class Lob(Stored, frozen=True):
    """Where a volley was sent from and to."""

    origin: Point
    mark: Point
    mapped: bool = False
    """Whether these are the encounter's positions, or a grid made for this shot."""
    square: BySquares = ""
    """The mark's, on a map."""


class Declaration(Stored, Generic[AnyEvent, AnyFacts], frozen=True, kw_only=True):
    """All that is fixed when the attack is made."""

    kind: AttackKind
    attacker: Who
    target: Who
    weapon: str = ""
    ammo: str = ""
    mode: str = ""
    range: Range | None = None
    band: str = ""
    at: str = ""
    terms: Terms = ()
    """The attacker's skill, and what changes it whoever the target is."""
    target_terms: Terms = ()
    modifier: Terms = ()
    """The one that was typed, if any."""
    unaware: bool = False
    shelters: dict[int, Shelter] | None = None
    """For a flat shot, each who had cover from it, since a ruling may send it to any of them.

    None for any other attack, and for a shot that was stored before this was noted.
    """
    crowd: tuple[Bystander, ...] = ()
    shares_crowd: bool = False
    """Every shaft of a volley has the same crowd, so only the entry's first keeps it."""
    lob: Lob | None = None
    massed: bool = False
    secret_gear: bool = False
    """Whether its weapon or ammunition is an NPC's, and one that players do not know of."""
    counters: int | None = None
    """For a counterstrike's blow, the number of the attack that it answers."""
    facts: AnyFacts
    choices: dict[str, Value] = {}
    """The settings that were not at their defaults."""
    remarks: tuple[AnyEvent, ...] = ()

    def shelter_of(self, who: int) -> Shelter | None:
        return self.shelters.get(who) if self.shelters else None


class Ruling(Stored, frozen=True):
    """All that the GM has ruled on an attack, and that is still in force."""

    outcome: Outcome | None = None
    level: int | None = None
    modifier: int | None = None
    target: Who | None = None
    target_terms: Terms = ()
    location: str = ""
    damage: int | None = None
    reason: str = ""


NO_RULING = Ruling()


class AttackResult(Stored, Generic[AnyRow, AnyEvent], frozen=True):
    """What the attack comes to. The same declaration, dice, replies and ruling always give the same."""

    outcome: Outcome
    victim: Who
    """Whom it went for in the end."""
    waiting: str = ""
    """The question that it waits on."""
    events: tuple[AnyEvent, ...] = ()
    effects: tuple[AnyRow, ...] = ()
    """The rows that it brings, such as a wound. Each has an address that is this attack's alone."""
    reveals_attacker: bool = False


class Treatment(Stored, Generic[AnyRow], frozen=True):
    """An effect as its attack brought it, and what has been made of it since."""

    brought: AnyRow
    left: AnyRow | None = None

    def given_to(self, effect: Row) -> Row | None:
        """None if nothing of it would be left."""
        return self.left if effect == self.brought else effect.treated_like(self.brought, self.left)


class Attack(Stored, Generic[AnyRow, AnyEvent, AnyFacts], frozen=True, kw_only=True):
    entry: Id
    number: int = 0
    scene: Id
    encounter: Id
    minute: int = 0
    """On the campaign's clock."""
    declared: Declaration[AnyEvent, AnyFacts]

    dice: dict[str, int] = {}
    replies: tuple[Reply, ...] = ()
    ruling: Ruling | None = None
    defenders: dict[int, AnyFacts] = {}
    """Each combatant whom it has landed on, as they were then."""
    recorded: dict[str, Any] | None = None
    """For a shot from format 1 that has not been run again: those of its victim's figures that it kept."""
    withdrawn: bool = False
    """A counterstrike's blow that, as things now stand, was never struck."""

    result: AttackResult[AnyRow, AnyEvent]
    shaft: Pile | None = None
    """Where it lies, if it is counted."""
    spilled: tuple[Move, ...] | None = None
    """Other ammunition that a mishap moved."""
    put_right: tuple[str, ...] = ()
    """From format 2: effects that were healed, mended or cleared, with no record of how bad they were."""
    treated: dict[str, Treatment[AnyRow]] = {}
    """Effects put right since, wholly or in part. One that a ruling takes away comes back no worse."""
    set_aside: tuple[AnyRow, ...] = ()
    """What followed from effects that a ruling has taken away, such as lost blood. It returns with them."""

    @property
    def id(self) -> str:
        return f"{self.entry}.{self.number}"

    @property
    def attacker(self) -> Who:
        return self.declared.attacker

    @property
    def victim(self) -> Who:
        return self.result.victim

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome

    @property
    def terms(self) -> Terms:
        """The sum that it is rolled against, under any ruling."""
        declared, ruling = self.declared, self.ruling or NO_RULING
        of_target = ruling.target_terms if ruling.target else declared.target_terms
        if ruling.modifier is None:
            return declared.terms + of_target + declared.modifier
        return declared.terms + of_target + modifiers(("ruled modifier", ruling.modifier))
