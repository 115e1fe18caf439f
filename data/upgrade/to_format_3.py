"""The step from format 2 to format 3."""

from collections.abc import Iterator

from data.upgrade.presence import Presences
from data.upgrade.stored import Json, StoredCampaign


def to_format_3(old: StoredCampaign) -> StoredCampaign:
    presences = Presences(old.rows)

    def read_log() -> Iterator[Json]:
        for entry in old.read_log():
            presences.amend(entry)
            yield entry

    return StoredCampaign(old.ruleset, [*old.rows, *presences.added], read_log)
