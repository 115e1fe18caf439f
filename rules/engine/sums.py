"""A sum of dice, such as (4d6kh3 + 1) × 2: its parts, rolling them, and their total."""

from typing import Literal

from rules.engine import limits
from rules.engine.dice import Dice, Throw
from rules.engine.errors import OverLimit
from rules.engine.stored import Stored


class Selection(Stored, frozen=True):
    """Which dice count: keep or drop so many of the highest or lowest."""

    rule: Literal["kh", "kl", "dh", "dl"]
    number: int

    def dropped(self, faces: tuple[int, ...]) -> list[int]:
        """The indexes of the faces that do not count."""
        named_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.rule.endswith("h"))
        return named_first[self.number :] if self.rule.startswith("k") else named_first[: self.number]


class Part(Stored, frozen=True):
    """One part of a sum: dice, a number (a throw of no dice), or a sum in brackets."""

    throw: Throw
    faces: tuple[int, ...] = ()
    """Empty until it is rolled."""
    subtracted: bool = False
    joined_by: Literal["", "×", "÷"] = ""
    """How it acts on the part before it, if it is not simply added."""
    explodes: bool = False
    """Whether each die that shows its highest face brings another."""
    selection: Selection | None = None
    bracketed: tuple["Part", ...] = ()

    @property
    def dice(self) -> int:
        """How many it rolls, before any explode."""
        return self.throw.dice + sum(part.dice for part in self.bracketed)

    @property
    def value(self) -> int:
        kept, _ = self._kept_and_dropped()
        value = sum(kept) + self.throw.bonus + total(self.bracketed)
        return -value if self.subtracted else value

    def rolled(self, dice: Dice) -> "Part":
        faces: list[int] = []
        wanted, sides = self.throw.dice, self.throw.sides
        while len(faces) < wanted:
            faces.append(dice.fresh("roll", sides))
            if self.explodes and faces[-1] == sides:
                wanted += 1
            if wanted > self.throw.dice + limits.EXPLOSIONS:
                raise OverLimit(f"Dice can explode {limits.EXPLOSIONS} times at most. Roll again.")
        return self.but(faces=tuple(faces), bracketed=tuple(part.rolled(dice) for part in self.bracketed))

    def text(self) -> str:
        """Without its sign."""
        if self.bracketed:
            return f"({sum_text(self.bracketed)})"
        if not self.throw.dice:
            return str(self.throw.bonus)
        notation = f"{self.throw}{'!' if self.explodes else ''}"
        if self.selection:
            notation += f"{self.selection.rule}{self.selection.number}"
        kept, dropped = (", ".join(map(str, faces)) for faces in self._kept_and_dropped())
        return f"{notation} ({kept}; dropped {dropped})" if dropped else f"{notation} ({kept})"

    def _kept_and_dropped(self) -> tuple[list[int], list[int]]:
        dropped = self.selection.dropped(self.faces) if self.selection else []
        kept = [face for index, face in enumerate(self.faces) if index not in dropped]
        return kept, [self.faces[index] for index in sorted(dropped)]


Sum = tuple[Part, ...]


def total(parts: Sum) -> int:
    """Multiplying and dividing come first. A division drops its remainder."""
    terms = [0]
    for part in parts:
        if part.joined_by == "×":
            terms[-1] *= part.value
        elif part.joined_by == "÷":
            quotient = abs(terms[-1]) // max(1, part.value)
            terms[-1] = -quotient if terms[-1] < 0 else quotient
        else:
            terms.append(part.value)
    return sum(terms)


def sum_text(parts: Sum) -> str:
    signed = (f"{part.joined_by or ('−' if part.subtracted else '+')} {part.text()}" for part in parts)
    return " ".join(signed).removeprefix("+ ")
