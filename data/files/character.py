"""A character as a JSON file."""

import json
from typing import Literal

from data.files.upload import FORMAT, check_size, read_json
from rules.actions.arrive import CharacterSheet
from rules.combat.visibility import SeenSheet
from rules.engine import limits


class CharacterFile(CharacterSheet):
    format: Literal[1]


def character_json(seen: SeenSheet, ruleset: str) -> bytes:
    sheet = seen.sheet
    fields = {
        "format": FORMAT,
        "name": seen.fighter.who.name,
        "ruleset": ruleset,
        "stats": sheet.stats,
        "gear": sheet.gear,
    }
    quiver = {item: tally._asdict() for item, tally in seen.quiver.items()}
    return json.dumps(
        fields | {"quiver": quiver, "body": sheet.body, "defence": sheet.defence},
        indent=2,
        ensure_ascii=False,
    ).encode()


def read_character(data: bytes) -> CharacterSheet:
    check_size(len(data), limits.UPLOAD)
    return read_json(data, CharacterFile.model_validate, "a file from /character export")
