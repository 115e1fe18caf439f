"""Something that only some games have. A ruleset lists its own, and `rules.model.parts` has the kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

EVADING = "evading"

F = TypeVar("F")


@dataclass(frozen=True, kw_only=True)
class Part:
    name: ClassVar[str]
    """For the refusal: "These rules have no …"."""
    instead: ClassVar[str] = ""
    """What to do in rules that lack it."""

    setting: str = ""
    """The one that turns it on, if it is a house rule."""
    when_off: str = ""
    """The refusal while that setting is off."""


@dataclass(frozen=True)
class Evading(Part, Generic[F]):
    """It is here, and not with the other kinds, because a Fighter asks about it."""

    name = "evading"

    penalty: Callable[[F], int]
    """What their evading does to a shot at them."""
    why_not: Callable[[F], str]
    """Why they cannot evade, if they cannot."""
    label: str = EVADING
    """What a shot's sum calls the penalty."""
