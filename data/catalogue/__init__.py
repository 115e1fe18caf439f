"""Each ruleset's figures, read from the files beside this one and checked."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from data.catalogue.bestiary import Bodies, beast_templates
from data.catalogue.reading import read_toml
from rules.model.catalogue import Book, Template
from rules.model.settings import Setting
from rules.parsing.names import Names
from rules.registry import RULESETS
from rules.rulesets.mastery.bodies import Body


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


def templates(ruleset: str) -> Names[Template]:
    found = [Template(name=name, **each) for name, each in read_toml(ruleset, "templates.toml").items()]
    if ruleset == "mastery":
        found += beast_templates()
    return Names((each.name, each) for each in found)


def bodies(ruleset: str) -> Mapping[str, Body]:
    return Bodies() if ruleset == "mastery" else {}


@cache
def book(name: str) -> Book:
    ruleset = RULESETS[name]
    items = map(ruleset.item.model_validate, item_rows(name))
    settings = read_toml("settings.toml") | read_toml(name, "settings.toml")
    return Book(
        ruleset=ruleset,
        items={item.name: item for item in items},
        templates=templates(name),
        settings={key: Setting(**each) for key, each in settings.items()},
        bodies=bodies(name),
        help=shared_help() | read_toml(name, "help.toml"),
    )


def shared_help() -> dict[str, str]:
    return read_toml("help.toml")
