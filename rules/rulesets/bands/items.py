"""A catalogue row in `bands`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.model.catalogue import Amount, Item, Kind


class BandsItem(Item):
    needs = {
        Kind.LAUNCHER: ("takes", "range"),
        Kind.THROWN: (),
        Kind.AMMUNITION: ("type",),
        Kind.ARMOUR: ("armour",),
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
    def family(self) -> str:
        return "thrown" if self.kind is Kind.THROWN else "firearm" if self.firearm else "bow"

    @property
    def recovered(self) -> str:
        """The entry's own word wins, even for something consumable."""
        return self.recovery or (
            "never" if self.consumable else "all" if self.kind is Kind.THROWN else "half"
        )


def figures(item: Item) -> BandsItem:
    assert isinstance(item, BandsItem)
    return item
