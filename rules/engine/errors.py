"""How the rules say no."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rules.actions.action import Action


class Remedy(NamedTuple):
    """The next step after a refusal, ready to take."""

    label: str
    action: Action


class Refusal(Exception):
    """Nothing was done. The message is plain text that names the cause and the next step."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class NoCharacter(Refusal):
    """The user has nobody to act for yet."""

    def __init__(self) -> None:
        super().__init__("You have no character in this campaign yet.")


class Forbidden(Refusal):
    """A shot that the rules refuse and a GM may allow all the same."""


class NoDistance(Refusal):
    """Nothing says how far away the target is."""


class NoEntry(Refusal):
    """Also for an entry that the user may not know of."""

    def __init__(self, entry: int) -> None:
        super().__init__(f"There is no entry #{entry} in this campaign's log. /log lists them.")


class Unready(Refusal):
    """The weapon must be readied first."""


class Unknown(Refusal):
    """A name that matches nothing, as against one that matches too much."""


class Ambiguous(Refusal):
    """A name that matches more than one thing."""
