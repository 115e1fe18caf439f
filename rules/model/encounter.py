"""The rows of one channel's encounter."""

import math
from typing import Annotated, Literal

from msgspec import Meta

from rules.engine import limits
from rules.engine.rows import Row, Undo
from rules.engine.stored import Id, Stored
from rules.model.combatant import NEUTRAL, Name, Number, Who
from rules.parsing import distance
from rules.parsing.text import DAY

_FAR = 1000 * limits.DISTANCE
"""No honest coordinate comes near it, even where a volley scatters far past the edge of the map."""

Coordinate = Annotated[float, Meta(ge=-_FAR, le=_FAR)]
Length = Annotated[float, Meta(ge=0, le=_FAR)]
Height = Literal["low", "high"]


class Beyond(Stored, frozen=True):
    """A place outside the squares, by the nearest of them."""

    square: str
    side: str
    gap: int


BySquares = str | Beyond
"""A square's name, or a place beyond them. Empty on open ground."""


class Point(Stored, frozen=True):
    x: Coordinate = 0
    y: Coordinate = 0
    z: Coordinate = 0
    """The height above the ground."""

    def distance_to(self, other: "Point") -> float:
        """Rounded, so that float error never carries a shot over a band's limit."""
        return round(math.hypot(self.x - other.x, self.y - other.y, self.z - other.z) * 1e6) / 1e6

    def level_distance_to(self, other: "Point") -> float:
        """As seen from above, which is how a falling shaft meets people."""
        return round(math.hypot(self.x - other.x, self.y - other.y), 6)

    def shifted(self, dx: float, dy: float) -> "Point":
        return Point(round(self.x + dx, 6), round(self.y + dy, 6), self.z)

    def towards(self, other: "Point", share: float) -> "Point":
        """The point that share of the way to the other."""
        return Point(
            round(self.x + (other.x - self.x) * share, 6),
            round(self.y + (other.y - self.y) * share, 6),
            round(self.z + (other.z - self.z) * share, 6),
        )

    def text(self, unit: str, square: BySquares = "") -> str:
        """By the name of its square, if it is on a map, and otherwise by its numbers."""
        if isinstance(square, Beyond):
            square = f"{distance.number(square.gap)} {unit} {square.side} of {square.square}"
        place = square or distance.spot((self.x, self.y), unit)
        return f"{place}, {distance.number(self.z)} {unit} up" if self.z else place


class Encounter(Row, frozen=True, tag="encounter"):
    """A scene's current encounter. Its first has the scene's own id, and no row."""

    key_by = "scene"

    scene: Id
    id: Id


class Placed(Row, frozen=True):
    """A row about one combatant in one encounter."""

    group_by, key_by, passing = "scene", "who", True

    scene: Id
    who: Id


class Presence(Placed, frozen=True, tag="presence"):
    """Someone is in the encounter; this is the last thing they did there."""

    undo = Undo.IF_UNTOUCHED
    limit = limits.COMBATANTS, "combatants in an encounter. A GM can make room with /npc remove or /gm end"

    did: str = ""
    round: int = 0


class Position(Placed, frozen=True, tag="position"):
    at: Point


class LeftAt(Placed, frozen=True, tag="left_at"):
    """Where a character stood when they left. They come back there, or leaving would be a way to move."""

    at: Point
    did: str = ""
    round: int = 0
    """As in their `Presence`, so that a turn which was spent stays spent."""


class Stride(Placed, frozen=True, tag="stride"):
    """How far someone has gone in a round."""

    round: int
    length: Length


class Aim(Placed, frozen=True, tag="aim"):
    at: str = ""
    ap: Number = 0


class Evasion(Placed, frozen=True, tag="evasion"):
    pass


class Cover(Placed, frozen=True, tag="cover"):
    height: Height


class Sighting(Row, frozen=True, tag="sighting"):
    """The distance of someone's last shot at a target."""

    undo, group_by, key_by, passing = Undo.IF_UNTOUCHED, "who", "key", True

    who: Id
    scene: Id
    target: Id
    distance: Length

    @property
    def key(self) -> str:
        return f"{self.scene}/{self.target}"


class Departed(Row, frozen=True, tag="departed"):
    """An NPC who has been removed, remembered for the shafts that they took with them."""

    group_by, key_by, passing = "scene", "id", True
    limit = 10 * limits.COMBATANTS, "NPCs removed from one encounter. End it with /gm end"

    scene: Id
    id: Id
    name: Name
    group: str = ""
    hidden: bool = False
    fled: bool = False
    """Whether they left on their feet."""
    side: str = ""
    """The side that counts them among its losses; none, if they left unharmed before any fight."""

    def seen_as(self) -> Who:
        return Who(self.id, self.name, True, self.hidden, self.group, self.side or NEUTRAL)


class Modifier(Row, frozen=True, tag="modifier"):
    """A standing modifier: on every attack in the channel, or on those by or at one combatant."""

    group_by, key_by, passing = "scene", "id", True
    limit = 100 * limits.MODIFIERS, "standing modifiers in an encounter"

    scene: Id
    id: Id
    name: Name
    value: Number
    on: Literal["channel", "shooter", "target"]
    who: Id = 0


class Slot(Stored, frozen=True):
    """A place in the turn order: one combatant's, or a group's."""

    who: Id = 0
    group: str = ""


class Turn(Row, frozen=True, tag="turn"):
    group_by, passing = "scene", True

    scene: Id
    round: int = 0
    current: Slot | None = None
    ahead: tuple[Slot, ...] = ()
    """Those before them in the order, which keeps their place if they leave."""
    order: tuple[Slot, ...] = ()
    """Those whom the GM has put first."""
    entry: Id = 0
    """The entry that began this turn."""
    delayed: tuple[Slot, ...] = ()
    """Those who act last in this round."""


class Timer(Row, frozen=True, tag="timer"):
    """A condition or a standing modifier ends when the turn order reaches this round and slot."""

    group_by, key_by, passing = "scene", "key", True

    scene: Id
    round: int
    place: int
    who: Id = 0
    condition: str = ""
    modifier: Id = 0
    entry: Id = 0
    """The entry that set it."""
    slot: Slot | None = None
    """Whose turn it was. `place` is where they were in the order, and serves if they have left."""

    @property
    def key(self) -> str:
        return f"{self.who}/{self.condition}/{self.modifier}"

    def rounds_left(self, turn: Turn) -> int:
        """Part of a round counts as one."""
        return max(1, self.round - max(1, turn.round) + (len(turn.ahead) < self.place))


class Clock(Row, frozen=True, tag="clock"):
    """The minutes that the GM has let pass in the campaign. Its scene is 0; format 2 had one for each."""

    group_by = "scene"

    scene: Id
    minutes: Annotated[int, Meta(ge=0)]

    @property
    def day(self) -> int:
        return 1 + self.minutes // DAY
