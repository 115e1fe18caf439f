"""Bringing back the hidden NPCs that ending an encounter cleared away."""

from collections.abc import Iterable
from itertools import islice

from rules.actions.action import Action
from rules.actions.encounters.end import NeverRevealed
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal, Stale
from rules.model.ammunition import Place
from rules.model.combatant import Combatant, Deed, Once
from rules.model.encounter import Position
from rules.model.game import Game

_CARRIED = (Place.SERVICEABLE, Place.LOADED, Place.DAMAGED)


class Kept(Deed, frozen=True, tag="kept"):
    heading = "Kept"
    one_does = "is back, still hidden"


class KeepUnrevealed(Action, frozen=True, tag="keep_unrevealed"):
    """They come back as /gm end would have kept them."""

    kind, gm_only = "npc", "keep NPCs"
    when_spent = "Those NPCs have been kept already."

    entry: int
    """The one that ended the encounter."""

    @staticmethod
    def button(entry: int) -> "KeepUnrevealed":
        return KeepUnrevealed(entry, once=Once("keep", entry, target=entry))

    def reads(self, game: Game) -> Iterable[int]:
        """With the later entries that could still be undone, if one of them stands in the way."""
        recent = islice(game.entry_numbers(), limits.UNDO_REACH)
        return {self.entry, *(number for number in recent if number > self.entry)}

    def scene_meant(self, game: Game) -> int:
        return game.recall(self.entry).scene

    def apply(self, game: Game) -> None:
        ended = game.recall(self.entry)
        npcs = [who for each in ended.events if isinstance(each, NeverRevealed) for who in each.npcs]
        if ended.void or not npcs:
            raise Stale(f"#{ended.id} has been undone, so there is nobody to bring back.")
        if taken := next((who for who in npcs if roster.npcs(game).get(who.name)), None):
            raise Refusal(
                f"Another NPC there is called {taken.name} now. Rename or remove them, and press again."
            )

        ids = {who.id for who in npcs}
        for later in game.past.values():
            is_a_change = later.amended and later.kind != "undo" and not later.void
            if later.id > ended.id and is_a_change and ids & set(later.involves):
                raise Refusal(
                    f"#{later.id} has since changed an attack that concerns them. Undo it, press again, "
                    "and then rule again."
                )
        for row in (change.before for change in ended.changes if change.before):
            about = row.id if isinstance(row, Combatant) else row.about
            if about in ids and (isinstance(row, Position) or not row.ends_with(ended.scene)):
                game.put(row)
        for move in ended.moves:
            if move.source.owner in ids and move.source.place in _CARRIED and move.to.place is Place.SUPPLY:
                game.move(move.to, move.source, move.number)
        for who in npcs:
            npc = roster.known(game, who.id)
            npc.join()
            npc.tell(Kept(who))
