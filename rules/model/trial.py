"""One combatant's roll in a test, and how two such rolls compare."""

from typing import Literal, NamedTuple

from rules.engine.events import Event, Wording
from rules.model.combatant import Deed, Who
from rules.model.fighter import Fighter


class Trial(NamedTuple):
    fighter: Fighter
    skill: str
    level: int
    """Higher is better, and 1 or more is a success."""
    result: Event
    """What anyone who sees them may know of it."""
    numbers: Event


class Opposed(Deed, frozen=True, tag="opposed"):
    heading = "Opposed test"

    other: Who
    outcome: Literal["won", "lost", "tied", "both failed"]

    def predicate(self, words: Wording) -> str:
        return {
            "won": "beats {}",
            "lost": "loses to {}",
            "tied": "ties with {}",
            "both failed": "fails, and so does {}: nobody wins",
        }[self.outcome].format(self.other.name)


def compare(one: Trial, other: Trial) -> Opposed:
    """The winner must succeed and have the higher level. A tie stands."""
    who, whom = one.fighter.who, other.fighter.who
    if max(one.level, other.level) < 1:
        return Opposed(who, whom, "both failed")
    if one.level == other.level:
        return Opposed(who, whom, "tied")
    return Opposed(who, whom, "won" if one.level > other.level else "lost")
