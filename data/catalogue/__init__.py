"""Each ruleset's figures, read from the files beside this one and checked."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from data.catalogue.bestiary import Bodies, beast_templates
from data.catalogue.reading import read_toml
from rules.model.book import Book
from rules.model.portable import PortableSheet, Template
from rules.registry import RULESETS
from rules.rulesets.mastery.ruleset import Mastery


def item_rows(ruleset: str) -> Iterator[dict[str, Any]]:
    table = read_toml(ruleset, "items.toml")
    yield from table["items"]
    for article, figures in table.get("articles", {}).items():
        also_covers = figures.pop("also_covers", {})
        for material, encumbrance in figures.pop("made_in").items():
            named = {"name": f"{material} {article}", "kind": "armour", "type": article.lower()}
            row = named | figures | table["materials"][material] | {"encumbrance": encumbrance}
            if material in also_covers:
                row["covers"] += f"/{also_covers[material]}"
            yield row


def templates(ruleset: str) -> list[Template]:
    return [_template(name, **each) for name, each in read_toml(ruleset, "templates.toml").items()]


def _template(name: str, *, about: str, playable: bool = False, **sheet: object) -> Template:
    return Template(name, about, msgspec.convert(sheet, PortableSheet), playable)


def _with_other_names(ruleset: str, found: list[Template]) -> list[Template]:
    other_names = read_toml(ruleset, "other_names.toml")
    return [each._replace(other_names=tuple(other_names.get(each.name, ()))) for each in found]


@cache
def book(name: str) -> Book:
    ruleset = RULESETS[name]
    items = map(ruleset.item.model_validate, item_rows(name))
    topics = shared_help() | read_toml(name, "help.toml")
    if ruleset is Mastery:
        return Mastery(
            items, _with_other_names(name, [*templates(name), *beast_templates()]), topics, Bodies()
        )
    return ruleset(items, _with_other_names(name, templates(name)), topics)


def shared_help() -> dict[str, str]:
    return read_toml("help.toml")
