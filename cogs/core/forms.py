"""Forms, described as data: each field names the field of an action that it fills."""

import re
from typing import Literal

import msgspec

from cogs.cards.text import size
from rules.engine import limits
from rules.model.fighter import Fighter
from rules.parsing.numbers import read_whole
from rules.parsing.stats import stats_line


class Field(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    label: str
    hint: str = ""
    text: str = ""
    """What it holds when the form opens."""
    most: int = limits.NAME
    required: bool = False
    choices: tuple[str, ...] = ()
    """With these it is a menu."""
    holds: Literal["text", "number", "location and damage"] = "text"

    def read(self) -> dict[str, object]:
        """The action's fields that this text sets. Left blank, it sets none."""
        if not self.text:
            return {}
        if self.holds == "text":
            return {self.name: self.text}
        if self.holds == "number":
            return {self.name: read_whole(self.text)}
        # Only a number that stands apart is damage: the 3 of "S3" is not.
        blow = re.fullmatch(r"(?:(.*?)[\s,]+)?([+-]?[0-9]+)", self.text, re.DOTALL)
        if blow is None:
            return {"location": self.text}
        return {"location": blow[1], "damage": read_whole(blow[2])}


class Form(msgspec.Struct, frozen=True):
    title: str
    fields: tuple[Field, ...]

    def holding(self, typed: dict[str, str]) -> "Form":
        fields = (msgspec.structs.replace(each, text=typed[each.name].strip()) for each in self.fields)
        return Form(self.title, tuple(fields))

    def read(self) -> dict[str, object]:
        return {name: value for field in self.fields for name, value in field.read().items()}


_ROOM_TO_TYPE = 200


def stats_in_form(fighter: Fighter) -> str:
    """As many whole stats as a form holds. A form changes only what it showed, so the rest are kept."""
    stats = dict(fighter.sheet.stats)
    while size(stats_line(stats)) > limits.LINE - _ROOM_TO_TYPE:
        stats.popitem()
    return stats_line(stats)


def stats_form(fighter: Fighter) -> Form:
    stats = fighter.game.book.stats
    field = Field(
        "stats",
        "What you delete goes back to its default",
        hint=f"{stats[0]} 12, {stats[1]} 14",
        text=stats_in_form(fighter),
        most=limits.LINE,
    )
    return Form(f"Stats of {fighter.name}", (field,))


def notes_form(fighter: Fighter) -> Form:
    label = "Only GMs see these" if fighter.who.npc else "Anyone at the table can read these"
    # Discord may count an emoji as two characters, and refuses a form that is filled past its length.
    most = max(limits.NOTE, size(fighter.sheet.notes))
    field = Field("notes", label, hint="50 ft of rope, 12 pence", text=fighter.sheet.notes, most=most)
    return Form(f"Notes of {fighter.name}", (field,))
