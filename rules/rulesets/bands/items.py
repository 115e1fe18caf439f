"""A catalogue row in `bands`."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.model.catalogue import MISSILES, WEAPONS, Amount, Item, Kind
from rules.parsing.text import signed
from rules.rulesets.bands.facts import Family


class BandsItem(Item):
    needs = {
        Kind.LAUNCHER: ("takes", "range"),
        Kind.THROWN: (),
        Kind.MELEE: ("damage",),
        Kind.AMMUNITION: ("type",),
        Kind.ARMOUR: ("armour",),
    }
    acts = {
        Kind.LAUNCHER: ("magazine", "damage", "firearm", "bonus"),
        Kind.THROWN: ("range", "damage", "balance", "recovery", "consumable", "counted", "bonus", "returns"),
        Kind.MELEE: ("bonus",),
        Kind.AMMUNITION: ("damage", "recovery", "consumable", "counted", "bonus", "range_percent"),
        Kind.ARMOUR: ("type",),
    }

    range: int = Field(0, ge=0, le=9999)
    """For a thrown weapon, a GM's value in place of the one from Strength."""
    damage: Amount = 0
    balance: Literal["typical", "balanced", "awkward"] = "typical"
    firearm: bool = False
    recovery: Literal["", "half", "all", "never"] = ""
    consumable: bool = False
    """Fragile, barbed, poisoned, burning, explosive or fired from a gun."""
    armour: Amount = 0

    @model_validator(mode="after")
    def _guns_are_launchers(self) -> Self:
        if self.firearm and self.kind is not Kind.LAUNCHER:
            raise ValueError("firearm: only a launcher is one; mark its ammunition consumable")
        return self

    @property
    def family(self) -> Family:
        return "thrown" if self.kind is Kind.THROWN else "firearm" if self.firearm else "bow"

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
                yield f"damage {signed(self.damage)}"
        else:
            yield f"damage {self.damage}"
        if self.kind in WEAPONS:
            yield f"range {self.range} m" if self.range else self.balance
        if self.kind in MISSILES and self.recovered == "never":
            yield "never recovered"
        yield from super()._figures()


def figures(item: Item) -> BandsItem:
    assert isinstance(item, BandsItem)
    return item
