"""What reading a battle map gives."""

from msgspec import Struct

Segment = tuple[float, float, float, float]
"""The x and y of one end and then of the other, in squares from the picture's top left, with y down."""

EXPORT_SMALLER = "Export it again with fewer pixels to a square (50 is plenty), as JPEG or WebP."
EXPORT_A_PART = "Crop the export to the part where the fight is."


class BattleMap(Struct, frozen=True, tag=True):
    columns: int
    rows: int
    picture: bytes
    """A shrunken JPEG that covers the squares exactly."""
    walls: tuple[Segment, ...] = ()
    doors: tuple[Segment, ...] = ()
    windows: tuple[Segment, ...] = ()


class Refused(Struct, frozen=True, tag=True):
    """A refusal on its way from the child process."""

    message: str
    over_limit: bool = False
