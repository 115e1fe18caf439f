"""Answering whatever waits on a person."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.actions.end import End
from rules.actions.recover import gather
from rules.actions.shoot import Shoot
from rules.actions.undo import UndoEntry
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.landing import ENTER_DAMAGE, OWN_WORDS
from rules.model.game import Game
from rules.parsing.numbers import read_whole
from rules.parsing.text import read_note
from rules.rows import Ask, Question
from rules.waiting import (
    ABOUT_SHOTS,
    ANSWERED_TOGETHER,
    RESOLVABLE,
    answer_shot,
    entries_waiting,
    is_bulky,
    settle,
)

REQUESTS: dict[Ask, type[Action]] = {Ask.UNDO: UndoEntry, Ask.ALLOW: Shoot}
"""The action that each kind of request asks a GM to approve."""


class Answer(Action):
    kind, title = "answer", "Answered"

    scene: int
    question: str
    option: str
    text: str = ""
    ground: str = "soft"
    hazards: tuple[str, ...] = ()

    def waiting(self, game: Game) -> Question:
        """The question, if it still waits and this user may answer it."""
        question = game.get(Question, self.scene, self.question)
        if question is None or self.option not in question.options or (question.secret and not game.gm):
            raise Refusal("That has been settled already. /status shows what is still waiting.")
        game.scene = self.scene
        fighter = roster.by_id(game, question.who)
        if not question.theirs or fighter is None or fighter.who.npc:
            game.need_gm("answer that")
        elif not (fighter.mine or game.gm):
            raise Refusal(f"That is for {fighter.name} to answer: only their player or a GM can press it.")
        return question

    def reads(self, game: Game) -> Iterable[int]:
        question = self.waiting(game)
        if question.ask is Ask.FIELD:
            return entries_waiting(game)
        if question.ask is Ask.UNDO and self.option == question.options[0]:
            return (question.entry, *UndoEntry.model_validate(question.request).reads(game))
        return (question.entry,)

    def heavy(self, game: Game) -> bool:
        return self.waiting(game).ask is Ask.FIELD or is_bulky(game.past.values())

    def apply(self, game: Game) -> None:
        question = self.waiting(game)
        game.refers = question.entry
        if question.ask in ABOUT_SHOTS:
            self._of_shots(game, question)
        elif question.ask is Ask.FIELD:
            self._of_field(game)
        else:
            game.drop(question)
            if self.option != question.options[0]:
                game.say(f"The GM says no to #{question.entry}.")
            else:
                game.instead(REQUESTS[question.ask].model_validate(question.request))

    def _of_shots(self, game: Game, question: Question) -> None:
        answer = self.option
        if answer == ENTER_DAMAGE:
            answer += f" {limits.within('Damage', read_whole(self.text), 0, limits.NUMBER)}"
        elif answer == OWN_WORDS:
            answer += f" {read_note(self.text)}"
        # The table's own dice are dice too: a miss that was called is not the player's to take back.
        game.rolled |= question.ask is Ask.CALLED
        # One click answers for every shaft of the same entry that is coming at the same person.
        same = (question.entry, question.ask, question.who)
        together = question.ask in ANSWERED_TOGETHER
        others = [
            each for each in game.rows(Question, game.scene) if (each.entry, each.ask, each.who) == same
        ]
        for each in sorted(others, key=lambda each: each.shot) if together else [question]:
            shot = answer_shot(game, each, answer if self.option in each.options else "best")
            made = shot.defence
            if each == question and each.ask is Ask.DEFENCE and made and made.kind != answer and not made.why:
                raise Refusal(
                    f"{answer.capitalize()} is no longer open to {shot.victim.name}. Choose another defence."
                )
        fighter = roster.known(game, question.who)
        game.subject = fighter.who
        shot = game.recall(question.entry).shots[question.shot]
        game.say(
            f"#{question.entry}, {question.ask} for {fighter.name}: {self.option}.", fighter.who, shot.victim
        )

    def _of_field(self, game: Game) -> None:
        asking = [each.who for each in game.rows(Question, game.scene) if each.ask is Ask.FIELD]
        field = "held" if self.option == "field held" else "lost"
        end = End.model_validate({"field": field, "ground": self.ground, "hazards": ",".join(self.hazards)})
        # Those who asked search at once, so only the rest are reminded to.
        game.action = end
        end.close(game)
        for who in dict.fromkeys(asking):
            if fighter := roster.by_id(game, who):
                gather(fighter)
        end.remind(game)


class ResolveAll(Action):
    kind, title, gm_only = "resolve", "Resolved", "resolve everything that waits"

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def heavy(self, game: Game) -> bool:
        return is_bulky(game.past.values())

    def apply(self, game: Game) -> None:
        settle(game, asks=RESOLVABLE)
        if not game.amended:
            raise Refusal("Nothing is waiting that can be resolved without a choice of yours. See /status.")
