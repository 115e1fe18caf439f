"""The step from format 2 to format 3."""

from collections.abc import Iterator

from data.upgrade.stored import Json, StoredCampaign
from data.upgrade.to_format_3.presence import Presences
from data.upgrade.to_format_3.wounds import add_aspects, aspects_of_wounds, rows_in


def to_format_3(old: StoredCampaign) -> StoredCampaign:
    presences = Presences(old.rows)
    aspects = aspects_of_wounds(old.read_log()) if old.ruleset == "mastery" else {}
    add_aspects(old.rows, aspects)

    def read_log() -> Iterator[Json]:
        for entry in old.read_log():
            presences.amend(entry)
            add_aspects(rows_in(entry), aspects)
            yield entry

    return StoredCampaign(old.ruleset, [*old.rows, *presences.added], read_log)
