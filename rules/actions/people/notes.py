"""A sheet's free notes: rope, pence, and whatever else the rules do not count."""

from collections.abc import Sequence

from rules.engine.errors import Stale
from rules.engine.events import EVERYONE, Audience, Wording
from rules.model.combatant import Deed
from rules.model.fighter import Fighter
from rules.parsing.text import read_lines


class NotesChanged(Deed, frozen=True, tag="notes_changed"):
    heading = "Notes"

    notes: str = ""

    def predicate(self, words: Wording) -> str:
        if not self.notes:
            return "has no notes now"
        return f"now has the notes “{' / '.join(self.notes.splitlines())}”"


def need_to_edit_notes(fighter: Fighter) -> None:
    """An NPC's are the GM's, even where NPCs' numbers are open or a player runs them."""
    if fighter.who.npc:
        fighter.game.need_gm("read or change the notes on an NPC")


def set_notes(fighters: Sequence[Fighter], text: str, shown: str | None = None) -> None:
    """`shown` is what a form opened with."""
    notes = read_lines(text)
    for fighter in fighters:
        need_to_edit_notes(fighter)
        if shown is not None and shown != fighter.sheet.notes:
            raise Stale(
                f"Someone changed {fighter.name}'s notes while your form was open. Copy your words from "
                "the button below, and press Notes on the sheet again."
            )
        fighter.change_sheet(notes=notes)
        fighter.game.emit(NotesChanged(fighter.who, notes), to=Audience.GM if fighter.who.npc else EVERYONE)
