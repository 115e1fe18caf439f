"""Buttons and pings for whatever waits on a person."""

from collections.abc import Iterable
from typing import NamedTuple

from discord import ButtonStyle

from cogs.cards import presses
from cogs.cards.card import ROW, ActionRow, Button, Menu, short_name
from cogs.cards.text import capital, escape
from rules.actions.action import Action
from rules.actions.turns.take_turn import action_asked_for
from rules.combat import roster
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.model.campaign import Person, Scene
from rules.model.game import Game
from rules.model.questions import ALLOW, ALLOW_IT, FIELD, Ask, Question
from rules.model.ruleset import ruleset_of

_A_CHECK = 5
"""In units of effort."""


class Survey(NamedTuple):
    """What the GM has picked so far on the card that asks about the field."""

    ground: str = "soft"
    hazards: int = 0
    """One bit for each of the ruleset's hazards."""

    def named(self, game: Game) -> tuple[str, ...]:
        return tuple(name for bit, name in enumerate(game.book.hazards) if self.hazards >> bit & 1)


class Waiting(NamedTuple):
    question: Question
    ask: Ask
    name: str
    player: int
    """The person whose answer it is; 0 is the GM."""

    @property
    def wanted(self) -> str:
        return self.ask.wanted.format(escape(self.name))

    def line(self, game: Game) -> str:
        whose = escape(game.person_name(self.player)) if users(game, [self.player]) else "GM"
        return f"`#{self.question.entry}` **{whose}**: {self.wanted}"


def waiting(game: Game, viewer: Viewer, questions: Iterable[Question]) -> list[Waiting]:
    """Oldest first. Questions that one click answers together are listed once."""
    found: dict[object, Waiting] = {}
    for question in sorted(questions, key=lambda each: (each.entry, each.number)):
        name, ask = viewer.question(game, question), game.ask(question.ask)
        if name is None:
            continue
        key: object = question.id
        if ask is FIELD:
            key = question.scene
        elif ask.together:
            key = question.entry, ask.name, question.who
        character = game.combatant(question.who, question.scene) if ask.theirs else None
        found.setdefault(key, Waiting(question, ask, name, character.player if character else 0))
    return list(found.values())


def waited_for(game: Game, player: int) -> tuple[int, ...]:
    """That player, or the first few GMs for 0 and for someone who has been erased."""
    return (player,) if users(game, [player]) else game.charter.gms[:3]


def users(game: Game, people: Iterable[int]) -> list[int]:
    """Their Discord ids."""
    return [person.user for who in people if (person := game.get(Person, 0, who)) and person.user]


def pings(game: Game, waits: list[Waiting]) -> dict[int, str]:
    found: dict[int, str] = {}
    for wait in waits:
        for user in users(game, waited_for(game, wait.player)):
            found.setdefault(user, wait.wanted)
    return found


def is_on_turn_message(game: Game, question: Question) -> bool:
    """While an order runs, what the whole table waits for is asked there, and not on the attack's card."""
    return question.about_attack and not question.secret and game.in_scene(question.scene).turn.round > 0


def fields_named(game: Game, waits: list[Waiting]) -> list[str]:
    """Which channel's encounter each answer about a field would end, unless it is simply this one."""
    scenes = [wait.question.scene for wait in waits if wait.ask is FIELD]
    found = (game.get(Scene, 0, scene) for scene in scenes if scenes != [game.scene])
    return [f"Field {number}: <#{scene.channel}>" for number, scene in enumerate(found, 1) if scene]


