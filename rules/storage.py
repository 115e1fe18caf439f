"""Reading stored rows and entries back. Each kind is found by its tag, wherever it is defined."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, Union

import msgspec

import rules
from rules.engine.events import Event
from rules.engine.rows import Row
from rules.engine.stored import Stored
from rules.model.attack import Facts
from rules.model.log import Entry


def _subclasses(base: type[Stored]) -> Iterator[type[Stored]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)


def kinds_of(base: type[Stored]) -> list[type[Stored]]:
    """Those that are stored. One that only shares fields among others has no tag of its own."""
    for module in pkgutil.walk_packages(rules.__path__, "rules."):
        import_module(module.name)
    return [kind for kind in _subclasses(base) if kind.tag() != kind.__name__]


@cache
def any_of(base: type[Stored]) -> Any:  # noqa: ANN401
    """The type that reads any kind of row, event, facts or action."""
    return Union[*kinds_of(base)]


@cache
def entry_type() -> Any:  # noqa: ANN401
    return Entry[any_of(Row), any_of(Event), any_of(Facts)]  # type: ignore[misc]


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:  # noqa: ANN401
    return msgspec.json.Decoder(kind)


@cache
def _entry_decoder() -> msgspec.json.Decoder[Entry]:
    return msgspec.json.Decoder(entry_type())


def read_entry(stored: str | bytes) -> Entry:
    return _entry_decoder().decode(stored)


def read_rows(stored: str | bytes) -> list[Row]:
    """From a JSON array."""
    rows: list[Row] = _decoder(list[any_of(Row)]).decode(stored)  # type: ignore[misc]
    return rows
