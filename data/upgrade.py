"""Reading a campaign that was stored in format 1, in a database or in an export."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from rules.engine.rows import Row
from rules.model.log import Entry
from rules.storage import entry_type, read_rows

Json = dict[str, Any]


def from_format_1(
    ruleset: str, rows: list[Json], read_log: Callable[[], Iterator[Json]]
) -> tuple[list[Row], Iterator[Entry]]:
    """A log can be too long to hold, so `read_log` gives it oldest first each time that it is called."""
    return read_rows(msgspec.json.encode(rows)), (msgspec.convert(each, entry_type()) for each in read_log())
