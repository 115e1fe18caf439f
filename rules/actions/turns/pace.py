"""The setting `pace`: what a fight waits for, and going on without someone who has not come."""

from typing import NamedTuple

from rules.actions.action import Action
from rules.actions.turns.order import SquadWas, pass_turn
from rules.actions.turns.take_turn import squad_of_turn
from rules.combat import roster
from rules.combat.questions import entries_waiting, settle
from rules.combat.turns import Squad, fight_is_decided, squad_up
from rules.engine.errors import Stale
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.combatant import Deed, sees
from rules.model.game import Game
from rules.model.questions import UNDO, Question
from rules.parsing.text import plural


class Awaited(NamedTuple):
    """As on the turn's message, questions come before the turn."""

    questions: list[Question]
    squad: Squad | None


def awaited(game: Game) -> Awaited:
    """As the whole table knows it. To remind anyone of a secret question would give it away."""
    questions = [each for each in game.rows(Question, game.scene) if not each.secret]
    # Play goes on while a GM thinks about an undo.
    if any(each.ask != UNDO.name for each in questions) or fight_is_decided(game):
        return Awaited(questions, None)
    return Awaited(questions, squad_up(game))


def can_lapse(game: Game, question: Question) -> bool:
    """Not if it needs a roll from the table, or is a request that only a GM can judge."""
    return question.about_attack and game.ask(question.ask).has_default


class TurnLapsed(Event, frozen=True, tag="turn_lapsed"):
    heading = "Play goes on"

    squad: SquadWas
    hours: int

    def text(self, words: Wording) -> str:
        return (
            f"{self.squad.name}'s turn passes: a reminder went unanswered for {plural(self.hours, 'hour')}."
        )


class QuestionLapsed(Deed, frozen=True, tag="question_lapsed"):
    heading = "Play goes on"

    hours: int

    def predicate(self, words: Wording) -> str:
        return f"is answered for: a reminder went unanswered for {plural(self.hours, 'hour')}"


class LetTurnLapse(Action, frozen=True, tag="let_turn_lapse"):
    kind, gm_only = "turn", "pass someone else's turn"
    safe_options = ("turn",)

    turn: int
    """The entry that began it."""

    def apply(self, game: Game) -> None:
        squad = squad_of_turn(game, self.turn)
        if squad is None or awaited(game).squad is None:
            raise Stale("That turn is no longer waited for.")
        game.emit(TurnLapsed(SquadWas.of(squad), game.settings.pace), to=EVERYONE)
        pass_turn(game)


class LetQuestionsLapse(Action, frozen=True, tag="let_questions_lapse"):
    """What the same attack goes on to ask of the same combatant, such as its shock, is answered too."""

    kind, gm_only = "resolve", "answer for someone else"
    safe_options = ("questions",)

    questions: tuple[str, ...]

    def reads(self, game: Game) -> set[int]:
        return entries_waiting(game)

    def apply(self, game: Game) -> None:
        late = [each for each in game.rows(Question, game.scene) if each.id in self.questions]
        late = [each for each in late if can_lapse(game, each) and not each.secret]
        if not late:
            raise Stale("That has been settled already.")
        for who in dict.fromkeys(roster.known(game, each.who).who for each in late):
            game.emit(QuestionLapsed(who, game.settings.pace), to=sees(who))
        absent = {(each.entry, each.who) for each in late}
        settle(game, lambda each: (each.entry, each.who) in absent and can_lapse(game, each))
