"""Reading a campaign that was stored in format 1, in a database or in an export. Nothing else knows of it.

A format 1 shot did not keep its target's figures, and an attack does. So the log is read twice: once to
find the state that it began with, and once to convert each entry in the state that it was made in.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from data.catalogue import book
from data.upgrade import format1 as old
from data.upgrade.campaign import CampaignConverter
from data.upgrade.format1 import Json
from rules.engine.rows import Row
from rules.engine.stored import encode
from rules.model.log import Entry
from rules.storage import read_entry

__all__ = ["Json", "from_format_1"]


def from_format_1(
    ruleset: str, rows: list[Json], read_log: Callable[[], Iterator[Json]]
) -> tuple[list[Row], Iterator[Entry]]:
    """A log can be too long to hold, so `read_log` gives it oldest first each time that it is called."""

    def old_entries() -> Iterator[old.Entry]:
        return (msgspec.convert(each, old.Entry) for each in read_log())

    def entries() -> Iterator[Entry]:
        with _as_invalid():
            for each in old_entries():
                # Reading it back checks it, so that nothing is stored that cannot be loaded.
                yield read_entry(encode(converter.entry(each)))

    with _as_invalid():
        converter = CampaignConverter(book(ruleset), rows, old_entries())
    return converter.rows, entries()


@contextmanager
def _as_invalid() -> Iterator[None]:
    """An export may have been edited by hand."""
    try:
        yield
    except msgspec.DecodeError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise msgspec.ValidationError(f"A row or an entry is not as format 1 wrote it: {error!r}") from error
