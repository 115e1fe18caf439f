"""Attacks that wait on an answer."""

from collections.abc import Callable

from rules.combat import roster
from rules.combat.citations import Citation, cite
from rules.combat.resolution import resolve
from rules.engine.events import Wording
from rules.model.attack import Attack
from rules.model.combatant import Deed
from rules.model.game import Game
from rules.model.questions import DEFENCE, RESOLVE, Question, Reply


class Applied(Deed, frozen=True, tag="applied"):
    """What came of a question that nobody had answered."""

    ask: str
    state: str

    def predicate(self, words: Wording) -> str:
        return f"takes the {self.ask} that was waiting, and is {self.state}"


def entries_waiting(game: Game) -> set[int]:
    return {each.entry for each in game.rows(Question, game.scene) if each.about_attack}


def attack_asking(game: Game, question: Question) -> Attack:
    return game.attacks_of(question.entry)[question.number]


def answer(game: Game, question: Question, reply: Reply) -> Attack:
    attack = attack_asking(game, question)
    return resolve(game.in_scene(attack.scene), attack.but(replies=(*attack.replies, reply)))


def _state_of(game: Game, who: int) -> str:
    fighter = roster.by_id(game, who)
    return fighter.state if fighter else ""


def _default(game: Game, question: Question) -> str:
    """A standing defence that was chosen since they were asked, or else whatever the rules do unasked."""
    fighter = roster.by_id(game, question.who) if question.ask == DEFENCE.name else None
    return fighter.sheet.defence if fighter and fighter.sheet.defence in question.options else RESOLVE


def settle(game: Game, due: Callable[[Question], bool]) -> None:
    """Give the default answer to each question here that is due, oldest first, and say what came of it."""
    settled: dict[int, None] = {}
    changed: dict[int, str] = {}
    # An answer can raise another question, as a defence does shock.
    while questions := [each for each in game.rows(Question, game.scene) if each.about_attack and due(each)]:
        for question in sorted(questions, key=lambda each: (each.entry, each.number)):
            if game.get(Question, game.scene, question.id):
                was = _state_of(game, question.who)
                attack = answer(game, question, Reply(question.ask, question.who, _default(game, question)))
                settled[question.entry] = None
                if game.ask(question.ask).blocks:
                    changed[question.who] = question.ask
                elif _state_of(game, question.who) != was:
                    changed[question.who] = attack.declared.kind.value
    for entry in settled:
        cite(game, game.recall(entry), Citation.RESOLVED)
    for who, ask in changed.items():
        if (fighter := roster.by_id(game, who)) and fighter.state:
            fighter.tell(Applied(fighter.who, ask, fighter.state))
