"""The d100 test and its four levels."""

from enum import IntEnum

from rules.shot import Term, Test, total


class Level(IntEnum):
    CRITICAL_FAILURE = -1
    MARGINAL_FAILURE = 0
    MARGINAL_SUCCESS = 1
    CRITICAL_SUCCESS = 2


_GRADES = {level.value: level.name.lower().replace("_", " ") for level in Level}


def chance(sum_of: tuple[Term, ...]) -> int:
    unheld = total(sum_of)
    return 5 if unheld < 5 else 95 if unheld > 95 else unheld


def level_of(roll: int, against: int, *, stunned: bool = False) -> int:
    critical = roll % 5 == 0
    level = 1 + critical if roll <= against else -critical
    return level - (stunned and level > -1)


def rolled(sum_of: tuple[Term, ...], roll: int, *, stunned: bool = False) -> Test:
    against = chance(sum_of)
    level = level_of(roll, against, stunned=stunned)
    return Test(terms=sum_of, chance=against, roll=roll, level=level, grade=_GRADES[level], stunned=stunned)


def fell_critical_failure(test: Test) -> bool:
    """Mishaps read the roll as it fell, before being stunned lowered it."""
    assert test.roll is not None
    return test.level < 0 and level_of(test.roll, chance(test.terms)) < 0
