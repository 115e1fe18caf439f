"""Joining a fight, and the ways out of one: leaving, fleeing and surrendering."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.actions.deeds.aim import give_up_aim
from rules.combat import field, membership, roster
from rules.combat.questions import entries_waiting
from rules.combat.turns import has_acted
from rules.engine.errors import NothingToDo, Refusal, Unable
from rules.engine.events import Wording
from rules.model.combatant import PINNED, SURRENDERED, Deed, Ref, Weight, Who
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import Question


class JoinedFight(Deed, frozen=True, tag="joined_fight"):
    heading = "Joins the fight"
    one_does = "joins the fight"
    several_do = "join the fight"


class LeftFight(Deed, frozen=True, tag="left_fight"):
    weight = Weight.LEAVING

    fled: bool = False

    def title(self) -> str:
        return "Flight" if self.fled else "Out of the fight"

    def predicate(self, words: Wording) -> str:
        return "flees the fight" if self.fled else "is out of this fight"

    def of_several(self, words: Wording) -> str:
        return "flee the fight" if self.fled else "are out of this fight"


class Surrendered(Deed, frozen=True, tag="surrendered"):
    heading = "Surrender"
    weight = Weight.LEAVING
    one_does = "surrenders, and is out of the fight"
    several_do = "surrender, and are out of the fight"


class JoinFight(Action, frozen=True, tag="join_fight"):
    kind = "turn"
    safe_options = ("character",)
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        roster.each_of(roster.actors(game, self.character, whole_party=True), _join)


def _join(fighter: Fighter) -> None:
    if membership.is_in_it(fighter):
        raise NothingToDo(f"{fighter.name} is in this fight already.", cause="in it already")
    fighter.join()
    fighter.tell(JoinedFight(fighter.who))
    membership.keep_to_this_fight(fighter, surely=True)


class LeaveFight(Action, frozen=True, tag="leave_fight"):
    kind = "turn"
    safe_options = ("character",)
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        roster.each_of(roster.actors(game, self.character), _leave)


def yet_to_take_part(game: Game) -> list[Who]:
    """The characters in the fight who have not acted in this round, and have nothing to answer."""
    asked = {each.who for each in game.rows(Question, game.scene)}
    characters = (who for who in game.battlefield.members if not who.npc and who.id not in asked)
    return [who for who in characters if not has_acted(roster.known(game, who.id))]


def _leave(fighter: Fighter) -> None:
    if fighter.who.npc:
        raise Refusal(f"{fighter.name} is an NPC. Use /npc remove.", cause="an NPC")
    _need_free_to_go(fighter)
    membership.leave(fighter)
    fighter.tell(LeftFight(fighter.who))


def _need_free_to_go(fighter: Fighter) -> None:
    game = fighter.game
    if not membership.is_in_it(fighter):
        raise NothingToDo(f"{fighter.name} is not in this fight.", cause="not in it")
    for question in game.rows(Question, game.scene):
        if question.who == fighter.id and (ask := game.ask(question.ask)).theirs:
            raise ask.comes_first(question, fighter.name)


class Flee(Action, frozen=True, tag="flee"):
    """An NPC who flees takes along any shafts that are in them."""

    kind = "turn"
    safe_options = ("character",)
    character: Ref | None = None

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    @property
    def uses_the_turn(self) -> bool:
        return True

    def check(self, game: Game) -> None:
        roster.any_of(roster.actors(game, self.character), _need_to_flee)

    def apply(self, game: Game) -> None:
        fleeing = roster.each_of(roster.actors(game, self.character), _need_to_flee)
        for fighter in fleeing:
            fighter.tell(LeftFight(fighter.who, fled=True))
            if not fighter.who.npc:
                membership.leave(fighter)
        if npcs := [each for each in fleeing if each.who.npc]:
            field.depart(npcs)


def _need_to_flee(fighter: Fighter) -> None:
    fighter.need_able()
    _need_free_to_go(fighter)
    if fighter.has(PINNED):
        raise Unable(f"{fighter.name} is pinned, and cannot flee.", cause=PINNED)


class Surrender(Action, frozen=True, tag="surrender"):
    kind = "turn"
    safe_options = ("character",)
    character: Ref | None = None

    @property
    def uses_the_turn(self) -> bool:
        return True

    def check(self, game: Game) -> None:
        roster.any_of(roster.actors(game, self.character), _need_to_surrender)

    def apply(self, game: Game) -> None:
        for fighter in roster.each_of(roster.actors(game, self.character), _need_to_surrender):
            fighter.gain(SURRENDERED)
            fighter.stop_evading()
            fighter.tell(Surrendered(fighter.who))
            give_up_aim(fighter)


def _need_to_surrender(fighter: Fighter) -> None:
    fighter.need_able()
    _need_free_to_go(fighter)
    if fighter.has(SURRENDERED):
        raise NothingToDo(f"{fighter.name} has surrendered already.", cause=SURRENDERED)
