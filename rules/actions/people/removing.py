"""Taking NPCs out of the encounter."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.actions.people.npcs import npcs_named
from rules.combat import field
from rules.combat.questions import entries_waiting
from rules.model.combatant import Deed, Ref
from rules.model.game import Game


class Removed(Deed, frozen=True, tag="removed"):
    heading = "Removed"
    one_does = "leaves the encounter"
    several_do = "leave the encounter"


class RemoveNpc(Action, frozen=True, tag="remove_npc"):
    kind, gm_only = "npc", "remove NPCs"
    safe_options = ("character",)

    character: Ref

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def apply(self, game: Game) -> None:
        npcs = npcs_named(game, self.character)
        for npc in npcs:
            npc.tell(Removed(npc.who))
        field.depart(npcs)
