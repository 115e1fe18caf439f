"""A next step: whole actions behind a button, perhaps with a form that fills in the last of them."""

from typing import Any, Generic, Literal

from typing_extensions import TypeVar

from rules.engine.stored import Stored

AnyAction = TypeVar("AnyAction", bound=Stored, default=Any, covariant=True)


class Field(Stored, frozen=True):
    name: str
    """That of the action's field which it fills."""
    label: str
    hint: str = ""
    text: str = ""
    """What it holds when the form opens."""
    most: int = 0
    """Characters. With none given, as many as a name has."""
    required: bool = False
    choices: tuple[str, ...] = ()
    """With these it is a menu."""
    holds: Literal["", "number", "location and damage"] = ""
    """With none given, any text."""


class Form(Stored, frozen=True):
    title: str
    fields: tuple[Field, ...]


class Step(Stored, Generic[AnyAction], frozen=True):
    label: str
    actions: tuple[AnyAction, ...]
    """Played in turn, each with its character."""
    form: Form | None = None
    """Opened first, to fill in the last action."""
    in_place: bool = False
    """Whether the result replaces the card that the form was opened from."""
