"""Reading what was typed into a form, and the forms for a sheet."""

import re

from cogs.cards.text import size
from rules.engine import limits
from rules.engine.steps import Field, Form
from rules.model.fighter import Fighter
from rules.parsing.numbers import read_whole
from rules.parsing.stats import stats_line


def filled_in(form: Form, typed: dict[str, str]) -> Form:
    return form.but(fields=tuple(each.but(text=typed[each.name].strip()) for each in form.fields))


def read_form(form: Form) -> dict[str, object]:
    """The action's fields that it sets. One that is left blank sets none."""
    return {name: value for field in form.fields if field.text for name, value in _read(field).items()}


def _read(field: Field) -> dict[str, object]:
    if not field.holds:
        return {field.name: field.text}
    if field.holds == "number":
        return {field.name: read_whole(field.text)}
    # Only a number that stands apart is damage: the 3 of "S3" is not.
    blow = re.fullmatch(r"(?:(.*?)[\s,]+)?([+-]?[0-9]+)", field.text, re.DOTALL)
    if blow is None:
        return {"location": field.text}
    return {"location": blow[1], "damage": read_whole(blow[2])}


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
