"""A ruleset's figures: its items, templates and settings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field, model_validator

from rules.engine import limits
from rules.engine.stored import Frozen, encode
from rules.model.settings import Setting
from rules.parsing.names import Names, fold
from rules.parsing.text import listed
from rules.rulesets.mastery.bodies import Body

if TYPE_CHECKING:
    from rules.rows import Homebrew
    from rules.ruleset import Ruleset

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Amount = Annotated[int, Field(ge=0, le=limits.NUMBER)]


class Kind(StrEnum):
    LAUNCHER = "launcher"
    THROWN = "thrown"
    AMMUNITION = "ammunition"
    ARMOUR = "armour"
    SHIELD = "shield"
    SPANNER = "spanner"


WEAPONS = (Kind.LAUNCHER, Kind.THROWN)
MISSILES = (Kind.AMMUNITION, Kind.THROWN)


class Item(Frozen):
    """One row of a catalogue. It is flat so that it is also one row of a spreadsheet."""

    needs: ClassVar[Mapping[Kind, tuple[str, ...]]] = {}
    """The kinds that this ruleset has, and the fields that each must fill."""

    name: Name
    kind: Kind
    type: str = Field("", max_length=limits.NAME)
    """What a piece of ammunition is, or which article a piece of armour is."""
    takes: str = Field("", max_length=limits.NAME)
    """The type of ammunition that a launcher shoots."""
    magazine: Amount = 0
    """How many it holds; with none, the shot itself loads it."""
    counted: bool = True

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind not in self.needs:
            raise ValueError(f"kind: this ruleset has only {listed(self.needs)}")
        for field in self.needs[self.kind]:
            if not getattr(self, field):
                raise ValueError(f"{field}: an entry of kind {self.kind} needs one")
        return self


class Template(Frozen):
    name: Name
    about: str
    playable: bool = False
    body: str = ""
    stats: dict[str, Amount] = {}
    gear: tuple[str, ...] = ()
    quiver: dict[str, Amount] = {}


class Catalogue:
    def __init__(self, items: Mapping[str, Item]) -> None:
        self.items = items

    @cached_property
    def names(self) -> Names[Item]:
        return Names(self.items.items())

    @cached_property
    def ammunition(self) -> Mapping[str, list[Item]]:
        """By folded type, in the catalogue's order."""
        found: dict[str, list[Item]] = {}
        for item in self.items.values():
            if item.type and item.kind is Kind.AMMUNITION:
                found.setdefault(fold(item.type), []).append(item)
        return found


@lru_cache(maxsize=2 * limits.HOMEBREW)
def _brewed(item: type[Item], fields: bytes) -> Item:
    """Cached, so that changing one entry does not check all the others again."""
    return item.model_validate_json(fields)


@dataclass(frozen=True, slots=True, eq=False)
class Book:
    ruleset: Ruleset
    items: Mapping[str, Item]
    templates: Names[Template]
    settings: Mapping[str, Setting]
    bodies: Mapping[str, Body]
    """The first is the default. A game without hit locations has none."""
    help: Mapping[str, str]

    def catalogue(self, homebrew: Iterable[Homebrew]) -> Catalogue:
        item = self.ruleset.item
        return Catalogue(
            {**self.items, **{brew.name: _brewed(item, encode(brew.fields)) for brew in homebrew}}
        )
