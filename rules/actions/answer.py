"""Answering whatever waits on a person."""

from collections.abc import Iterable

from rules import limits, roster
from rules.action import Action
from rules.actions.end import End
from rules.actions.recover import gather
from rules.actions.shoot import Shoot
from rules.actions.undo import UndoEntry
from rules.draft import Draft
from rules.landing import ENTER_DAMAGE, OWN_WORDS
from rules.reading.text import read_note
from rules.refusal import Refusal
from rules.rows import Ask, Question
from rules.settings import read_whole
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

    def waiting(self, draft: Draft) -> Question:
        """The question, if it still waits and this user may answer it."""
        question = draft.get(Question, self.scene, self.question)
        if question is None or self.option not in question.options or (question.secret and not draft.gm):
            raise Refusal("That has been settled already. /status shows what is still waiting.")
        draft.scene = self.scene
        fighter = roster.by_id(draft, question.who)
        if not question.theirs or fighter is None or fighter.who.npc:
            draft.need_gm("answer that")
        elif not (fighter.mine or draft.gm):
            raise Refusal(f"That is for {fighter.name} to answer: only their player or a GM can press it.")
        return question

    def reads(self, draft: Draft) -> Iterable[int]:
        question = self.waiting(draft)
        if question.ask is Ask.FIELD:
            return entries_waiting(draft)
        if question.ask is Ask.UNDO and self.option == question.options[0]:
            return (question.entry, *UndoEntry.model_validate(question.request).reads(draft))
        return (question.entry,)

    def heavy(self, draft: Draft) -> bool:
        return self.waiting(draft).ask is Ask.FIELD or is_bulky(draft.past.values())

    def apply(self, draft: Draft) -> None:
        question = self.waiting(draft)
        draft.refers = question.entry
        if question.ask in ABOUT_SHOTS:
            self._of_shots(draft, question)
        elif question.ask is Ask.FIELD:
            self._of_field(draft)
        else:
            draft.drop(question)
            if self.option != question.options[0]:
                draft.say(f"The GM says no to #{question.entry}.")
            else:
                draft.instead(REQUESTS[question.ask].model_validate(question.request))

    def _of_shots(self, draft: Draft, question: Question) -> None:
        answer = self.option
        if answer == ENTER_DAMAGE:
            answer += f" {limits.within('Damage', read_whole(self.text), 0, limits.NUMBER)}"
        elif answer == OWN_WORDS:
            answer += f" {read_note(self.text)}"
        # The table's own dice are dice too: a miss that was called is not the player's to take back.
        draft.rolled |= question.ask is Ask.CALLED
        # One click answers for every shaft of the same entry that is coming at the same person.
        same = (question.entry, question.ask, question.who)
        together = question.ask in ANSWERED_TOGETHER
        others = [
            each for each in draft.rows(Question, draft.scene) if (each.entry, each.ask, each.who) == same
        ]
        for each in sorted(others, key=lambda each: each.shot) if together else [question]:
            shot = answer_shot(draft, each, answer if self.option in each.options else "best")
            made = shot.defence
            if each == question and each.ask is Ask.DEFENCE and made and made.kind != answer and not made.why:
                raise Refusal(
                    f"{answer.capitalize()} is no longer open to {shot.victim.name}. Choose another defence."
                )
        fighter = roster.known(draft, question.who)
        draft.subject = fighter.who
        shot = draft.recall(question.entry).shots[question.shot]
        draft.say(
            f"#{question.entry}, {question.ask} for {fighter.name}: {self.option}.", fighter.who, shot.victim
        )

    def _of_field(self, draft: Draft) -> None:
        asking = [each.who for each in draft.rows(Question, draft.scene) if each.ask is Ask.FIELD]
        field = "held" if self.option == "field held" else "lost"
        end = End.model_validate({"field": field, "ground": self.ground, "hazards": ",".join(self.hazards)})
        # Those who asked search at once, so only the rest are reminded to.
        draft.action = end
        end.close(draft)
        for who in dict.fromkeys(asking):
            if fighter := roster.by_id(draft, who):
                gather(fighter)
        end.remind(draft)


class ResolveAll(Action):
    kind, title, gm_only = "resolve", "Resolved", "resolve everything that waits"

    def reads(self, draft: Draft) -> Iterable[int]:
        return entries_waiting(draft)

    def heavy(self, draft: Draft) -> bool:
        return is_bulky(draft.past.values())

    def apply(self, draft: Draft) -> None:
        settle(draft, asks=RESOLVABLE)
        if not draft.amended:
            raise Refusal("Nothing is waiting that can be resolved without a choice of yours. See /status.")
