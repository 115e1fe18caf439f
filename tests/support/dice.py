"""Dice that a test can load."""

import re

from rules.engine.dice import DiceSource


class Loaded(DiceSource):
    """Seeded dice, with chosen faces coming up first for a purpose: `load(attack=23, shock=[77, 5])`.

    Underscores stand for spaces, and `impact` serves each die of 2d6 in turn.
    """

    def __init__(self, seed=0):
        super().__init__(seed)
        self.faces = {}

    def load(self, **faces):
        self.faces = {name: [each] if isinstance(each, int) else list(each) for name, each in faces.items()}

    def face(self, purpose, sides):
        waiting = self.faces.get(re.sub(r"\W+", "_", re.sub(r"'s| \d+$", "", purpose)))
        if not waiting:
            return super().face(purpose, sides)
        assert 1 <= waiting[0] <= sides, f"{purpose} is a d{sides}, and was loaded with {waiting[0]}"
        return waiting.pop(0)
