"""The d100 test and its four levels."""

from enum import IntEnum

from rules.engine.stored import Stored
from rules.model.terms import Terms, sum_text, total


class Level(IntEnum):
    CRITICAL_FAILURE = -1
    MARGINAL_FAILURE = 0
    MARGINAL_SUCCESS = 1
    CRITICAL_SUCCESS = 2


CF, MF, MS, CS = (level.value for level in Level)
GRADES = {level.value: level.name.lower().replace("_", " ") for level in Level}


def chance(terms: Terms) -> int:
    return min(95, max(5, total(terms)))


def level_of(roll: int, against: int, *, stunned: bool = False) -> int:
    critical = roll % 5 == 0
    if roll <= against:
        level = CS if critical else MS
    else:
        level = CF if critical else MF
    return max(CF, level - 1) if stunned else level


class Check(Stored, frozen=True):
    terms: Terms
    roll: int
    stunned: bool = False

    @property
    def chance(self) -> int:
        return chance(self.terms)

    @property
    def level(self) -> int:
        return level_of(self.roll, self.chance, stunned=self.stunned)

    @property
    def passed(self) -> bool:
        return self.level >= MS

    @property
    def fell_critical_failure(self) -> bool:
        """Mishaps read the roll as it fell, before being stunned lowered it."""
        return level_of(self.roll, self.chance) == CF

    def text(self) -> str:
        return (
            f"{sum_text(self.terms, self.chance)}, rolled {self.roll}: "
            f"{grade(self.level, stunned=self.stunned)}"
        )


def grade(level: int, *, stunned: bool = False) -> str:
    return GRADES[level] + (", a level lower for being stunned" if stunned else "")
