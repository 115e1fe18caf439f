"""CSV as spreadsheets save and open it: the catalogue going out, and homebrew coming in."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from rapidfuzz import fuzz

from data.files.upload import check_size, text_of
from rules.actions.gear.homebrew import ItemRow
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.book import Book
from rules.model.campaign import Campaign
from rules.parsing.names import fold
from rules.parsing.text import quoted

Rows = Iterator[tuple[int, list[str]]]
"""Each with its number as a spreadsheet shows it."""
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")
_TITLE_ROWS, _MOST_COLUMNS = 20, 60
_ALIASES = {"armor": "armour"}


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA) else value


def catalogue_csv(campaign: Campaign) -> bytes:
    columns = list(campaign.book.item.model_fields)
    items = (item.model_dump(mode="json", exclude_defaults=True) for item in campaign.items.values())
    rows = ([item.get(column, "") for column in columns] for item in items)
    return to_csv([columns, *rows]).encode("utf-8-sig")


def _filled_rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from ((number, row) for number, row in enumerate(reader, 1) if row and "".join(row).strip())
    except csv.Error:
        raise Refusal(
            f"Line {reader.line_num:,} is in an overlong cell. Look for a quote that is never closed."
        ) from None


def _table(text: str) -> tuple[int, list[str], Rows]:
    """The header's number, the header, and the rows under it, by whichever separator gives a header."""
    for separator in ",;\t|":
        rows = _filled_rows(text, separator)
        with suppress(Refusal):
            for number, row in islice(rows, _TITLE_ROWS):
                names = [name for cell in row if (name := fold(cell))]
                if "name" in names and len(names) > 1:
                    return number, row, rows
    raise Refusal(
        "I cannot find a header row with name and at least one more column. /gm homebrew gives a "
        "file to start from."
    )


def _columns(header: list[str], number: int, book: Book) -> dict[int, str]:
    """A column of the GM's own, such as a price, keeps its heading. One that may be a slip is refused."""
    known = {fold(name): name for name in book.item.model_fields}
    columns: dict[int, str] = {}
    for n, cell in enumerate(header):
        if not (key := _ALIASES.get(fold(cell), fold(cell))):
            continue
        if len(columns) == _MOST_COLUMNS:
            raise Refusal(f"Row {number} has over {_MOST_COLUMNS} columns. Delete those that are not needed.")
        alike = (name for each, name in known.items() if key.startswith(each) or fuzz.ratio(key, each) >= 75)
        if key not in known and (meant := next(alike, "")):
            raise Refusal(
                f"Row {number}, column {quoted(cell)}: there is no such column. Did you mean {meant}?"
            )
        if known.get(key) in columns.values():
            raise Refusal(f"Row {number}, column {known[key]}: it is there twice. Keep one.")
        columns[n] = known.get(key, cell)
    return columns


def read_homebrew(data: bytes, book: Book) -> tuple[ItemRow, ...]:
    """Each row's cells by column, with the row's number as a spreadsheet shows it."""
    check_size(len(data), limits.UPLOAD)
    most = limits.HOMEBREW + len(book.items)
    at, header, rows = _table(text_of(data))
    columns = _columns(header, at, book)
    found = []
    for number, row in rows:
        if row == header:
            continue
        if stray := next((cell for n, cell in enumerate(row) if n not in columns and cell.strip()), None):
            raise Refusal(
                f"Row {number}: {quoted(stray)} is under no heading. Put quotes around a cell "
                "that holds a comma."
            )
        cells = dict(enumerate(row))
        found.append(ItemRow({column: _text(cells.get(n, "")) for n, column in columns.items()}, number))
        if len(found) > most:
            raise Refusal(
                f"That file has over {most:,} rows, and a campaign holds {limits.HOMEBREW} "
                "homebrew entries at most."
            )
    if not found:
        raise Refusal("That file has a header but no entries under it.")
    return tuple(found)


def _text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA) else cell
