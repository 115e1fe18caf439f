"""Battle maps, made up here as Universal VTT files. Lengths are in squares."""

import base64
import json
from functools import cache
from io import BytesIO
from itertools import pairwise

from PIL import Image

from benchmarks.rig import Rig, Seat, succeeded
from rules.engine import limits

Line = list[tuple[float, float]]


@cache
def painted_picture(columns: int, rows: int, pixels: int = 50) -> bytes:
    """Mottled, since a flat colour would be quicker to read and write than a painted floor."""
    grain = Image.merge("RGB", [Image.effect_noise((columns * 6, rows * 6), 30) for _ in "RGB"])
    file = BytesIO()
    grain.resize((columns * pixels, rows * pixels), Image.Resampling.BILINEAR).save(file, "JPEG")
    return file.getvalue()


def _file(columns: int, rows: int, pixels: int, walls: list[Line], doors: list[Line]) -> bytes:
    def points(line: Line) -> list[dict[str, float]]:
        return [{"x": x, "y": y} for x, y in line]

    size, origin = points([(columns, rows), (0, 0)])
    contents = {
        "format": 0.3,
        "resolution": {"map_size": size, "map_origin": origin, "pixels_per_grid": pixels},
        "line_of_sight": [points(wall) for wall in walls],
        "portals": [{"bounds": points(door), "closed": True} for door in doors],
        "image": base64.b64encode(painted_picture(columns, rows, pixels)).decode(),
    }
    return json.dumps(contents).encode()


def _box(x: float, y: float, width: float, height: float) -> Line:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]


def tomb() -> bytes:
    """168 segments and 5 doors: a hall with 38 pillars, and five chambers along its south side."""
    pillars = [_box(3 + 2 * column, y, 0.6, 0.6) for column in range(19) for y in (3, 13)]
    south = [[(start + 1, 18), (end, 18)] for start, end in pairwise([-1, 4, 13, 22, 31, 40, 45])]
    between = [[(x, 18), (x, 27)] for x in (9, 18, 27, 36)]
    screens = [[(1, 22), (4, 22)], [(41, 22), (44, 22)]]
    doors = [[(x, 18), (x + 1, 18)] for x in (4, 13, 22, 31, 40)]
    return _file(45, 27, 50, [_box(0, 0, 45, 27), *pillars, *south, *between, *screens], doors)


def largest_map() -> bytes:
    """At the limits of squares, pixels, walls and doors, and all but cut in two."""
    side, half = limits.MAP_SQUARES, limits.MAP_SQUARES // 2
    spots = [(x + 0.9, y + 0.9) for x in range(2, side - 2, 5) for y in range(2, side - 2, 5)]
    doors = [[(x, y), (x, y + 1)] for x, y in spots[: limits.DOORS]]
    pillars = [_box(x + 2, y + 2, 0.2, 0.2) for x, y in spots[: (limits.WALLS - limits.DOORS) // 4 - 5]]
    pixels = int(limits.MAP_PIXELS**0.5) // side
    return _file(side, side, pixels, [[(half, 0), (half, side - 1)], *pillars], doors)


async def load_map(rig: Rig, gm: Seat, file: bytes) -> None:
    succeeded(await rig.send(rig.press(gm, await rig.do(gm, "map load", file=file), "Apply")))
