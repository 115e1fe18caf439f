"""Committing to evasion."""

from rules.actions.action import Action
from rules.actions.deeds.aim import give_up_aim
from rules.combat import roster
from rules.combat.turns import EVADE, take_action
from rules.engine.errors import NothingToDo, Unable
from rules.engine.events import Wording
from rules.model.combatant import PINNED, PRONE, Deed, Ref, Weight
from rules.model.encounter import Evasion
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.part import Evading
from rules.parsing.text import signed


class Evaded(Deed, frozen=True, tag="evaded"):
    heading = "Evade"
    weight = Weight.MAIN

    penalty: int = 0

    def predicate(self, words: Wording) -> str:
        if not self.penalty:
            return "tries to evade, but is too slow or too laden: attackers suffer nothing"
        return f"is evading: every missile attacker suffers {signed(self.penalty)}"

    def of_several(self, words: Wording) -> str:
        if not self.penalty:
            return "try to evade, but are too slow or too laden: attackers suffer nothing"
        return f"are evading: every missile attacker suffers {signed(self.penalty)}"


class EvasionStopped(Deed, frozen=True, tag="evasion_stopped"):
    heading = "Evade"
    one_does = "stops evading"


class Evade(Action, frozen=True, tag="evade"):
    kind = "evade"
    safe_options = ("stop", "character")

    stop: bool = False
    character: Ref | None = None

    @property
    def uses_the_turn(self) -> bool:
        return True

    def check(self, game: Game) -> None:
        roster.any_of(roster.actors(game, self.character), _need_to_stop if self.stop else _need_to_evade)

    def apply(self, game: Game) -> None:
        roster.each_of(roster.actors(game, self.character), _stop if self.stop else _evade)


def _need_to_stop(fighter: Fighter) -> None:
    if not fighter.evading:
        raise NothingToDo(f"{fighter.name} is not evading.", cause="not evading")


def _stop(fighter: Fighter) -> None:
    _need_to_stop(fighter)
    fighter.stop_evading()
    fighter.tell(EvasionStopped(fighter.who))


def _need_to_evade(fighter: Fighter) -> None:
    evading = fighter.game.need(Evading)
    fighter.need_able()
    if why := evading.why_not(fighter):
        raise Unable(why, cause=fighter.state or fighter.first_of(PINNED, PRONE))


def _evade(fighter: Fighter) -> None:
    _need_to_evade(fighter)
    take_action(fighter, EVADE)
    fighter.game.put(Evasion(fighter.game.scene, fighter.id))
    fighter.tell(Evaded(fighter.who, fighter.evasion or 0))
    give_up_aim(fighter)
