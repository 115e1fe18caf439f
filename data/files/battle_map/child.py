"""The child process: it reads an upload from its input, and writes the map or a refusal to its output."""

import codecs
import math
import sys

import msgspec

from data.files.battle_map.contents import EXPORT_A_PART, BattleMap, Refused
from data.files.battle_map.picture import Picture, kind_of
from data.files.battle_map.universal_vtt import read_universal_vtt
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal

NEARLY_WHOLE = 0.1
"""Rows within this much of a whole number are taken as whole: resizing a picture rounds its height."""


def read(upload: bytes, squares: int | None) -> BattleMap:
    if not upload:
        raise Refusal("That file is empty. Export the map again.")
    if kind_of(upload):
        return _read_picture(upload, squares)
    text = upload.removeprefix(codecs.BOM_UTF8).lstrip()
    if not text.startswith(b"{"):
        raise Refusal(
            "That file is not a map. Upload a Universal VTT file (.dd2vtt, .df2vtt or .uvtt), "
            "or a PNG, JPEG or WebP picture."
        )
    export = read_universal_vtt(text)
    _check_squares(export.columns, export.rows)
    if squares is not None and squares != math.ceil(export.columns):
        raise Refusal(
            f"That file says that it is {export.columns:g} squares across, not {squares}. Leave squares out."
        )
    picture = Picture(export.picture)
    if abs(picture.height / picture.width * export.columns - export.rows) > 1:
        raise Refusal(
            f"That file's picture, {picture.width:,} × {picture.height:,} pixels, is not the shape of its "
            f"{export.columns:g} × {export.rows:g} squares, so its walls would be out of place. "
            "Export it again."
        )
    kept = picture.shrunk(export.columns, export.rows)
    return BattleMap(
        math.ceil(export.columns), math.ceil(export.rows), kept, export.walls, export.doors, export.windows
    )


def _read_picture(upload: bytes, squares: int | None) -> BattleMap:
    picture = Picture(upload)
    if squares is None:
        raise Refusal("A picture does not say how large it is. Give squares: how many it is across.")
    rows = picture.height / picture.width * squares
    rows = round(rows) if abs(rows - round(rows)) < NEARLY_WHOLE else round(rows, 3)
    _check_squares(squares, rows)
    return BattleMap(squares, math.ceil(rows), picture.shrunk(squares, rows))


def _check_squares(columns: float, rows: float) -> None:
    size = f"That map is {columns:g} × {rows:g} squares"
    if min(columns, rows) < 1:
        raise Refusal(f"{size}, and it must be at least one square each way.")
    if max(columns, rows) > limits.MAP_SQUARES:
        raise OverLimit(
            f"{size}, and the limit is {limits.MAP_SQUARES} × {limits.MAP_SQUARES}. {EXPORT_A_PART}"
        )


def main() -> None:
    answer: BattleMap | Refused
    try:
        answer = read(sys.stdin.buffer.read(), int(sys.argv[1]) or None)
    except Refusal as refusal:
        answer = Refused(str(refusal), isinstance(refusal, OverLimit))
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))


if __name__ == "__main__":
    main()
