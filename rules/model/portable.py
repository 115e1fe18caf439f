"""A sheet that is nobody's yet. A template, a saved NPC and a character's file each hold one."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.engine import limits
from rules.engine.stored import Stored
from rules.model.combatant import Name, Notes, Number, Tactics

Held = Annotated[int, Meta(ge=0, le=limits.ITEMS)]


class PortableSheet(Stored, frozen=True):
    """Someone as they arrive: unhurt, and with all their ammunition."""

    body: str = ""
    stats: Annotated[dict[Name, Number], Meta(max_length=limits.STATS)] = {}
    gear: Annotated[tuple[Name, ...], Meta(max_length=limits.GEAR)] = ()
    quiver: Annotated[dict[Name, Held], Meta(max_length=limits.QUIVER_KINDS)] | None = None
    """None for an NPC who never runs out."""
    defence: str = ""
    """Empty for the usual one: a character's player is asked, and an NPC makes their best."""
    notes: Notes = ""
    tactics: Tactics = ""

    @property
    def items(self) -> tuple[str, ...]:
        return (*self.gear, *(self.quiver or ()))


class Template(NamedTuple):
    """One of a ruleset's ready-made combatants."""

    name: str
    about: str
    sheet: PortableSheet
    playable: bool = False
