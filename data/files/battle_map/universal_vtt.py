"""The Universal VTT format, which Dungeondraft, DungeonFog and Arkenforge write. Lengths are in squares."""

import base64
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from data.files.battle_map.contents import EXPORT_A_PART, Segment
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.parsing.text import tidy

T = TypeVar("T")
Length = Annotated[float, Meta(ge=-1e6, le=1e6)]
MOST_BYTES_OF_WALLS = 4 << 20
"""Room for ten times the limit on walls, since a cropped export lists those outside its picture too."""
_FEWER_WALLS = f"{EXPORT_A_PART} Or upload its picture alone, and draw the walls that matter with /map wall."


class Point(Struct, frozen=True):
    x: Length
    y: Length


class Resolution(Struct):
    map_size: Point
    map_origin: Point = Point(0, 0)


class Portal(Struct):
    """A door if it is closed, and otherwise a window."""

    bounds: tuple[Point, Point]
    closed: bool = True


class File(Struct):
    """The lists stay unparsed until their size has been checked."""

    resolution: Resolution
    image: str
    line_of_sight: Raw = Raw(b"null")
    objects_line_of_sight: Raw = Raw(b"null")
    portals: Raw = Raw(b"null")


class Export(NamedTuple):
    """A map as its file has it: its size and its picture are not yet checked."""

    columns: float
    rows: float
    picture: bytes
    walls: tuple[Segment, ...]
    doors: tuple[Segment, ...]
    windows: tuple[Segment, ...]


def read_universal_vtt(text: bytes) -> Export:
    file = _parse(text, File, "file")
    if len(file.line_of_sight) + len(file.objects_line_of_sight) + len(file.portals) > MOST_BYTES_OF_WALLS:
        raise OverLimit(f"That map has far more than {limits.WALLS:,} wall segments. {_FEWER_WALLS}")
    outlines = _list(file.line_of_sight, list[list[Point]], "line_of_sight")
    outlines += _list(file.objects_line_of_sight, list[list[Point]], "objects_line_of_sight")
    portals = _list(file.portals, list[Portal], "portals")

    walls = _in_picture((ends for outline in outlines for ends in pairwise(outline)), file.resolution)
    doors = _in_picture((portal.bounds for portal in portals if portal.closed), file.resolution)
    windows = _in_picture((portal.bounds for portal in portals if not portal.closed), file.resolution)
    if (count := len(walls) + len(doors) + len(windows)) > limits.WALLS:
        raise OverLimit(
            f"That map has {count:,} wall segments, and the limit is {limits.WALLS:,}. {_FEWER_WALLS}"
        )
    size = file.resolution.map_size
    return Export(size.x, size.y, _picture(file.image), walls, doors, windows)


def _parse(text: bytes | Raw, kind: type[T], part: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"That is not a Universal VTT {part}. {tidy(str(error)[:300])}.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f"That file is cut short or damaged ({tidy(str(error))[:100]}). Export or download it again."
        ) from None


def _list(text: Raw, kind: type[list[T]], name: str) -> list[T]:
    return [] if bytes(text) == b"null" else _parse(text, kind, f"list of {name}")


def _picture(encoded: str) -> bytes:
    if not encoded:
        raise Refusal("That file has no picture in it. Export the map again, with its image.")
    try:
        # Some programs write it as a data URL, where the base64 follows a comma.
        return base64.b64decode(encoded.rpartition(",")[2])
    except ValueError:
        raise Refusal("The picture in that file is cut short or damaged. Export the map again.") from None


def _in_picture(lines: Iterable[tuple[Point, Point]], resolution: Resolution) -> tuple[Segment, ...]:
    """The parts of the lines that the picture covers, each once, measured from its corner."""
    origin = resolution.map_origin
    moved = ((a.x - origin.x, a.y - origin.y, b.x - origin.x, b.y - origin.y) for a, b in lines)
    clipped = (_clip(segment, resolution.map_size) for segment in moved)
    return tuple(dict.fromkeys(segment for segment in clipped if segment))


def _clip(segment: Segment, size: Point) -> Segment | None:
    """The part of the segment that is inside the picture, by Liang and Barsky's method."""
    x1, y1, x2, y2 = segment
    dx, dy = x2 - x1, y2 - y1
    enters, leaves = 0.0, 1.0
    for start, change, extent in ((x1, dx, size.x), (y1, dy, size.y)):
        if change:
            near, far = sorted((-start / change, (extent - start) / change))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not 0 <= start <= extent:
            return None
    first, last = ((round(x1 + share * dx, 3), round(y1 + share * dy, 3)) for share in (enters, leaves))
    return (*first, *last) if enters < leaves and first != last else None
