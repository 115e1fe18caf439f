"""Characters and NPCs: the rows that describe them, and how the log refers to them."""

from enum import IntEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rules.engine import limits
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.engine.rows import Row, Undo
from rules.engine.stored import Id, Stored

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Notes = Annotated[str, Meta(max_length=limits.NOTE)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Tactics = Literal["", "archer", "fighter", "hold", "flee"]
"""Empty for those that follow from the gear or the beast."""

Ref = str | int | tuple[int, ...]
"""How an action names combatants: as someone typed it, or by id."""

BUTT = 1
"""The Straw Butt's id. Everyone else's is larger."""

# The sides that every encounter has. Any other name is a further faction.
PARTY, FOE, NEUTRAL = "party", "foe", "neutral"

# The conditions that shared code sets or reads. A ruleset may have more.
PRONE, PINNED, UNAWARE = "prone", "pinned", "unaware"
DAMAGED, DROPPED, JAMMED, STRAINED, SLUNG = "damaged", "dropped", "jammed", "strained", "shield slung"
SURRENDERED, DEAD = "surrendered", "dead"
SPRINTING = "sprinting"
UNFOCUSED = (SPRINTING, "threatened", "distracted")
SHORT_LIVED = (PRONE, DROPPED, *UNFOCUSED)
"""Conditions that nobody who can move is still in an hour later."""


class Who(Stored, frozen=True):
    """Someone as they were at the time, so that the log outlives them."""

    id: Id
    name: str
    npc: bool = False
    hidden: bool = False
    group: str = ""
    side: str = ""
    played: bool = False
    """Whether they are an NPC whom a player runs."""

    @property
    def side_name(self) -> str:
        return self.side or (FOE if self.npc else PARTY)


NOBODY = Who(0, "")
"""In place of a combatant: the ground that a volley is sent at, or the source of a fall."""
SOMEONE = Who(0, "Someone unseen", npc=True, hidden=True)


def sees(*people: Who) -> Audience:
    """Who may know what these combatants visibly do."""
    for who in people:
        if who.hidden:
            return Audience.GM
    return EVERYONE


def knows_numbers_of(*people: Who) -> Audience:
    audience = EVERYONE
    for who in people:
        if who.hidden:
            return Audience.GM
        if who.npc:
            audience = Audience.NUMBERS
    return audience


def with_numbers_of(event: Event, *people: Who) -> Event:
    """The event for all who know these combatants' numbers, with any player who runs the NPCs among them."""
    npcs = [who for who in people if who.npc]
    played = tuple([who.id for who in npcs]) if npcs and all(who.played for who in npcs) else ()
    return event.but(audience=knows_numbers_of(*people), numbers_of=played)


class Weight(IntEnum):
    """How much a deed counts for in a turn of several, whose card is titled by the weightiest."""

    NOT_A_TURNS = 0
    IDLE = 1
    ON_THE_WAY = 2
    MAIN = 3
    LEAVING = 4


class Deed(Event, frozen=True):
    """An event that one combatant is the subject of. A card tells a group's like deeds in one line."""

    shares_a_line: ClassVar[bool] = True
    """False for one that an aside may follow, which must stay with its own name."""
    weight: ClassVar[Weight] = Weight.NOT_A_TURNS
    one_does: ClassVar[str]
    several_do: ClassVar[str] = ""
    """The words after one name and after several, if they are always the same."""

    who: Who

    def predicate(self, words: Wording) -> str:
        """What follows the name, with no full stop."""
        return self.one_does

    def of_several(self, words: Wording) -> str:
        return self.several_do

    def text(self, words: Wording) -> str:
        return f"{self.who.name} {self.predicate(words)}."


class Combatant(Row, frozen=True, tag="combatant"):
    group_by, key_by = "scene", "id"

    id: Id
    name: Name
    player: Id = 0
    """For an NPC, 0 unless a player runs them."""
    scene: Id = 0
    """An NPC's scene. A character has none, and is in all of them."""
    group: str = ""
    """The NPC group that this one is numbered in."""
    hidden: bool = False
    retired: bool = False
    named_for: Id = 0
    """The person whose display name it took, so that erasing them can take the name too."""
    side: str = ""
    """Empty for the usual one: the party's for a character, and the foe's for an NPC."""

    def seen_as(self) -> Who:
        is_npc = bool(self.scene)
        return Who(
            self.id, self.name, is_npc, self.hidden, self.group, self.side, is_npc and bool(self.player)
        )


class Active(Row, frozen=True, tag="active"):
    """The character that a person's commands act for."""

    undo, key_by = Undo.IF_UNTOUCHED, "person"

    person: Id
    who: Id


class Sheet(Row, frozen=True, kw_only=True, tag="sheet"):
    group_by = "who"

    who: Id
    body: str = ""
    stats: Annotated[dict[Name, Number], Meta(max_length=limits.STATS)] = {}
    gear: Annotated[tuple[Name, ...], Meta(max_length=limits.GEAR)] = ()
    defence: str
    """Their standing answer to an attack."""
    counted: bool
    """False if they never run out of ammunition."""
    notes: Notes = ""
    tactics: Tactics = ""


class Condition(Row, frozen=True, tag="condition"):
    group_by, key_by, passing = "who", "key", True
    limit = limits.CONDITIONS, "conditions on one combatant"

    who: Id
    name: str
    item: str = ""
    cause: str = ""
    """The attack that brought it, if one did."""
    scene: Id = 0
    """It passes with this scene's encounter; with no scene it lasts."""
    imposed: bool = False
    """Only a GM can lift it."""
    follows: str = ""

    @property
    def key(self) -> str:
        return f"{self.scene}/{self.cause}/{self.name}/{self.item}"

    @property
    def label(self) -> str:
        return f"{self.name} weapon" if self.item else f"being {self.name}"


class Habit(Row, frozen=True, tag="habit"):
    """What they last shot and struck with, which the next attack takes if it names nothing."""

    undo, group_by = Undo.IF_UNTOUCHED, "who"

    who: Id
    weapon: str = ""
    ammo: str = ""
    melee_weapon: str = ""
    mode: str = ""
    in_hand: str = ""


class Pressed(Row, frozen=True, tag="pressed"):
    """When a kind of button was last used. Any like it that was drawn before then is spent."""

    undo, group_by, key_by = Undo.IF_UNTOUCHED, "who", "key"

    who: Id
    purpose: str
    target: Id
    entry: Id

    @property
    def key(self) -> str:
        return f"{self.purpose}/{self.target}"


class Once(Stored, frozen=True):
    """What makes a button work once: its kind, and the last entry at the time it was drawn."""

    purpose: str
    drawn: Id
    who: Id = 0
    target: Id = 0

    def pressed_at(self, entry: int) -> Pressed:
        return Pressed(self.who, self.purpose, self.target, entry)
