"""The log entry that an action is making."""

from dataclasses import dataclass, field
from typing import Any

from rules.model.ammunition import Pile
from rules.model.attack import Attack
from rules.model.combatant import Who
from rules.model.log import Entry

_IDS_PER_ENTRY = 10_000


@dataclass(slots=True)
class Draft:
    number: int
    kind: str = ""
    subject: Who | None = None
    request: dict[str, Any] = field(default_factory=dict)
    refers: int = 0
    rolled: bool = False
    moved: dict[tuple[Pile, Pile], int] = field(default_factory=dict)
    attacks: list[Attack] = field(default_factory=list)
    amended: dict[str, Attack] = field(default_factory=dict)
    rewritten: dict[int, Entry] = field(default_factory=dict)
    involves: set[int] = field(default_factory=set)
    named: set[Who] = field(default_factory=set)
    """Everyone whom the action's options named."""
    actors: set[Who] = field(default_factory=set)
    """Those whom it was done for, and whose numbers its options may give."""
    safe_to_show: bool = True
    """Whether the channel may see what was typed."""
    by_tactics: bool = False
    """Whether tactics chose what the actors did."""
    ids_made: int = 0

    @property
    def is_undo(self) -> bool:
        return self.kind == "undo"

    def new_id(self) -> int:
        self.ids_made += 1
        return self.number * _IDS_PER_ENTRY + self.ids_made
