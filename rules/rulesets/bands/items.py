"""A catalogue row in `bands`."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.engine import limits
from rules.engine.dice import Throw
from rules.engine.errors import as_value_error
from rules.model.catalogue import MISSILES, WEAPONS, Amount, Item, Kind
from rules.parsing.dice import read_throw
from rules.parsing.numbers import read_whole
from rules.parsing.stats import read_own_stat
from rules.rulesets.bands.facts import Family
from rules.rulesets.bands.stats import ABBREVIATIONS, STATS, TESTED

_WEAPON = ("skill", "pierces", "bonus")
_MISSILE = ("damage", "recovery", "consumable", "counted")


class BandsItem(Item):
    needs = {
        Kind.LAUNCHER: ("takes", "range"),
        Kind.THROWN: (),
        Kind.MELEE: ("damage",),
        Kind.AMMUNITION: ("type",),
        Kind.ARMOUR: ("armour",),
    }
    acts = {
        Kind.LAUNCHER: (*_WEAPON, "magazine", "damage", "firearm"),
        Kind.THROWN: (*_WEAPON, *_MISSILE, "range", "balance", "returns"),
        Kind.MELEE: (*_WEAPON, "natural"),
        Kind.AMMUNITION: (*_MISSILE, "pierces", "bonus", "range_percent"),
        Kind.ARMOUR: ("type", "natural"),
    }

    range: int = Field(0, ge=0, le=9999)
    """For a thrown weapon, a GM's value in place of the one from Strength."""
    damage: int | str = 0
    """A number, or dice such as 2d6+1."""
    balance: Literal["typical", "balanced", "awkward"] = "typical"
    firearm: bool = False
    recovery: Literal["", "half", "all", "never"] = ""
    consumable: bool = False
    """Fragile, barbed, poisoned, burning, explosive or fired from a gun."""
    armour: Amount = 0
    natural: bool = False
    pierces: Amount = 0
    """How much armour it ignores. A launcher's and its ammunition's add up."""
    skill: str = Field("", max_length=limits.NAME)
    """What an attack with it tests, for a sheet that has that skill."""

    @field_validator("damage")
    @classmethod
    def _number_or_dice(cls, damage: int | str) -> int | str:
        with as_value_error():
            if isinstance(damage, int) or "d" not in damage.lower():
                return limits.within("Damage", read_whole(str(damage)), 0, limits.NUMBER)
            throw = read_throw(damage)
            limits.within("The most that its dice come to", throw.dice * throw.sides, 1, limits.DAMAGE_DICE)
            return str(throw)

    @field_validator("skill")
    @classmethod
    def _named_as_on_a_sheet(cls, text: str) -> str:
        with as_value_error():
            skill = text and read_own_stat(text, STATS, abbreviations=ABBREVIATIONS)
        if skill in STATS and skill not in TESTED:
            raise ValueError(f"{skill} is not something to test")
        return skill

    @model_validator(mode="after")
    def _guns_are_launchers(self) -> Self:
        if self.firearm and self.kind is not Kind.LAUNCHER:
            raise ValueError("firearm: only a launcher is one; mark its ammunition consumable")
        return self

    @property
    def throw(self) -> Throw:
        """Its damage."""
        return read_throw(str(self.damage))

    @property
    def family(self) -> Family:
        return "thrown" if self.kind is Kind.THROWN else "firearm" if self.firearm else "bow"

    @property
    def is_natural(self) -> bool:
        return self.natural

    @property
    def recovered(self) -> str:
        """The entry's own word wins, even for something consumable."""
        return self.recovery or (
            "never" if self.consumable else "all" if self.kind is Kind.THROWN else "half"
        )

    def _figures(self) -> Iterator[str]:
        if self.kind is Kind.ARMOUR:
            yield f"armour {self.armour}"
        elif self.kind is Kind.AMMUNITION:
            yield self.type
            if self.damage:
                yield f"damage +{self.damage}"
        else:
            yield f"damage {self.damage}"
        if self.pierces:
            yield f"pierces {self.pierces}"
        if self.skill:
            yield f"skill {self.skill}"
        if self.kind in WEAPONS:
            yield f"range {self.range} m" if self.range else self.balance
        if self.kind in MISSILES and self.recovered == "never":
            yield "never recovered"
        yield from super()._figures()


def figures(item: Item) -> BandsItem:
    assert isinstance(item, BandsItem)
    return item
