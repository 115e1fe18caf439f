"""Reading a catalogue entry from a spreadsheet's row, or from a typed line."""

import re
from enum import Enum
from typing import Literal, get_args, get_origin

from pydantic import ValidationError

from rules.engine.errors import Refusal
from rules.model.catalogue import Item
from rules.parsing.distance import read_distance
from rules.parsing.names import Names, choose, fold, without_hint
from rules.parsing.numbers import NO, YES, read_flag, read_whole
from rules.parsing.text import listed, read_name, tidy

Cells = dict[str, str]
_SAME = {"armor": "armour", "ammo": "ammunition"}
_EMPTY = {"", "-", "–", "—", "n/a"}
# A letter, unless it is the exponent of a number such as 1E+02.
_UNIT = re.compile(r"(?!(?<=[0-9])[eE][+-]?[0-9])[^\W\d]")


class BadCell(Refusal):
    def __init__(self, column: str, cause: str) -> None:
        super().__init__(f"{column}: {cause}")


def _value(model: type[Item], unit: str, column: str, text: str) -> object:
    kind = model.model_fields[column].annotation
    if column == "name":
        return read_name(text)
    if column == "range" and _UNIT.search(text):
        return round(read_distance(text, unit))
    if kind is bool or kind is int:
        return read_flag(text) if kind is bool else read_whole(text)
    if isinstance(kind, type) and issubclass(kind, Enum):
        values = tuple(each.value for each in kind)
    else:
        values = get_args(kind) if get_origin(kind) is Literal else ()
    if options := [each for each in values if each]:
        if "yes" in options and fold(text) in YES | NO:
            return "yes" if read_flag(text) else "no"
        return choose(_SAME.get(fold(text), text), "choice", options)
    return text


def read_item(
    model: type[Item], unit: str, known: Names[Item], cells: Cells, like: Item | None = None
) -> Item:
    """An empty cell is the default; a column left out keeps what the entry has now."""
    name = cells.get("name", "")
    existing = known.get(name) or known.get(without_hint(name))
    base = like or existing
    fields = base.model_dump(exclude_defaults=True) if base else {}
    if existing:
        # Quivers hold an item by its name, so a change of case or spacing must not make another.
        cells = {column: text for column, text in cells.items() if column != "name"}
        fields["name"] = existing.name
    for column, text in cells.items():
        if column not in model.model_fields:
            continue
        fields.pop(column, None)
        try:
            if (text := tidy(text)).lower() not in _EMPTY:
                fields[column] = _value(model, unit, column, text)
        except Refusal as refusal:
            raise BadCell(column, str(refusal)) from None
    try:
        return _without_unused(model.model_validate(fields), cells, existing)
    except ValidationError as error:
        first = error.errors()[0]
        cause = "it is missing" if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
        column, cause = (str(first["loc"][0]), cause) if first["loc"] else cause.partition(": ")[::2]
        raise BadCell(column, f"{cause.rstrip('.')}.") from None


def _without_unused(item: Item, cells: Cells, existing: Item | None) -> Item:
    """A figure that cannot act is refused if it was typed, and left behind if it was only copied."""
    model, unused = type(item), {}
    columns = model.columns(item.kind)
    for column, value in item.model_dump(exclude_defaults=True).items():
        # An entry stored with such a figure must survive a download and an upload.
        stored = existing and existing.kind is item.kind and getattr(existing, column) == value
        if column in columns or stored:
            continue
        if column in cells:
            takes = listed(columns[2:], most=len(columns))
            raise BadCell(column, f"it does nothing for an entry of kind {item.kind}, which takes {takes}.")
        unused[column] = model.model_fields[column].default
    return item.but(**unused)
