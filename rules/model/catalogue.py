"""The gear and the ready-made combatants that a ruleset has."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from rules.engine import limits
from rules.engine.stored import Frozen
from rules.parsing.names import Names, fold
from rules.parsing.text import listed, signed

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Amount = Annotated[int, Field(ge=0, le=limits.NUMBER)]


class Kind(StrEnum):
    LAUNCHER = "launcher"
    THROWN = "thrown"
    MELEE = "melee"
    """A weapon that is neither shot nor thrown, or a natural attack."""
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
    acts: ClassVar[Mapping[Kind, tuple[str, ...]]] = {}
    """The other fields that act on each kind. A stored entry may hold more, to no effect."""

    name: Name
    kind: Kind
    type: str = Field("", max_length=limits.NAME)
    """What a piece of ammunition is, or which article a piece of armour is."""
    takes: str = Field("", max_length=limits.NAME)
    """The type of ammunition that a launcher shoots."""
    magazine: Amount = 0
    """How many it holds; with none, the shot itself loads it."""
    counted: bool = True
    bonus: int = Field(0, ge=-limits.NUMBER, le=limits.NUMBER)
    """To hit, with this weapon or ammunition."""
    range_percent: int = Field(100, ge=1, le=limits.NUMBER)
    """How far this ammunition carries, against its launcher's range."""
    returns: bool = False
    """Whether a thrown weapon comes back to the hand."""
    secret: bool = False
    """Unknown to players until one of their characters holds it."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind not in self.needs:
            raise ValueError(f"kind: this ruleset has only {listed(self.needs)}")
        for field in self.needs[self.kind]:
            if not getattr(self, field):
                raise ValueError(f"{field}: an entry of kind {self.kind} needs one")
        return self

    @classmethod
    def columns(cls, kind: Kind) -> tuple[str, ...]:
        """The fields that an entry of this kind may be given."""
        return ("name", "kind", *cls.needs[kind], *cls.acts.get(kind, ()), "secret")

    @property
    def is_natural(self) -> bool:
        """Whether it is part of a body, as claws are, and so cannot be given or looted."""
        return False

    def figures(self) -> str:
        """A short line, for a list of gear."""
        return ", ".join(self._figures())

    def _figures(self) -> Iterator[str]:
        """A ruleset puts its own before these."""
        if self.kind is Kind.LAUNCHER:
            yield f"takes {self.takes}"
            if self.magazine:
                yield f"holds {self.magazine}"
        if self.bonus:
            yield f"{signed(self.bonus)} to hit"
        if self.range_percent != 100:
            yield f"{self.range_percent}% range"
        if self.returns:
            yield "returns"
        if self.kind in MISSILES and not self.counted:
            yield "never runs out"


class Catalogue:
    def __init__(self, items: Mapping[str, Item], ever_secret: frozenset[str] = frozenset()) -> None:
        self.items = items
        self._ever_secret = ever_secret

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

    @cached_property
    def secrets(self) -> frozenset[str]:
        """With those whose entries have gone, since an NPC may still carry one."""
        gone = self._ever_secret.difference(self.items)
        return gone.union(item.name for item in self.items.values() if item.secret)

    def names_without(self, hidden: frozenset[str]) -> Names[Item]:
        return _names_without(self, hidden) if hidden else self.names


@lru_cache(maxsize=32)
def _names_without(catalogue: Catalogue, hidden: frozenset[str]) -> Names[Item]:
    return Names((name, item) for name, item in catalogue.items.items() if name not in hidden)
