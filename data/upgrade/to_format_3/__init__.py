"""The step from format 2 to format 3."""

from collections.abc import Iterator

from data.upgrade.stored import Json, StoredCampaign
from data.upgrade.to_format_3.blood import LostBlood
from data.upgrade.to_format_3.presence import Presences
from data.upgrade.to_format_3.wounds import Wounds


def to_format_3(old: StoredCampaign) -> StoredCampaign:
    presences = Presences(old.rows)
    wounds, blood = Wounds(), LostBlood(old.rows)
    for entry in old.read_log() if old.ruleset == "mastery" else ():
        wounds.note(entry)
        blood.note(entry, wounds.origins)
    wounds.amend_rows(old.rows)
    lost_blood = blood.amend_rows(old.rows)

    def read_log() -> Iterator[Json]:
        for entry in old.read_log():
            presences.amend(entry)
            wounds.amend(entry)
            blood.amend(entry)
            yield entry

    return StoredCampaign(old.ruleset, [*old.rows, *presences.added, *lost_blood], read_log)
