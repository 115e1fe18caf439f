"""Holding an aim for the next attack."""

from rules.actions.action import Action
from rules.combat import roster
from rules.combat.turns import AIM, STEADY, take_action
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal, Unable
from rules.engine.events import Wording
from rules.model.combatant import Deed, Ref, Weight
from rules.model.encounter import Aim
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Locations,
    SteadyAim,
    aims_on,
    steady_aim,
)
from rules.parsing.names import choose
from rules.parsing.text import signed


class Aimed(Deed, frozen=True, tag="aimed"):
    heading = "Aim"
    weight = Weight.MAIN

    at: str = ""
    spent: int = 0
    held: int = 0
    most: int = 0
    bonus: int = 0

    def predicate(self, words: Wording) -> str:
        text = f"aims at the {self.at}" if self.at else "aims"
        if not self.held:
            return f"{text} for the next shot"
        if self.spent:
            text += f", spending {self.spent} AP"
        return f"{text}: {signed(self.bonus)} to the next shot, with {self.held} of {self.most} AP held"


class AimStopped(Deed, frozen=True, tag="aim_stopped"):
    heading = "Aim"
    one_does = "stops aiming"


class TakeAim(Action, frozen=True, tag="aim"):
    kind = "aim"
    safe_options = ("at", "ap", "stop", "character")
    needs = {"at": Locations}

    at: str | None = None
    ap: int | None = None
    stop: bool = False
    character: Ref | None = None

    @property
    def uses_the_turn(self) -> bool:
        """Spending AP leaves time to attack."""
        return bool(self.at)

    def check(self, game: Game) -> None:
        roster.any_of(roster.actors(game, self.character), _need_aim if self.stop else self._next_aim)

    def apply(self, game: Game) -> None:
        if self.stop and (self.at or self.ap is not None):
            raise Refusal("Either stop aiming, or aim with at or ap. Leave one of them out.")
        roster.each_of(roster.actors(game, self.character), _stop if self.stop else self._aim)

    def _next_aim(self, fighter: Fighter) -> tuple[Aim, int]:
        """With the AP that it adds."""
        fighter.need_able()
        aim = fighter.aim or Aim(fighter.game.scene, fighter.id)
        if self.at:
            aim = aim.but(at=_part(fighter, self.at))
        spent = 0 if self.at and self.ap is None else self._steady(fighter, aim)
        return aim.but(ap=aim.ap + spent), spent

    def _aim(self, fighter: Fighter) -> None:
        (aim, spent), (bonus, most) = self._next_aim(fighter), steady_aim(fighter.game)
        take_action(fighter, STEADY if spent else AIM)
        fighter.stop_evading()
        fighter.game.put(aim)
        fighter.tell(Aimed(fighter.who, aim.at, spent, aim.ap, most, aim.ap * bonus))

    def _steady(self, fighter: Fighter, aim: Aim) -> int:
        most = fighter.game.need(SteadyAim).most(fighter.game)
        spent = limits.within("AP", 1 if self.ap is None else self.ap, 1, most)
        if why := fighter.unfocused:
            advice = "Lift that first, with /character condition" if fighter.has(why) else "Move away first"
            raise Unable(f"{fighter.name} cannot aim while {why}. {advice}.", cause=why)
        if aim.ap + spent > most:
            raise NothingToDo(
                f"An aim holds {most} AP in all, and {fighter.name} has {aim.ap} in it. Spend less, "
                "or /shoot."
            )
        return spent


def _part(fighter: Fighter, text: str) -> str:
    """A part of their own kind of body, or of anyone's in sight."""
    if text in aims_on(fighter):
        return text
    bodies = {each.sheet.body: each for each in roster.present(fighter.game) if not each.who.hidden}
    parts = dict.fromkeys(name for each in (fighter, *bodies.values()) for name in aims_on(each))
    return choose(text, "body part", parts)


def _need_aim(fighter: Fighter) -> None:
    if fighter.aim is None:
        raise NothingToDo(f"{fighter.name} is not aiming.", cause="not aiming")


def _stop(fighter: Fighter) -> None:
    _need_aim(fighter)
    give_up_aim(fighter)


def give_up_aim(fighter: Fighter) -> None:
    if aim := fighter.aim:
        fighter.game.drop(aim)
        fighter.tell(AimStopped(fighter.who))
