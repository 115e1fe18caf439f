"""Turns that play themselves, and handing a character over to tactics."""

from collections.abc import Iterable
from functools import partial

from rules.actions.action import Action
from rules.actions.offers.take import squad_meant
from rules.actions.tactics.turn import LetThemAct, obstacle_to_tactics
from rules.actions.turns.order import SquadWas
from rules.actions.turns.take_turn import squad_of_turn
from rules.combat import roster
from rules.combat.automatic import (
    automatic_squad_up,
    could_play_itself,
    is_automatic,
    is_away,
    pause,
    plays_itself,
    run_so_far,
)
from rules.combat.membership import is_in_it
from rules.combat.questions import answer, entries_waiting, settle
from rules.combat.turns import Squad, squad_up
from rules.engine.errors import NothingToDo, Reason, Refusal, Stale
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.combatant import Deed
from rules.model.encounter import Turn
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import RESOLVE, Question, Reply
from rules.model.tactics import AutomaticRun, Away


class LeftToTactics(Deed, frozen=True, tag="left_to_tactics"):
    heading = "Away from the table"
    one_does = "is played by tactics until their player is back"


class TakenBack(Deed, frozen=True, tag="taken_back"):
    heading = "Back at the table"
    one_does = "is played by their player again"


class PlayedOn(Event, frozen=True, tag="played_on"):
    heading = "Play on"
    sentence = "Tactics play the next turns."


class TacticsStopped(Event, frozen=True, tag="tactics_stopped"):
    heading = "Waiting for the GM"

    squad: SquadWas
    reason: Reason

    def text(self, words: Wording) -> str:
        why = ": nobody has said where both sides stand" if self.reason is Reason.NO_DISTANCE else ""
        return f"Tactics cannot play the turn of {self.squad.name}{why}."


def _need_to_play_itself(game: Game, turn: int) -> None:
    if game.turn.entry != turn or not plays_itself(game):
        raise Stale("That turn no longer plays itself.")


class PlayAutomatically(Action, frozen=True, tag="play_automatically"):
    kind, gm_only = "turn", "play an NPC's turn"
    safe_options = ("turn",)

    turn: int

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def apply(self, game: Game) -> None:
        _need_to_play_itself(game, self.turn)
        run = run_so_far(game)
        LetThemAct(turn=self.turn).apply(game)
        game.put(run.but(turn=game.turn.entry, turns=run.turns + 1))


class PlayOn(Action, frozen=True, tag="play_on"):
    """A run that has stopped for want of a player, or at its limit, goes on for as many turns again."""

    kind = "turn"
    safe_options = ("turn",)

    turn: int

    def apply(self, game: Game) -> None:
        squad_of_turn(game, self.turn)
        if plays_itself(game) or not could_play_itself(game):
            raise Stale("That turn is not waiting to be played on.")
        game.put(AutomaticRun(game.scene, self.turn, unattended=True))
        game.emit(PlayedOn(), to=EVERYONE)


class StopTactics(Action, frozen=True, tag="stop_tactics"):
    """A turn that could not play itself is left to a person."""

    kind, gm_only = "turn", "stop an NPC's turn"
    safe_options = ("turn", "reason")

    turn: int
    reason: Reason

    def apply(self, game: Game) -> None:
        _need_to_play_itself(game, self.turn)
        squad = squad_up(game)
        assert squad is not None
        game.emit(TacticsStopped(SquadWas.of(squad), self.reason), to=EVERYONE)
        pause(game)


class LeaveToTactics(LetThemAct, frozen=True, kw_only=True, tag="leave_to_tactics"):
    """Tactics play each of their turns from now on, beginning with this one if it is theirs."""

    def play(self, game: Game) -> bool:
        squad = squad_meant(game, self.turn, self.who, group=self.group)
        if not squad.fighters[0].combatant.player:
            raise Refusal(f"No player plays {squad.name}. The setting npc_turns lets NPCs play themselves.")
        handed = [each for each in squad.able if is_in_it(each) and not is_away(each)]
        if not (handed and game.turn.round):
            raise NothingToDo(f"{squad.name} has no turns in this fight that tactics do not play already.")
        for fighter in handed:
            game.put(Away(game.scene, fighter.id))
        settle(game, partial(_is_for_someone_away, game))
        can_play_now = bool(self.turn) and not obstacle_to_tactics(squad, on_turn=True)
        played = can_play_now and super().play(game)
        for fighter in handed:
            fighter.tell(LeftToTactics(fighter.who))
        return played


def _is_for_someone_away(game: Game, question: Question) -> bool:
    ask = game.ask(question.ask)
    return ask.theirs and ask.has_default and question.who in game.keys(Away, game.scene)


class TakeBack(Action, frozen=True, tag="take_back"):
    """A player takes back their own. A GM who has none away gives everyone's back."""

    kind = "turn"
    safe_options = ()

    def apply(self, game: Game) -> None:
        away = [each for each in roster.present(game) if is_away(each)]
        theirs = [each for each in away if each.mine] or (away if game.gm else [])
        if not theirs:
            raise NothingToDo("Tactics are not playing anyone of yours here.")
        for fighter in theirs:
            _take_back(fighter)


def _take_back(fighter: Fighter) -> None:
    fighter.game.drop(Away(fighter.game.scene, fighter.id))
    fighter.tell(TakenBack(fighter.who))


def keep_tactics_in_order(game: Game) -> None:
    """After any action."""
    if game.draft.is_undo:
        for turn in game.every(Turn):
            there = game.in_scene(turn.scene)
            if (turn.scene == game.scene or game.has_written(Turn, turn.scene)) and automatic_squad_up(there):
                pause(there)
    elif game.settings.npc_turns == "auto" or game.has_any(Away, game.scene):
        _take_back_those_who_acted(game)
        while question := next(filter(partial(_answers_itself, game), game.rows(Question, game.scene)), None):
            answer(game, question, Reply(question.ask, question.who, RESOLVE))


def _take_back_those_who_acted(game: Game) -> None:
    if game.draft.by_tactics or game.draft.kind == "ruling":
        return
    for who in sorted(game.draft.actors, key=lambda who: who.id):
        if (fighter := roster.by_id(game, who.id)) and fighter.mine and is_away(fighter):
            _take_back(fighter)


def _answers_itself(game: Game, question: Question) -> bool:
    """Whether a new question gets its default answer, so that play need not wait for someone absent.

    Those are a player's who is away, and a GM's about an attack by anyone who plays themselves, or by
    anyone at all while the NPCs do.
    """
    ask, fighter = game.ask(question.ask), roster.by_id(game, question.who)
    is_new = question.about_attack and not game.base.get(Question, game.scene, question.id)
    if not (is_new and ask.has_default and fighter and game.turn.round):
        return False
    if ask.theirs:
        return _is_for_someone_away(game, question)
    a_gm_is_playing = game.gm and game.person
    return (game.settings.npc_turns == "auto" or is_automatic(Squad.alone(fighter))) and not a_gm_is_playing
