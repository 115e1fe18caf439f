"""What an upgrade step takes and gives."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]

IDS_PER_ENTRY = 10_000
"""An id is the number of the entry that made it, times this, and a count."""


class StoredCampaign(NamedTuple):
    ruleset: str
    rows: list[Json]
    read_log: Callable[[], Iterator[Json]]
    """A log can be too long to hold, so this gives it afresh, oldest first, each time that it is called."""


def of_kind(rows: Iterable[Json], *kinds: str) -> list[Json]:
    return [row for row in rows if row["row"] in kinds]
