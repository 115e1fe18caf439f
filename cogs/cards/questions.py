"""Buttons and pings for whatever waits on a person."""

from collections.abc import Iterable
from typing import NamedTuple

from discord import ButtonStyle

from cogs.cards.card import Button, Menu, Row, in_rows, short_name
from cogs.cards.ids import button_id
from cogs.cards.text import capital, escape
from rules.combat.visibility import Viewer
from rules.model.game import Game
from rules.rows import Ask, Combatant, Person, Question, Scene
from rules.waiting import ANSWERED_TOGETHER

_WANTED = {
    Ask.DEFENCE: "choose a defence for {}",
    Ask.SHOCK: "take the shock for {}",
    Ask.COMPLICATION: "setback or collateral, for the shot by {}",
    Ask.SETBACK: "pick a setback for {}",
    Ask.CALLED: "call the roll for {}",
    Ask.DAMAGE: "enter the damage to {}",
    Ask.FIELD: "was the field held? Either answer ends the encounter",
    Ask.UNDO: "approve an undo",
    Ask.ALLOW: "allow a shot by {}",
}
_QUIET = ("ignore", "passive", "waive", "refuse", "field lost", "no damage", "collateral")


class Survey(NamedTuple):
    """What the GM has picked so far on the card that asks about the field."""

    ground: str = "soft"
    hazards: int = 0
    """One bit for each of the ruleset's hazards."""

    def named(self, game: Game) -> tuple[str, ...]:
        return tuple(name for bit, name in enumerate(game.ruleset.hazards) if self.hazards >> bit & 1)


class Waiting(NamedTuple):
    question: Question
    name: str
    player: int
    """The person whose answer it is; 0 is the GM."""

    @property
    def wanted(self) -> str:
        return _WANTED[self.question.ask].format(escape(self.name))


def waiting(game: Game, viewer: Viewer, questions: Iterable[Question]) -> list[Waiting]:
    """Oldest first. Questions that one click answers together are listed once."""
    found: dict[object, Waiting] = {}
    for question in sorted(questions, key=lambda each: (each.entry, each.shot)):
        name = viewer.question(game, question)
        if name is not None:
            character = game.get(Combatant, 0, question.who) if question.theirs else None
            key = (
                (question.entry, question.ask, question.who)
                if question.ask in ANSWERED_TOGETHER
                else question.id
            )
            found.setdefault(
                question.scene if question.ask is Ask.FIELD else key,
                Waiting(question, name, character.player if character else 0),
            )
    return list(found.values())


def pings(game: Game, waits: list[Waiting]) -> dict[int, str]:
    found: dict[int, str] = {}
    for wait in waits:
        for who in (wait.player,) if wait.player else game.charter.gms[:3]:
            if (person := game.get(Person, 0, who)) and person.user:
                found.setdefault(person.user, wait.wanted)
    return found


def fields_named(game: Game, waits: list[Waiting]) -> list[str]:
    """Which channel's encounter each answer about a field would end, unless it is simply this one."""
    scenes = [wait.question.scene for wait in waits if wait.question.ask is Ask.FIELD]
    found = (game.get(Scene, 0, scene) for scene in scenes if scenes != [game.scene])
    return [f"Field {number}: <#{scene.channel}>" for number, scene in enumerate(found, 1) if scene]


def answer_rows(
    game: Game, campaign: int, waits: list[Waiting], room: int, *, home: bool, survey: Survey | None = None
) -> tuple[list[Row], int]:
    """As many as fit, and how many do not. On its home card an answer turns that card into the result."""
    rows: list[Row] = []
    several_entries = len({wait.question.entry for wait in waits}) > 1
    for served, wait in enumerate(waits):
        question = wait.question
        number = f"#{question.entry} " if several_entries else ""
        name = f"field {served + 1}" if question.ask is Ask.FIELD and home else short_name(wait.name)
        whose = f" · {number}{name}".rstrip() if len(waits) > 1 else ""
        values: tuple[object, ...] = (question.scene, question.id)
        block: list[Row] = []
        picked: tuple[object, ...] = ()
        if question.ask is Ask.FIELD and home and not rows:
            survey = survey or Survey()
            picked = tuple(survey)
            block += _survey_menus(game, campaign, values, survey)
        block += in_rows(
            [
                Button(
                    capital(option) + whose,
                    button_id(campaign, "answer" if home else "afar", *values, option, *picked),
                    ButtonStyle.secondary
                    if option in _QUIET or len(question.options) > 4
                    else ButtonStyle.primary,
                )
                for option in question.options
            ]
        )
        if len(rows) + len(block) > room:
            return rows, len(waits) - served
        rows += block
    return rows, 0


def _survey_menus(game: Game, campaign: int, values: tuple[object, ...], survey: Survey) -> list[Row]:
    grounds = {name: f"Ground: {name}" for name in game.ruleset.grounds}
    hazards = {name: capital(name) for name in game.ruleset.hazards}
    menus = (
        Menu("Ground", button_id(campaign, "ground", *values, *survey), grounds, (survey.ground,)),
        Menu(
            "Hazards: none",
            button_id(campaign, "hazards", *values, *survey),
            hazards,
            survey.named(game),
            several=True,
        ),
    )
    return [[menu] for menu in menus if menu.options]
