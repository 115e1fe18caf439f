"""Rows and entries as the tables hold them."""

from collections.abc import Hashable, Iterable

import msgspec

from data import repository as sql
from data.catalogue import book
from data.repository import Write
from rules.actions.play import Done
from rules.engine.rows import Row
from rules.engine.stored import encode
from rules.model.campaign import Campaign
from rules.model.log import Entry, full_address
from rules.storage import read_rows

_ROW_OVERHEAD = 150
"""What a row takes beside its own text. Counting it bounds how many one action can touch."""
_encode_lines = msgspec.json.Encoder().encode_lines


def read_state(ruleset: str, last_entry: int, rows: str | None) -> Campaign:
    """From the columns of LOAD_CAMPAIGN."""
    return Campaign.of(book(ruleset), read_rows(rows or "[]"), last_entry)


def _text(value: object) -> str:
    return encode(value).decode()


def _column(key: Hashable) -> int | str:
    return key if isinstance(key, (int, str)) else _text(key)


def _row_write(campaign: int, kind: type[Row], group: Hashable, key: Hashable, row: Row | None) -> Write:
    if row is None:
        return sql.DROP_ROW, (campaign, kind.tag(), _column(group), _column(key))
    return sql.PUT_ROW, (campaign, kind.tag(), _column(group), _column(key), _text(row))


def row_writes(campaign: int, rows: Iterable[Row]) -> list[Write]:
    return [_row_write(campaign, *full_address(row), row) for row in rows]


def entry_writes(campaign: int, entry: Entry) -> list[Write]:
    columns = campaign, entry.id, entry.kind, entry.scene, entry.by, int(entry.void), _text(entry)
    writes: list[Write] = [(sql.ADD_ENTRY, columns)]
    for owner in {pile.owner for move in entry.moves for pile in (move.source, move.to)}:
        writes.append((sql.ADD_QUIVER_ENTRY, (campaign, owner, entry.id)))
    return writes


def rewrite(campaign: int, entry: Entry) -> Write:
    return sql.REWRITE_ENTRY, (int(entry.void), _text(entry), campaign, entry.id)


def action_writes(campaign: int, done: Done) -> list[Write]:
    # Like writes that are side by side go to the database as one statement.
    written = sorted(done.written, key=lambda each: each.after is None)
    writes = [_row_write(campaign, each.kind, each.group, each.key, each.after) for each in written]
    writes += [rewrite(campaign, entry) for entry in done.rewritten]
    return writes + entry_writes(campaign, done.entry)


def is_small(entry: Entry) -> bool:
    """Whether it is like one shot, and unlike a massed volley."""
    return len(entry.attacks) + len(entry.changes) + len(entry.moves) <= 40


def growth(done: Done) -> int:
    """In bytes, of the campaign's stored rows."""
    after = [each.after for each in done.written if each.after is not None]
    before = [each.before for each in done.written if each.before is not None]
    return size_of(after) - size_of(before)


def size_of(rows: Iterable[Row]) -> int:
    listed = [*rows]
    return _ROW_OVERHEAD * len(listed) + len(_encode_lines(listed))
