"""Taking erased names out of an entry, by way of its stored form."""

import msgspec

from rules.actions.people.erase import Renaming
from rules.engine.stored import encode
from rules.model.log import Entry
from rules.storage import read_entry


def renamed_entry(renaming: Renaming, entry: Entry) -> Entry | None:
    """None if it needs no change."""
    stored = encode(entry)
    if not renaming.may_change(stored):
        return None
    changed = encode(renaming.in_fields(msgspec.json.decode(stored)))
    return None if changed == stored else read_entry(changed)
