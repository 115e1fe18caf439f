"""The odds of an attack, in rules that give them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from rules.model.exchange import Missile
from rules.model.part import Part

F = TypeVar("F")
X = TypeVar("X", contravariant=True)


class Prospect(NamedTuple):
    """The exact chances of one attack, in words for a card."""

    hit: float
    results: dict[str, float]
    telling: float = 0
    """The chance of a hit that matters, which `tells` puts in words."""
    tells: str = ""
    defence: str = ""
    """The one that the target would make, going by their standing choice."""
    defences: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    called: str = ""
    """What is shown in place of every chance, at a table that rolls by its own book."""


class _Foresee(Protocol[X]):
    def __call__(self, exchange: X, defence: str, *, blind: bool) -> Prospect:
        """Against that defence, or else the standing one. With `blind`, nothing secret is used."""


class _HitChance(Protocol[X]):
    def __call__(self, exchange: X, *, blind: bool) -> float | None:
        """That of the prospect, with no more worked out. None where the rules cannot give it."""


@dataclass(frozen=True)
class ExactOdds(Part, Generic[F, X]):
    name = "odds to give"

    prospect: _Foresee[X]
    hit_chance: _HitChance[X]
    bands: Callable[[F, Missile], list[tuple[str, float]]]
    """Each stretch of distance over which the chance is level: its band, and where it ends."""
