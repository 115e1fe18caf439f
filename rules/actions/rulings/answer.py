"""Answering whatever waits on a person."""

from collections.abc import Iterable

import msgspec

from rules.actions.action import Action, perform
from rules.actions.encounters.end import End
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.take_turn import action_asked_for
from rules.combat import roster
from rules.combat.questions import answer, attack_asking, entries_waiting, settle
from rules.engine import limits
from rules.engine.errors import NotAllowed, NothingToDo, Refusal, Stale
from rules.engine.events import EVERYONE, Event, Wording
from rules.model.combatant import Who, sees
from rules.model.game import Game
from rules.model.questions import ALLOW, FIELD, FIELD_HELD, REFUSE, RESOLVE, UNDO, Question, Reply
from rules.parsing.sums import number_or_roll
from rules.parsing.text import read_note


class Answered(Event, frozen=True, tag="answered"):
    heading = "Answered"

    entry: int
    ask: str
    who: Who
    option: str

    def text(self, words: Wording) -> str:
        return f"Answer to #{self.entry} for {self.who.name}: {self.option}."


class RequestRefused(Event, frozen=True, tag="request_refused"):
    heading = "Answered"

    entry: int

    def text(self, words: Wording) -> str:
        return f"The GM says no to #{self.entry}."


class Answer(Action, frozen=True, tag="answer"):
    kind = "answer"
    safe_options = ("scene", "question", "option", "text", "ground", "hazards", "fled")

    scene: int
    question: str
    option: str
    text: str = ""
    ground: str = ""
    hazards: tuple[str, ...] = ()
    fled: str | None = None
    """As for `End`."""

    def waiting(self, game: Game) -> Question:
        """The question, if it still waits and this user may answer it."""
        question = game.get(Question, self.scene, self.question)
        if question is None or self.option not in question.options or (question.secret and not game.gm):
            raise Stale("That has been settled already. /status shows what is still waiting.")
        ask, fighter = game.ask(question.ask), roster.by_id(game.in_scene(self.scene), question.who)
        if not ask.theirs or fighter is None or (fighter.who.npc and not fighter.who.played):
            game.need_gm("answer that")
        elif not (fighter.mine or game.gm):
            raise NotAllowed(f"That is for {fighter.name} to answer: only their player or a GM can press it.")
        if self.option == ask.waiver:
            game.need_gm(f"waive {ask.name}")
        return question

    def reads(self, game: Game) -> Iterable[int]:
        question = self.waiting(game)
        if question.ask == FIELD.name:
            return entries_waiting(game.in_scene(self.scene))
        if question.ask == UNDO.name and self.option != REFUSE:
            return (question.entry, *msgspec.convert(question.request, UndoEntry).reads(game))
        return (question.entry,)

    def scene_meant(self, game: Game) -> int:
        return self.scene

    def apply(self, game: Game) -> None:
        question = self.waiting(game)
        if question.about_attack:
            self._reply(game, question)
        elif question.ask == FIELD.name:
            self._end_encounter(game)
        else:
            game.drop(question)
            if self.option == REFUSE:
                game.emit(RequestRefused(question.entry), to=EVERYONE)
            elif question.ask == ALLOW.name:
                perform(game, action_asked_for(question.request))
            else:
                perform(game, msgspec.convert(question.request, UndoEntry))
        game.draft.refers = question.entry

    def _reply(self, game: Game, question: Question) -> None:
        ask = game.ask(question.ask)
        reply = self._with_typed(Reply(ask.name, question.who, self.option), game)
        game.draft.rolled |= ask.is_a_roll
        fighter, victim = roster.known(game, question.who), attack_asking(game, question).victim
        game.draft.subject = fighter.who
        game.emit(Answered(question.entry, ask.name, fighter.who, self.option), to=sees(fighter.who, victim))

        alike = [
            each
            for each in game.rows(Question, game.scene)
            if (each.entry, each.ask, each.who) == (question.entry, question.ask, question.who)
        ]
        answer(game, question, reply.but(chosen=True))
        for each in sorted(alike, key=lambda each: each.number) if ask.together else ():
            if each != question:
                answer(game, each, reply if self.option in each.options else reply.but(option=RESOLVE))

    def _with_typed(self, reply: Reply, game: Game) -> Reply:
        typed = game.ask(reply.ask).typed.get(self.option)
        if typed is None:
            return reply
        if typed.number:
            number, rolled = number_or_roll(self.text, game.dice)
            number = limits.within(reply.ask.capitalize(), number, 0, limits.NUMBER)
            return reply.but(number=number, rolled=rolled)
        if text := read_note(self.text):
            return reply.but(text=text)
        raise Refusal("That is blank. Write a few words, or pick another answer.")

    def _end_encounter(self, game: Game) -> None:
        """Those who asked search the field at once."""
        asking = tuple(each.who for each in game.rows(Question, game.scene) if each.ask == FIELD.name)
        held = self.option == FIELD_HELD
        perform(
            game,
            End(
                lost=not held,
                ground=self.ground if held and self.ground in game.book.grounds else None,
                hazards=",".join(self.hazards) if held else None,
                fled=self.fled,
                searchers=asking,
            ),
        )


class ResolveAll(Action, frozen=True, tag="resolve_all"):
    kind, gm_only = "resolve", "resolve everything that waits"
    safe_options = ()

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def apply(self, game: Game) -> None:
        settle(game, lambda question: game.ask(question.ask).has_default)
        if not game.draft.amended:
            raise NothingToDo(
                "Nothing is waiting that can be resolved without a choice of yours. See /status."
            )
