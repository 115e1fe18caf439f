"""What lies under a map's tokens: its picture, and its grid with the names along the edges."""

import io
import math

from cachetools import LRUCache
from PIL import Image, ImageDraw

from cogs.images import canvas as c
from cogs.images import wording
from cogs.images.frame import AXIS, EDGE, TEXT, Frame
from rules.model.maps import Grid
from rules.parsing.distance import column_name

DECODED_BYTES = 20 << 20
"""For decoded pictures: room for the largest at full size, or for eight or so at the size a board needs."""
_decoded = LRUCache[tuple[str, int], Image.Image](DECODED_BYTES, lambda image: 4 * image.width * image.height)
_LINE_ON_A_PICTURE = (0, 0, 0, 85)
_LEAST_SQUARE = 8
"""In px. Where squares are smaller, only those that are named have a line."""


def draw_picture(canvas: c.Canvas, frame: Frame, grid: Grid, jpeg: bytes) -> None:
    left, top, right, bottom = box = _map_in_view(frame, grid)
    if left >= right or top >= bottom:
        return
    picture = _decode(grid.picture, jpeg, grid.width * frame.scale)
    (x, y), (far_x, far_y) = frame.pixel(0, 0), frame.pixel(grid.width, grid.depth)
    across, down = picture.width / (far_x - x), picture.height / (far_y - y)
    part = (
        max(0, (left - x) * across),
        max(0, (top - y) * down),
        min(picture.width, (right - x) * across),
        min(picture.height, (bottom - y) * down),
    )
    canvas.image.paste(picture.resize((right - left, bottom - top), Image.Resampling.BILINEAR, part), box)


def _decode(key: str, jpeg: bytes, wide: float) -> Image.Image:
    """The picture at the smallest size that is at least so wide. A JPEG decodes quickly at a half or less."""
    picture = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    picture.draft("RGB", (max(1, round(wide)), 1))
    if (key, picture.width) not in _decoded:
        _decoded[key, picture.width] = picture.convert("RGB")
    return _decoded[key, picture.width]


def _map_in_view(frame: Frame, grid: Grid) -> tuple[int, int, int, int]:
    (x, y), (far_x, far_y) = frame.pixel(0, 0), frame.pixel(grid.width, grid.depth)
    left, top, right, bottom = frame.plot
    return max(left, round(x)), max(top, round(y)), min(right, round(far_x)), min(bottom, round(far_y))


def draw_squares(canvas: c.Canvas, frame: Frame, grid: Grid, *, on_a_picture: bool) -> None:
    """Where the names would crowd, every second or third square is named, with a tick to say which."""
    left, top, right, bottom = _map_in_view(frame, grid)
    if left >= right or top >= bottom:
        return
    side, (x, y) = grid.square * frame.scale, frame.pixel(0, 0)
    pen = ImageDraw.Draw(canvas.image, "RGBA")
    colour = _LINE_ON_A_PICTURE if on_a_picture else c.GRID

    columns = range(max(0, int((left - x) / side)), math.ceil(min(grid.columns, (right - x) / side)))
    every = math.ceil((c.width("M" * len(column_name(columns.stop - 1)), TEXT) * 0.9 + 9) / side)
    for column in columns:
        edge, middle = x + column * side, x + (column + 0.5) * side
        if edge >= left and (side >= _LEAST_SQUARE or column % every == 0):
            pen.line((edge, top, edge, bottom - 1), colour)
        if column % every == 0 and left <= middle <= right:
            _name_column(canvas, column_name(column), middle)

    rows = range(max(0, int((top - y) / side)), math.ceil(min(grid.rows, (bottom - y) / side)))
    every = math.ceil((TEXT + c.LEADING + 1) / side)
    for row in rows:
        edge, middle = y + row * side, y + (row + 0.5) * side
        if edge >= top and (side >= _LEAST_SQUARE or row % every == 0):
            pen.line((left, edge, right - 1, edge), colour)
        if row % every == 0 and top <= middle <= bottom:
            _name_row(canvas, frame, str(row + 1), middle)


def grid_step(frame: Frame) -> float:
    """On open ground: the smallest round length that leaves room for a number at each line."""
    least = 80 / frame.scale
    power = 10.0 ** math.floor(math.log10(least))
    return next(step for times in (1, 2, 5, 10) if (step := times * power) >= least)


def draw_lengths(canvas: c.Canvas, frame: Frame) -> None:
    """The grid of open ground, numbered as positions are typed."""
    (left, top, right, bottom), field, step = frame.plot, frame.field, grid_step(frame)
    for line in range(math.ceil(field[0] / step), math.floor(field[2] / step) + 1):
        across = frame.pixel(line * step, 0)[0]
        canvas.pen.line((across, top, across, bottom - 1), c.GRID, 2)
        _name_column(canvas, wording.number(line * step), across)
    for line in range(math.ceil(field[1] / step), math.floor(field[3] / step) + 1):
        down = frame.pixel(0, line * step)[1]
        canvas.pen.line((left, down, right - 1, down), c.GRID, 2)
        if left > EDGE:
            _name_row(canvas, frame, wording.number(line * step), down)


def _name_column(canvas: c.Canvas, name: str, across: float) -> None:
    if canvas.write(name, [(across, AXIS / 2 - 2)], c.MUTED, size=TEXT):
        canvas.pen.line((across, AXIS - 5, across, AXIS - 1), c.MUTED, 2)


def _name_row(canvas: c.Canvas, frame: Frame, name: str, down: float) -> None:
    left = frame.plot[0]
    if canvas.write(name, [(left - 8 - c.width(name, TEXT) / 2, down)], c.MUTED, size=TEXT):
        canvas.pen.line((left - 5, down, left - 1, down), c.MUTED, 2)
