"""Dice that a test can load."""

from collections import defaultdict
from random import Random


class Loaded(Random):
    """Seeded dice, with chosen faces coming up first: `load(d100=[23, 77], d12=9)`."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.faces = defaultdict(list)

    def load(self, **faces):
        self.faces = defaultdict(list)
        for die, each in faces.items():
            self.faces[int(die[1:])] = [each] if isinstance(each, int) else list(each)

    def randint(self, low, high):
        return self.faces[high].pop(0) if self.faces[high] else super().randint(low, high)
