"""Saved NPCs and encounters as a JSON file."""

from typing import Literal

import msgspec

from data.files.upload import FORMAT, check_size, read_json
from rules.actions.encounters.adventure import Adventure
from rules.engine import limits
from rules.engine.errors import OverLimit


class AdventureFile(Adventure, frozen=True, kw_only=True):
    format: Literal[1]


def adventure_json(adventure: Adventure) -> bytes:
    """Indented, unless only the compact form would be small enough to upload."""
    compact = msgspec.json.encode({"format": FORMAT} | msgspec.to_builtins(adventure))
    for data in (msgspec.json.format(compact, indent=2), compact):
        if len(data) <= limits.ADVENTURE_UPLOAD:
            return data
    raise OverLimit(
        f"That would be over the {limits.ADVENTURE_UPLOAD >> 20} MiB that can be uploaded again. "
        "Download one encounter at a time with the name option, or everything with /gm export."
    )


def read_adventure(data: bytes) -> Adventure:
    check_size(len(data), limits.ADVENTURE_UPLOAD)
    file = read_json(data, AdventureFile, "a file from /encounter export")
    return Adventure(ruleset=file.ruleset, homebrew=file.homebrew, npcs=file.npcs, encounters=file.encounters)