def answer_rows(
    game: Game,
    waits: list[Waiting],
    room: int,
    *,
    home: bool,
    survey: Survey | None = None,
    numbered: bool = False,
) -> tuple[list[ActionRow], int]:
    """As many as fit, and how many do not. On its home card an answer turns that card into the result.

    With `numbered`, the card numbers its attacks, and a question about just one of them says which.
    """
    rows: list[ActionRow] = []
    several_entries = len({wait.question.entry for wait in waits}) > 1
    for served, wait in enumerate(waits):
        question, whose = wait.question, []
        if several_entries:
            whose.append(f"#{question.entry}")
        has_a_twin = (
            sum(each.question.entry == question.entry and each.name == wait.name for each in waits) > 1
        )
        if wait.ask is FIELD and home and len(waits) > 1:
            whose.append(f"field {served + 1}")
        elif question.about_attack and (has_a_twin or (numbered and not wait.ask.together)):
            whose.append(f"attack {question.number + 1}")
        elif len(waits) > 1:
            whose.append(short_name(wait.name))

        picked = (survey or Survey()) if wait.ask is FIELD and home and not rows else None
        block = _survey_menus(game, question, picked) if picked else []
        block.append(_answers(game, wait, " ".join(whose).strip(), picked, home=home))
        if len(rows) + len(block) > room:
            return rows, len(waits) - served
        rows += block
    return rows, 0


def is_allowed(game: Game, action: Action) -> bool:
    """To a GM; or is refused with a button that leads on."""
    game.effort.spend(_A_CHECK)
    try:
        action.check(game.as_gm())
    except Refusal as refusal:
        return bool(refusal.steps)
    return True


def open_options(game: Game, question: Question) -> list[str]:
    if question.ask == ALLOW.name:
        is_possible = is_allowed(game.in_scene(question.scene), action_asked_for(question.request))
        return [each for each in question.options if is_possible or each != ALLOW_IT]
    fighter = roster.by_id(game.in_scene(question.scene), question.who)
    can_answer_with = ruleset_of(game).can_answer_with
    return [each for each in question.options if not fighter or can_answer_with(fighter, question, each)]


def for_the_user(game: Game, waits: list[Waiting]) -> list[Waiting]:
    """For a private card. Only a GM's has the answer that waives a question."""

    def without_waiver(wait: Waiting) -> Waiting:
        options = tuple(each for each in wait.question.options if each != wait.ask.waiver)
        return wait._replace(question=wait.question.but(options=options))

    return waits if game.gm else [without_waiver(each) for each in waits]


def _label(game: Game, question: Question, option: str) -> str:
    """Counterstrike: punch. Everyone sees the buttons, so an NPC's say nothing of their gear."""
    fighter = roster.by_id(game.in_scene(question.scene), question.who)
    means = fighter and not fighter.who.npc and ruleset_of(game).means_of_answer(fighter, question, option)
    return f"{capital(option)}: {short_name(means)}" if means else capital(option)


def _answers(game: Game, wait: Waiting, whose: str, survey: Survey | None, *, home: bool) -> ActionRow:
    """Buttons if they fit one row, and otherwise a menu."""
    question, kind = wait.question, presses.Answer if home else presses.AnswerFromAfar
    suffix = f" · {whose}" if whose else ""
    if len(question.options) > ROW:
        options = {option: capital(option) for option in question.options}
        prompt = capital(wait.ask.wanted.format(short_name(wait.name))) + suffix
        press = presses.AnswerMenu("answer" if home else "afar", question.scene, question.id)
        return [Menu(prompt, press, options)]
    return [
        Button(
            _label(game, question, option) + suffix,
            kind(question.scene, question.id, option, *(survey or ())),
            ButtonStyle.secondary if option in wait.ask.quiet else ButtonStyle.primary,
        )
        for option in open_options(game, question)
    ]


def _survey_menus(game: Game, question: Question, survey: Survey) -> list[ActionRow]:
    values = (question.scene, question.id, *survey)
    grounds = {name: f"Ground: {name}" for name in game.book.grounds}
    hazards = {name: capital(name) for name in game.book.hazards}
    menus = (
        Menu("Ground", presses.GroundMenu(*values), grounds, (survey.ground,)),
        Menu("Hazards: none", presses.HazardsMenu(*values), hazards, survey.named(game), several=True),
    )
    return [[menu] for menu in menus if menu.options]
