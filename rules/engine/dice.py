"""Dice, each rolled for a named purpose so that an attack can be replayed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from random import Random
from secrets import token_bytes
from typing import Annotated, TypeVar

from msgspec import Meta

from rules.engine import limits
from rules.engine.stored import Stored

T = TypeVar("T")

_WORDS = 1 << 32


class DiceSource(Random):
    """A generator that is told what each die is for."""

    def face(self, purpose: str, sides: int) -> int:
        return self.randint(1, sides)


class SystemDice(DiceSource):
    """The system's generator, read in bulk: a thread that calls the system often keeps others waiting."""

    _words: Iterator[int] = iter(())

    def face(self, purpose: str, sides: int) -> int:
        while True:
            for word in self._words:
                # Words past the last whole multiple of the sides would favour low faces.
                if word < _WORDS - _WORDS % sides:
                    return 1 + word % sides
            self._words = iter(memoryview(token_bytes(1 << 16)).cast("I"))


def face_from(rng: Random, purpose: str, sides: int) -> int:
    return rng.face(purpose, sides) if isinstance(rng, DiceSource) else rng.randint(1, sides)


class Dice:
    __slots__ = ("faces", "rng", "thrown")

    def __init__(self, rng: Random, faces: Mapping[str, int] | None = None) -> None:
        self.rng = rng
        self.faces = dict(faces or ())
        self.thrown = 0

    def fresh(self, purpose: str, sides: int) -> int:
        """A die that is not kept, for what is never replayed."""
        self.thrown += 1
        return face_from(self.rng, purpose, sides)

    def roll(self, purpose: str, sides: int) -> int:
        """Asked twice for the same purpose, it gives the same face."""
        key = die_key(purpose, sides)
        if key not in self.faces:
            self.faces[key] = self.fresh(purpose, sides)
        return self.faces[key]

    def pick(self, purpose: str, options: Sequence[T], weights: Sequence[int]) -> T:
        if len(options) == 1:
            return options[0]
        face = self.roll(purpose, sum(weights))
        index = 0
        while (face := face - weights[index]) > 0:
            index += 1
        return options[index]


def die_key(purpose: str, sides: int) -> str:
    return f"{purpose} d{sides}"


class Throw(Stored, frozen=True):
    """Dice notation: 2d6+1, d12, or a bare +3."""

    dice: Annotated[int, Meta(ge=0, le=limits.DICE)] = 0
    sides: Annotated[int, Meta(ge=0, le=limits.SIDES)] = 0
    bonus: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return f"{self.bonus:+}"
        count = self.dice if self.dice > 1 else ""
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{count}d{self.sides}{bonus}"

    def roll(self, dice: Dice, purpose: str) -> int:
        if self.dice == 1:
            return dice.roll(purpose, self.sides) + self.bonus
        return sum(dice.roll(f"{purpose} {n + 1}", self.sides) for n in range(self.dice)) + self.bonus

    @property
    def average(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.bonus

    def spread(self) -> dict[int, float]:
        """The chance of each total, lowest first."""
        ways = [1]
        for _ in range(self.dice):
            sums, last = [0, *accumulate(ways)], len(ways)
            ways = [sums[min(n, last)] - sums[max(0, n - self.sides)] for n in range(1, last + self.sides)]
        every = sum(ways)
        return {total: count / every for total, count in enumerate(ways, self.dice + self.bonus)}
