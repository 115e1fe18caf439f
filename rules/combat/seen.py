"""What cards and files are made from. Each holds only what a Viewer has copied into it."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.events import Event
from rules.model.ammunition import Tally
from rules.model.attack import AttackKind, Bystander, Outcome, Range, Ruling, Shelter
from rules.model.combatant import Sheet, Who
from rules.model.encounter import Aim, BySquares, Point
from rules.model.morale import Morale


class SeenAttack(NamedTuple):
    entry: int
    number: int
    scene: int
    encounter: int
    kind: AttackKind
    attacker: Who
    target: Who
    victim: Who
    outcome: Outcome
    waiting: str
    events: tuple[Event, ...]
    ruling: Ruling | None
    weapon: str
    ammo: str
    mode: str
    range: Range | None
    band: str
    at: str
    is_volley: bool
    counters: int | None
    """For a counterstrike's blow, the number of the attack that it answers."""
    shelter: Shelter | None
    mark: Point | None
    mark_square: BySquares
    origin: Point | None
    mapped: bool
    """Whether the mark is a position in the encounter."""
    crowd: tuple[Bystander, ...]
    dice: dict[str, int]

    @property
    def is_counterstrike(self) -> bool:
        return self.counters is not None


class SeenEntry(NamedTuple):
    id: int
    kind: str
    time: int
    by: int
    scene: int
    actor: Who | None
    events: tuple[Event, ...]
    attacks: tuple[SeenAttack, ...]
    refers: int
    void: bool
    can_be_repeated: bool


class SeenFighter(NamedTuple):
    who: Who
    player: str
    down: bool
    health: list[str]
    conditions: list[str]
    position: Point | None
    cover: str
    aim: Aim | None
    evasion: int | None
    can_rally: bool
    bleeding: bool
    waits_on_time: bool
    morale: Morale | None = None
    """For a GM, if it is anything but steady."""


class SeenSheet(NamedTuple):
    fighter: SeenFighter
    sheet: Sheet
    quiver: Mapping[str, Tally]
    body: list[str]
    needs_repair: bool
    progress: list[str]
    needs_treatment: bool
    may_edit_notes: bool
    tactics: str = ""
    """An NPC's, for a GM."""
