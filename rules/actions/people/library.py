"""Saving NPCs to the GM's library, and deleting them from it."""

from enum import StrEnum

from rules.actions.action import Action
from rules.actions.people.npcs import npcs_named
from rules.actions.table.private_channel import keep_for_gms_on_saving
from rules.combat.portable import sheet_of
from rules.engine.errors import Ambiguous
from rules.engine.events import Event, Wording
from rules.model.combatant import Ref
from rules.model.game import Game
from rules.model.library import SavedNpc, saved_npc, saved_npcs
from rules.parsing.text import read_name


class Saving(StrEnum):
    NEW = "new"
    REPLACED = "replaced"
    DELETED = "deleted"


class NpcSaved(Event, frozen=True, tag="npc_saved"):
    heading = "Library"

    name: str
    how: Saving

    def text(self, words: Wording) -> str:
        if self.how is Saving.DELETED:
            return f"{self.name} is deleted from the library. /undo brings them back."
        if self.how is Saving.REPLACED:
            return f"{self.name} replaces the saved NPC of that name. /undo brings the old one back."
        return f"{self.name} is saved. /npc add takes them as a template, in any channel."


class SaveNpc(Action, frozen=True, tag="save_npc"):
    kind, gm_only = "library", "save NPCs"

    character: Ref
    name: str | None = None

    def apply(self, game: Game) -> None:
        npcs = npcs_named(game, self.character)
        first, sheet = npcs[0], sheet_of(npcs[0])
        if any(each.who.group != first.who.group or sheet_of(each) != sheet for each in npcs[1:]):
            raise Ambiguous(
                f"Those NPCs differ. Save one at a time, such as {first.name}, or all with /encounter save."
            )
        name = read_name(self.name or first.who.group or first.name)
        old = saved_npcs(game).get(name)
        game.drop(old)
        game.put(SavedNpc(name, sheet))
        game.emit(NpcSaved(name, Saving.REPLACED if old else Saving.NEW))
        keep_for_gms_on_saving(game)


class DeleteSavedNpc(Action, frozen=True, tag="delete_saved_npc"):
    kind, gm_only = "library", "delete saved NPCs"

    name: str

    def apply(self, game: Game) -> None:
        saved = saved_npc(game, self.name)
        game.drop(saved)
        game.emit(NpcSaved(saved.name, Saving.DELETED))
