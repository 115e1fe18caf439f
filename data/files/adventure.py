"""Saved NPCs and encounters as a JSON file, with the pictures of their maps."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Literal

import msgspec

from data.files.kept_picture import check_pictures
from data.files.upload import FORMAT, check_size, read_json
from data.pictures import keys_in
from rules.actions.encounters.adventure import Adventure
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.engine.stored import encode


class AdventureFile(Adventure, frozen=True, kw_only=True):
    format: Literal[1, 3]
    """Storage format 2 left these files as they were, so none has that number."""
    pictures: Annotated[dict[str, bytes], msgspec.Meta(max_length=limits.PICTURES)] = {}


def adventure_json(adventure: Adventure, pictures: Mapping[str, bytes]) -> bytes:
    """Indented, unless only the compact form would be small enough to upload."""
    fields = {"format": FORMAT} | msgspec.to_builtins(adventure)
    compact = encode(fields | {"pictures": pictures} if pictures else fields)
    for data in (msgspec.json.format(compact, indent=2), compact):
        with suppress(Refusal):
            _check_sizes(data)
            return data
    raise OverLimit(
        f"That would be too large to upload again: {limits.ADVENTURE_TEXT >> 20} MiB, or "
        f"{limits.ADVENTURE_UPLOAD >> 20} MiB with pictures. "
        "Download one encounter at a time with the name option, or everything with /gm export."
    )


def read_adventure(data: bytes) -> tuple[Adventure, list[bytes]]:
    """The adventure, and the pictures that it uses."""
    _check_sizes(data)
    file = read_json(data, AdventureFile, "a file from /encounter export")
    adventure = Adventure(**{name: getattr(file, name) for name in Adventure.__struct_fields__})
    used = keys_in(adventure)
    if not used <= file.pictures.keys():
        raise Refusal("That file lacks the picture of one of its maps. Download the file again.")
    check_pictures(file.pictures)
    return adventure, [file.pictures[key] for key in sorted(used)]


def _check_sizes(data: bytes) -> None:
    """Parsed JSON takes many times its own size, so all but the pictures has a smaller limit."""
    check_size(len(data), limits.ADVENTURE_UPLOAD)
    check_size(len(data) - _size_of_pictures(data), limits.ADVENTURE_TEXT)


class _OnlyPictures(msgspec.Struct):
    pictures: Annotated[dict[str, str], msgspec.Meta(max_length=limits.PICTURES)] = {}


def _size_of_pictures(data: bytes) -> int:
    """0 for a file that cannot be read, whose fault `read_json` will name."""
    try:
        file = msgspec.json.decode(data.removeprefix(BOM_UTF8), type=_OnlyPictures)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return 0
    return sum(map(len, file.pictures.values()))
