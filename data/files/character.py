"""A character as a JSON file."""

import json
from typing import Literal

import msgspec

from data.files.upload import FORMAT, check_size, read_json
from rules.actions.people.imports import ExportedCharacter
from rules.combat.seen import SeenSheet
from rules.engine import limits


class CharacterFile(ExportedCharacter, frozen=True, kw_only=True):
    format: Literal[1, 3]


def character_json(seen: SeenSheet, ruleset: str) -> bytes:
    sheet, who = seen.sheet, seen.fighter.who
    fields = {
        "format": FORMAT,
        "name": who.name,
        "ruleset": ruleset,
        "stats": sheet.stats,
        "gear": sheet.gear,
        "quiver": {item: msgspec.structs.asdict(tally) for item, tally in seen.quiver.items()},
        "body": sheet.body,
        "defence": sheet.defence,
    }
    if sheet.notes:
        fields["notes"] = sheet.notes
    if sheet.tactics:
        fields["tactics"] = sheet.tactics
    if who.npc:
        fields |= {"npc": True, "hidden": who.hidden, "side": who.side, "counted": sheet.counted}
    return json.dumps(fields, indent=2, ensure_ascii=False).encode()


def read_character(data: bytes) -> ExportedCharacter:
    check_size(len(data), limits.UPLOAD)
    return read_json(data, CharacterFile, "a file from /character export")
