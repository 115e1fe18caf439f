"""Each ruleset's figures, read from its folder beside this file and checked."""

import csv
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import msgspec

from rules.model.book import Book
from rules.model.portable import PortableSheet, Template
from rules.registry import RULESETS

_FOR_SOME_RULES = re.compile(r"\[\[([\w|]+): (.*?)\]\]")
"""In the shared help: words for the rulesets that have one of the parts named."""


class Folder(NamedTuple):
    """A ruleset that has no use for a file leaves it out."""

    path: Traversable

    def _text(self, name: str) -> str:
        file = self.path / name
        return file.read_text(encoding="utf-8") if file.is_file() else ""

    def toml(self, name: str) -> dict[str, Any]:
        return tomllib.loads(self._text(name))

    def csv(self, name: str) -> list[dict[str, str]]:
        lines = self._text(name).splitlines()
        return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def folder_of(ruleset: str) -> Folder:
    return Folder(files(__name__) / ruleset)


@cache
def book(name: str) -> Book:
    return read_book(RULESETS[name], folder_of(name))


def read_book(ruleset: type[Book], folder: Folder) -> Book:
    items = map(ruleset.item.model_validate, _item_rows(folder))
    templates = [_template(name, **each) for name, each in folder.toml("templates.toml").items()]
    return ruleset(items, templates, shared_help([ruleset]) | folder.toml("help.toml"), folder)


def _item_rows(folder: Folder) -> Iterator[dict[str, Any]]:
    table = folder.toml("items.toml")
    yield from table["items"]
    for article, figures in table.get("articles", {}).items():
        also_covers = figures.pop("also_covers", {})
        for material, encumbrance in figures.pop("made_in").items():
            named = {"name": f"{material} {article}", "kind": "armour", "type": article.lower()}
            row = named | figures | table["materials"][material] | {"encumbrance": encumbrance}
            if material in also_covers:
                row["covers"] += f"/{also_covers[material]}"
            yield row


def _template(name: str, *, about: str, playable: bool = False, **sheet: object) -> Template:
    return Template(name, about, msgspec.convert(sheet, PortableSheet), playable)


def shared_help(rulesets: Iterable[type[Book]] = RULESETS.values()) -> dict[str, str]:
    """With no mention of what none of these rulesets has."""
    supplied = {type(part).__name__ for ruleset in rulesets for part in ruleset.parts}

    def if_supplied(found: re.Match[str]) -> str:
        return found[2] if supplied.intersection(found[1].split("|")) else ""

    topics = Folder(files(__name__)).toml("help.toml")
    return {topic: _FOR_SOME_RULES.sub(if_supplied, text) for topic, text in topics.items()}
