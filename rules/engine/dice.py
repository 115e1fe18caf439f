"""Dice, each rolled for a named purpose so that a shot can be replayed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random, SystemRandom
from typing import NamedTuple, TypeVar

T = TypeVar("T")
_WORDS = 1 << 32


class Dice:
    """Asked twice for the same purpose, it gives the same face."""

    __slots__ = ("faces", "rng")

    def __init__(self, rng: Random, faces: dict[str, int] | None = None) -> None:
        self.rng = rng
        self.faces = dict(faces or ())

    def roll(self, purpose: str, sides: int) -> int:
        key = f"{purpose} d{sides}"
        return self.faces.get(key) or self.faces.setdefault(key, self.rng.randint(1, sides))

    def pick(self, purpose: str, options: Sequence[T], weights: Sequence[int]) -> T:
        if len(options) == 1:
            return options[0]
        face = self.roll(purpose, sum(weights))
        index = 0
        while (face := face - weights[index]) > 0:
            index += 1
        return options[index]


class Throw(NamedTuple):
    """Dice notation: 2d6+1, d12, or a bare +3."""

    dice: int = 0
    sides: int = 0
    bonus: int = 0

    def __str__(self) -> str:
        dice = f"{self.dice if self.dice > 1 else ''}d{self.sides}" if self.dice else ""
        return dice + (f"{self.bonus:+}" if self.bonus or not dice else "")

    def roll(self, dice: Dice, purpose: str) -> int:
        if self.dice == 1:
            return dice.roll(purpose, self.sides) + self.bonus
        return sum(dice.roll(f"{purpose} {n + 1}", self.sides) for n in range(self.dice)) + self.bonus

    def spread(self) -> dict[int, float]:
        """The chance of each total."""
        ways = [1]
        for _ in range(self.dice):
            sums, last = [0, *accumulate(ways)], len(ways)
            ways = [sums[min(n, last)] - sums[max(0, n - self.sides)] for n in range(1, last + self.sides)]
        every = sum(ways)
        return {total: count / every for total, count in enumerate(ways, self.dice + self.bonus)}


class SystemDice(SystemRandom):
    """The system's generator, read a page at a time: each read lets another thread take the interpreter."""

    _words: Iterator[int] = iter(())

    def randint(self, a: int, b: int) -> int:
        span = b - a + 1
        while True:
            for word in self._words:
                # Words past the last whole multiple of the span would favour low faces.
                if word < _WORDS - _WORDS % span:
                    return a + word % span
            self._words = iter(memoryview(self.randbytes(4096)).cast("I"))
