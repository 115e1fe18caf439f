"""A catalogue row in `mastery`."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.engine import limits
from rules.engine.errors import as_value_error
from rules.model.catalogue import MISSILES, WEAPONS, Amount, Item, Kind
from rules.parsing.dice import read_throw
from rules.parsing.names import choose, fold
from rules.parsing.text import signed
from rules.rulesets.mastery.modes import ASPECTS, Aspect, Mode, read_modes

__all__ = ["MasteryItem", "Mode", "figures", "mode_figures"]

_REGIONS = {
    "head": ("skull", "eye", "nose", "cheek", "ear", "mouth", "jaw", "neck"),
    "arms": ("shoulder", "upper arm", "elbow", "forearm", "hand"),
    "torso": ("thorax", "abdomen", "pelvis", "flank"),
    "legs": ("thigh", "knee", "calf", "foot", "foreleg", "hind leg", "quarter"),
}
_COVERS = {at: (at,) for region in _REGIONS.values() for at in region} | _REGIONS
_COVERS |= {"calves": ("calf",), "feet": ("foot",)}
_RANGED = ("skill", "volley", "bonus", "strikes")
_POINT = ("aspect", "pierces", "bleeds")


class MasteryItem(Item):
    needs = {
        Kind.LAUNCHER: ("takes", "range"),
        Kind.THROWN: ("range", "impact"),
        Kind.MELEE: ("strikes",),
        Kind.AMMUNITION: ("type", "impact"),
        Kind.ARMOUR: ("covers",),
        Kind.SHIELD: (),
        Kind.SPANNER: ("multiplier",),
    }
    acts = {
        Kind.LAUNCHER: (*_RANGED, "magazine", "impact", "draw", "durability"),
        Kind.THROWN: (*_RANGED, *_POINT, "durability", "counted", "returns"),
        Kind.MELEE: ("bonus", "durability"),
        Kind.AMMUNITION: (*_POINT, "head", "counted", "bonus", "range_percent"),
        Kind.ARMOUR: ("type", *ASPECTS, "rigid", "encumbrance", "perception"),
        Kind.SHIELD: ("block", "strikes", "durability"),
        Kind.SPANNER: (),
    }

    skill: Literal["", "archery", "throwing", "sling"] = ""
    range: int = Field(0, ge=0, le=9999)
    volley: int = Field(2, ge=1, le=10)
    impact: str = ""
    aspect: Aspect = "piercing"
    pierces: Amount = 0
    bleeds: bool = False
    draw: int = Field(0, ge=0, le=9999)
    durability: Amount = 10
    covers: str = Field("", max_length=limits.NOTE)
    blunt: Amount = 0
    edged: Amount = 0
    piercing: Amount = 0
    fire: Amount = 0
    rigid: Literal["no", "yes", "torso"] = "no"
    encumbrance: Amount = 0
    perception: Amount = 0
    block: Amount = 0
    multiplier: Amount = 0
    head: Literal["light", "standard", "heavy"] = "standard"
    """What it takes to make, for a fletcher."""
    strikes: str = ""
    """Its melee modes, as `read_modes` reads them."""

    @field_validator("impact")
    @classmethod
    def _dice(cls, text: str) -> str:
        with as_value_error():
            return text and str(read_throw(text))

    @field_validator("covers")
    @classmethod
    def _locations(cls, text: str) -> str:
        parts = [part.strip() for part in re.split(r"[/,;+]", text) if fold(part)]
        with as_value_error():
            names = (part if part in _COVERS else choose(part, "location", _COVERS) for part in parts)
            return "/".join(dict.fromkeys(at for name in names for at in _COVERS[name]))

    @field_validator("strikes")
    @classmethod
    def _readable_modes(cls, text: str) -> str:
        with as_value_error():
            return text if read_modes(text) else ""

    @model_validator(mode="after")
    def _one_die(self) -> Self:
        if self.kind in MISSILES and not read_throw(self.impact).dice:
            raise ValueError("impact: what is shot or thrown needs a die, like d8 or d8+2")
        if self.kind is Kind.LAUNCHER and self.impact and read_throw(self.impact).dice:
            raise ValueError("impact: a launcher has a modifier, like +3; the die is its ammunition's")
        return self

    @cached_property
    def tests(self) -> str:
        return self.skill or ("throwing" if self.kind is Kind.THROWN else "archery")

    @cached_property
    def family(self) -> str:
        """A launcher that is shot with archery and stays spanned is a crossbow."""
        if self.kind is Kind.THROWN:
            return "thrown"
        if self.tests != "archery":
            return "sling"
        return "crossbow" if self.magazine else "bow"

    @cached_property
    def modes(self) -> tuple[Mode, ...]:
        """The first is the default."""
        return read_modes(self.strikes)

    @cached_property
    def is_natural(self) -> bool:
        """Claws and the like, which are in no hand and so cannot be dropped."""
        return self.kind is Kind.MELEE and not any(mode.hands for mode in self.modes)

    def _figures(self) -> Iterator[str]:
        if self.kind in WEAPONS:
            yield f"range {self.range} ft"
        if self.kind in MISSILES:
            yield from _blow(self.impact, self.aspect, self.pierces, bleeds=self.bleeds)
        elif self.kind is Kind.LAUNCHER:
            if self.impact:
                yield f"impact {self.impact}"
            if self.draw:
                yield f"draw {self.draw} lb"
        elif self.kind is Kind.MELEE:
            for mode in self.modes:
                yield from mode_figures(mode)
            yield f"length {max(mode.length for mode in self.modes)} ft"
        elif self.kind is Kind.ARMOUR:
            yield from (f"{aspect} {getattr(self, aspect)}" for aspect in ASPECTS)
            yield f"covers {self.covers}"
            if self.encumbrance:
                yield f"encumbrance {self.encumbrance}"
            if self.perception:
                yield f"perception {signed(-self.perception)}"
        elif self.kind is Kind.SHIELD:
            yield f"block {signed(self.block)}"
        else:
            yield f"pull ×{self.multiplier}"
        yield from super()._figures()


def mode_figures(mode: Mode) -> Iterator[str]:
    return _blow(f"{mode.name} {mode.impact}", mode.aspect, mode.pierces, bleeds=mode.bleeds)


def _blow(impact: str, aspect: Aspect, pierces: int, *, bleeds: bool) -> Iterator[str]:
    yield f"{impact} {aspect}"
    if pierces:
        yield f"pierces {pierces}"
    if bleeds:
        yield "bleeds"


def figures(item: Item) -> MasteryItem:
    assert isinstance(item, MasteryItem)
    return item
