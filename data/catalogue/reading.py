"""Reading the files beside this one. A ruleset that has no use for a file leaves it out."""

import csv
import tomllib
from importlib.resources import files
from typing import Any


def _text(*path: str) -> str:
    file = files("data.catalogue").joinpath(*path)
    return file.read_text(encoding="utf-8") if file.is_file() else ""


def read_toml(*path: str) -> dict[str, Any]:
    return tomllib.loads(_text(*path))


def read_csv(*path: str) -> list[dict[str, str]]:
    return list(csv.DictReader(line for line in _text(*path).splitlines() if not line.startswith("#")))
