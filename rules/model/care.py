"""Something that one combatant can do for another's wounds, in rules that have it."""

from typing import Generic, NamedTuple, TypeVar

from rules.engine.errors import Unable
from rules.model.combatant import Who
from rules.model.fighter import Fighter
from rules.model.terms import Terms

F = TypeVar("F", bound=Fighter)


class NotBeside(Unable):
    """The physician must go to the patient first."""


class Try(NamedTuple):
    """One that is open, and has not been made."""

    physician: Who
    patient: Who
    wound: str
    """Its cause, which tells it from the patient's others."""
    name: str
    """What a card calls the wound."""
    chance: int
    """In per cent."""
    is_surgery: bool = False
    """If it fails, the wound bleeds."""


class Care(Generic[F]):
    def is_needed(self, patient: F) -> bool:
        raise NotImplementedError

    def tries(
        self, physician: F, patient: F, location: str, modifier: Terms, *, from_afar: bool = False
    ) -> list[Try]:
        """On the wounds there, or anywhere, the worst first. If none is open, it refuses and says why.

        With `from_afar`, those that would be open once the physician had come over.
        """
        raise NotImplementedError

    def make(self, physician: F, patient: F, wound: str, modifier: Terms) -> None:
        """Make one of those tries."""
        raise NotImplementedError
