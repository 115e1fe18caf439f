"""A stretch of time for one combatant, and the tests that they make in it."""

from rules.engine import limits
from rules.engine.events import Event, Style, Wording
from rules.engine.stored import Stored
from rules.model.combatant import Who
from rules.parsing.text import span
from rules.rulesets.mastery.checks import GRADES, Check, level_of
from rules.rulesets.mastery.fighter import MasteryFighter

_ROLLS_TO_A_LINE = 20


class TimedRoll(Stored, frozen=True, array_like=True):
    """Kept short, since a year can hold many thousands."""

    minute: int
    chance: int
    roll: int

    def text(self) -> str:
        grade = GRADES[level_of(self.roll, self.chance)]
        return f"after {span(self.minute)}, rolled {self.roll} against {self.chance}, {grade}"


class TimedRolls(Event, frozen=True, tag="timed_rolls"):
    """One kind of test, each time that it was made."""

    style = Style.DETAIL

    who: Who
    test: str
    location: str
    rolls: tuple[TimedRoll, ...]

    def text(self, words: Wording) -> str:
        where = f" ({self.location})" if self.location else ""
        return f"{self.who.name}, {self.test}{where}: {'; '.join(each.text() for each in self.rolls)}."


class RollsLeftOut(Event, frozen=True, tag="rolls_left_out"):
    style = Style.DETAIL

    who: Who
    count: int

    def text(self, words: Wording) -> str:
        return f"{self.who.name} made {self.count:,} later tests, which are not listed."


class Stretch:
    def __init__(self, fighter: MasteryFighter) -> None:
        self.fighter = fighter
        self.now = 0
        """Minutes since it began."""
        self.blood_lost = 0
        self.infected: set[str] = set()
        """The causes of the wounds that were infected at some time."""
        self.died_of = ""
        self.died_at = 0
        self._rolls: dict[tuple[str, str], list[TimedRoll]] = {}
        self._made = 0

    def note(self, test: str, check: Check, location: str = "") -> int:
        """Keep a test for Details, and return its level."""
        self._made += 1
        if self._made <= limits.TIMED_ROLLS:
            roll = TimedRoll(self.now, check.chance, check.roll)
            self._rolls.setdefault((test, location), []).append(roll)
        return check.level

    def note_death(self, cause: str) -> None:
        self.died_of, self.died_at = cause, self.now

    def tell_rolls(self) -> None:
        fighter = self.fighter
        for (test, location), rolls in self._rolls.items():
            for start in range(0, len(rolls), _ROLLS_TO_A_LINE):
                line = tuple(rolls[start : start + _ROLLS_TO_A_LINE])
                fighter.tell(TimedRolls(fighter.who, test, location, line), numbers=True)
        if self._made > limits.TIMED_ROLLS:
            fighter.tell(RollsLeftOut(fighter.who, self._made - limits.TIMED_ROLLS), numbers=True)
