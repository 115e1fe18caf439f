"""Each ruleset's figures, read from the TOML beside this file and checked."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from rules.model.catalogue import Book, Template
from rules.model.settings import Setting
from rules.parsing.names import Names
from rules.registry import RULESETS
from rules.rulesets.mastery.bodies import Body


def _read(*path: str) -> dict[str, Any]:
    file = files(__name__).joinpath(*path)
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def _item_rows(table: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield from table["items"]
    for article, figures in table.get("articles", {}).items():
        for material, encumbrance in figures.pop("made_in").items():
            named = {"name": f"{material} {article}", "kind": "armour", "type": article.lower()}
            yield named | figures | table["materials"][material] | {"encumbrance": encumbrance}


@cache
def book(name: str) -> Book:
    ruleset = RULESETS[name]
    items = map(ruleset.item.model_validate, _item_rows(_read(name, "items.toml")))
    settings = _read("settings.toml") | _read(name, "settings.toml")
    return Book(
        ruleset=ruleset,
        items={item.name: item for item in items},
        templates=Names(
            (key, Template(name=key, **each)) for key, each in _read(name, "templates.toml").items()
        ),
        settings={key: Setting(**each) for key, each in settings.items()},
        bodies={key: Body(**each) for key, each in _read(name, "bodies.toml").items()},
        help=shared_help() | _read(name, "help.toml"),
    )


def shared_help() -> dict[str, str]:
    return _read("help.toml")
