"""Counting an action's work, so that a large one can be stopped and played again where it holds nobody up."""

import math
from collections import deque
from random import Random

from rules.engine.dice import DiceSource, face_from


class TooMuchWork(Exception):
    """The action has passed its allowance. Nothing of it is kept."""


class Effort:
    """One unit is a row written, an event told, a die thrown, or a wall or a part of an entry read."""

    __slots__ = ("left",)

    def __init__(self, allowance: float = math.inf) -> None:
        self.left = allowance

    def spend(self, units: int = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise TooMuchWork


class RewindableDice(DiceSource):
    """Dice that fall the same way for the second try, or stopping the first could favour some results."""

    def __init__(self, source: Random, effort: Effort) -> None:
        self._source, self._effort = source, effort
        self._thrown: list[int] = []
        self._to_repeat: deque[int] = deque()

    def face(self, purpose: str, sides: int) -> int:
        if self._to_repeat:
            return self._to_repeat.popleft()
        self._effort.spend()
        self._thrown.append(face_from(self._source, purpose, sides))
        return self._thrown[-1]

    def rewind(self) -> None:
        self._to_repeat, self._effort = deque(self._thrown), Effort()
