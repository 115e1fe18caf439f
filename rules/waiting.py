"""Shots that wait on an answer."""

from collections.abc import Collection

from rules import landing
from rules.combat.visibility import GM, Viewer, headline
from rules.model.game import Game
from rules.model.log import Entry, Line, Secrecy
from rules.rows import Ask, Question
from rules.shot import Shot

_AFTER_LANDING = (Ask.SHOCK, Ask.SETBACK)
ABOUT_SHOTS = (Ask.DEFENCE, Ask.COMPLICATION, Ask.CALLED, Ask.DAMAGE, *_AFTER_LANDING)


ANSWERED_TOGETHER = (Ask.DEFENCE, Ask.SHOCK)
RESOLVABLE = (Ask.DEFENCE, Ask.COMPLICATION, *_AFTER_LANDING)
"""Those that have a default answer. The rest need a roll or a number from the table."""


def entries_waiting(game: Game) -> set[int]:
    return {each.entry for each in game.rows(Question, game.scene) if each.ask in ABOUT_SHOTS}


def is_bulky(entries: Collection[Entry]) -> bool:
    """Whether working through these, or storing them again, would hold other campaigns up."""
    return len(entries) > 20 or any(len(each.changes) + len(each.shots) > 50 for each in entries)


def answer_shot(game: Game, question: Question, answer: str) -> Shot:
    shot = game.recall(question.entry).shots[question.shot]
    shot = shot.but(answers={**shot.answers, question.ask: answer})
    game.drop(question)
    if question.ask in _AFTER_LANDING:
        shot = landing.follow_up(game, shot, answer)
    else:
        shot = landing.land(game, landing.take_back(game, shot))
    game.amend(shot)
    return shot


def settle(game: Game, *, asks: Collection[Ask] = ABOUT_SHOTS, about: Collection[int] | None = None) -> None:
    """Give waiting shots the default answer, oldest first: all of them, or those about some people."""

    def due(question: Question) -> bool:
        if question.ask not in asks:
            return False
        shot = game.recall(question.entry).shots[question.shot]
        return about is None or any(who.id in about for who in (shot.shooter, shot.target, shot.victim))

    # An answer can raise another question, as a defence does shock.
    while questions := [each for each in game.rows(Question, game.scene) if due(each)]:
        for question in sorted(questions, key=lambda each: (each.entry, each.shot)):
            answer_shot(game, question, landing.RESOLVE)
    for entry in game.rewritten.values():
        cite(game, entry, "Resolved")


def cite(game: Game, entry: Entry, verb: str) -> None:
    """Add a line about another entry, telling players no more than that entry does."""
    seen = Viewer(Secrecy.PUBLIC).entry(entry)
    shown = seen or GM.entry(entry)
    assert shown is not None
    game.lines.append(Line(f"{verb} #{entry.id}: {headline(shown)}", Secrecy.PUBLIC if seen else Secrecy.GM))
