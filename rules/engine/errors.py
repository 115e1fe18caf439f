"""How the rules say no. Code tells refusals apart by their class; the message is only for people."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import ClassVar, Self

from rules.engine.steps import Step


class Reason(StrEnum):
    """Why a member of a group was passed over, in a form that can be stored."""

    OTHER = "other"
    UNABLE = "unable"
    WAITING = "waiting"
    NO_WEAPON = "no_weapon"
    NO_AMMUNITION = "no_ammunition"
    UNREADY = "unready"
    FORBIDDEN = "forbidden"
    NO_DISTANCE = "no_distance"
    NOTHING_TO_DO = "nothing_to_do"


class Refusal(Exception):
    """Nothing was done. The message is plain text that names the cause and the next step."""

    reason: ClassVar[Reason] = Reason.OTHER

    def __init__(self, message: str, *steps: Step, cause: str = "") -> None:
        super().__init__(message)
        self.steps = steps
        self.cause = cause
        """A word or two, such as "unloaded", for where there is no room for the message."""

    def without_traceback(self) -> Self:
        """For one that is kept. It would hold the call that holds it, and so a whole game, in a cycle."""
        return self.with_traceback(None)


class NotAllowed(Refusal):
    """It is someone else's to do."""


class OverLimit(Refusal):
    """It is past one of the stated limits."""


class Stale(Refusal):
    """A button whose moment has passed."""


class NotInTheseRules(Refusal):
    """The campaign's ruleset has no such thing."""


class Unknown(Refusal):
    """A name that matches nothing."""


class Ambiguous(Refusal):
    """A name that matches too much."""


class Gone(Refusal):
    """Someone who has left the encounter."""


class NothingToDo(Refusal):
    reason = Reason.NOTHING_TO_DO


class Unable(Refusal):
    """The combatant is in no state to do it."""

    reason = Reason.UNABLE


class MustAnswer(Refusal):
    """The combatant cannot act until a question is answered."""

    reason = Reason.WAITING

    def __init__(self, message: str, scene: int, question: str) -> None:
        super().__init__(message)
        self.scene = scene
        self.question = question


class NoWeapon(Refusal):
    reason = Reason.NO_WEAPON


class NoAmmunition(Refusal):
    reason = Reason.NO_AMMUNITION


class Unready(Refusal):
    """The weapon must be readied first."""

    reason = Reason.UNREADY

    def __init__(self, message: str, weapon: str, cause: str = "") -> None:
        super().__init__(message, cause=cause)
        self.weapon = weapon


class Forbidden(Refusal):
    """An attack that the rules refuse and a GM may allow all the same. `rule` names what it breaks."""

    reason = Reason.FORBIDDEN

    def __init__(self, message: str, rule: str) -> None:
        super().__init__(message, cause=rule)
        self.rule = rule


class TooClose(Forbidden):
    """For a throw; a strike would do."""


class OutOfReach(Forbidden):
    """For a strike; closing would do."""


class NoDistance(Refusal):
    """Nothing says how far away the target is."""

    reason = Reason.NO_DISTANCE


class NoCharacter(Refusal):
    """The user has nobody to act for yet."""

    def __init__(self) -> None:
        super().__init__("You have no character in this campaign yet.")


class NoEntry(Refusal):
    """Also for an entry that the user may not know of."""

    def __init__(self, entry: int) -> None:
        super().__init__(f"There is no entry #{entry} in this campaign's log. /log lists them.")


@contextmanager
def as_value_error() -> Iterator[None]:
    """For a pydantic validator that calls a reader of typed text."""
    try:
        yield
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
