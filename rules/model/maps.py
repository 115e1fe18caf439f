"""An encounter's map and walls, as they are stored.

Lengths are in the ruleset's unit. Square A1's top left corner is position (0, 0), and y grows down the map.
"""

from typing import Annotated, Literal

from msgspec import Meta

from rules.engine import limits
from rules.engine.rows import Row
from rules.engine.stored import Id, Stored
from rules.model.encounter import Coordinate, Length
from rules.parsing.distance import square_name

Squares = Annotated[int, Meta(ge=1, le=limits.MAP_SQUARES)]


class Grid(Stored, frozen=True):
    """A map's size in squares, and its picture."""

    columns: Squares
    rows: Squares
    square: Annotated[float, Meta(ge=limits.SMALLEST_SQUARE, le=limits.LARGEST_SQUARE)]
    """The length of a square's side."""
    roofed: bool = False
    picture: Annotated[str, Meta(max_length=limits.NAME)] = ""
    """The key that the picture is kept under. The picture covers the squares exactly."""

    @property
    def width(self) -> float:
        return round(self.columns * self.square, 6)

    @property
    def depth(self) -> float:
        return round(self.rows * self.square, 6)

    @property
    def last_square(self) -> str:
        return square_name(self.columns - 1, self.rows - 1)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.depth


class Wall(Stored, frozen=True, array_like=True):
    """A straight piece of wall. It is stored as an array, because a map may have thousands."""

    x1: Coordinate
    y1: Coordinate
    x2: Coordinate
    y2: Coordinate
    height: Length = 0
    """0 is unlimited."""
    kind: Literal["", "door", "window"] = ""
    """A window stops movement and not sight."""
    open: bool = False
    """Only a door can be. It then stops nothing."""


class Layout(Stored, frozen=True):
    """A whole map as one value, to be loaded or saved. Walls may be drawn with no grid."""

    grid: Grid | None = None
    walls: Annotated[tuple[Wall, ...], Meta(max_length=limits.WALLS)] = ()
    """Doors and windows too."""


class BattleMap(Row, frozen=True, tag="battle_map"):
    group_by, passing = "scene", True

    scene: Id
    grid: Grid


class Walls(Row, frozen=True, tag="walls"):
    """A few of a map's walls and windows, so that changing one does not put all the rest in the log."""

    group_by, key_by, passing = "scene", "id", True
    limit = limits.WALLS, "walls on a map"

    scene: Id
    id: Id
    walls: Annotated[tuple[Wall, ...], Meta(max_length=limits.WALLS)]


class Door(Row, frozen=True, tag="door"):
    group_by, key_by, passing = "scene", "id", True
    limit = limits.DOORS, "doors on a map"

    scene: Id
    id: Id
    wall: Wall
