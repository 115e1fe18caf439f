"""Reading a campaign that was stored in format 1, in a database or in an export. Nothing else knows of it.

A format 1 shot did not keep its target's figures, and an attack does. So the log is read twice: once to
find the state that it began with, and once to convert each entry in the state that it was made in.
"""

from collections.abc import Iterator

import msgspec

from data.catalogue import book
from data.upgrade import format1 as old
from data.upgrade.campaign import CampaignConverter
from data.upgrade.stored import Json, StoredCampaign
from rules.engine.stored import encode


def to_format_2(stored: StoredCampaign) -> StoredCampaign:
    def old_entries() -> Iterator[old.Entry]:
        return (msgspec.convert(each, old.Entry) for each in stored.read_log())

    def read_log() -> Iterator[Json]:
        return (msgspec.json.decode(encode(converter.entry(each))) for each in old_entries())

    converter = CampaignConverter(book(stored.ruleset), stored.rows, old_entries())
    return StoredCampaign(stored.ruleset, msgspec.json.decode(encode(converter.rows)), read_log)
