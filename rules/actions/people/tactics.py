"""Giving NPCs their tactics."""

from collections.abc import Sequence
from typing import Literal

from rules.combat.tactics import tactic_of
from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.model.fighter import Fighter
from rules.model.tactics import Tactic

TypedTactics = Literal["archer", "fighter", "hold", "flee", "default"]

_WHAT_THEY_DO = {
    Tactic.ARCHER: "keep their distance and shoot",
    Tactic.FIGHTER: "close and strike",
    Tactic.HOLD: "hold their ground",
    Tactic.FLEE: "flee",
}


class TacticsGiven(Deed, frozen=True, tag="tactics_given"):
    heading = "NPC changed"

    tactic: Tactic

    def predicate(self, words: Wording) -> str:
        return f"will {_WHAT_THEY_DO[self.tactic]}"


def set_tactics(npcs: Sequence[Fighter], tactics: TypedTactics) -> None:
    """Only the GM is told, even where NPCs' numbers are open."""
    for npc in npcs:
        npc.change_sheet(tactics="" if tactics == "default" else tactics)
        npc.game.emit(TacticsGiven(npc.who, tactic_of(npc)))
