"""Letting a player run an NPC, and taking them back."""

from collections.abc import Sequence

from rules.actions.table.campaign import User
from rules.combat import roster
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.model.fighter import Fighter


class RunBy(Deed, frozen=True, tag="run_by"):
    heading = "NPC changed"

    person: int = 0
    """0 for the GM."""

    def predicate(self, words: Wording) -> str:
        return f"is run by {words.person_name(self.person)}" if self.person else "is run by the GM again"


def lend(npcs: Sequence[Fighter], to: User) -> None:
    """A player is asked for each defence, as for their character. To name a GM takes the NPCs back."""
    game = npcs[0].game
    person = game.enrol(to.id, to.name)
    player = 0 if person == game.person or person in game.charter.gms else person
    changing = [each for each in npcs if each.combatant.player != player]
    if not changing:
        raise NothingToDo(f"{npcs[0].name} is run by {to.name if player else 'the GM'} already.")
    for each in changing:
        game.put(roster.known(game, each.id).combatant.but(player=player))
        npc = roster.known(game, each.id)
        npc.change_sheet(defence="ask" if player else "best")
        npc.tell(RunBy(npc.who, player))


def need_in_sight_if_lent(npc: Fighter) -> None:
    if npc.who.hidden and npc.who.played:
        raise Refusal(
            f"{npc.name} cannot be hidden from the players and run by one. Reveal them, or take them back by "
            "naming yourself as their player."
        )
