"""What waits on whom, in all of a campaign's channels."""

from typing import NamedTuple

from cogs.cards import presses, questions
from cogs.cards.card import ROWS, Button, Card, Tone, short_name
from cogs.cards.questions import Waiting
from cogs.cards.text import escape
from cogs.cards.turn import players_of
from rules.combat.turns import Squad, squads_up
from rules.combat.visibility import Viewer
from rules.engine.errors import NothingToDo
from rules.model.campaign import Person, Scene
from rules.model.game import Game
from rules.model.questions import Question


class WaitingTurn(NamedTuple):
    scene: int
    squad: Squad
    players: tuple[int, ...]

    def line(self, game: Game) -> str:
        player = self.squad.fighters[0].combatant.player
        whose = escape(game.person_name(player)) if player in self.players else "GM"
        return f"**{whose}**: it is {escape(self.squad.name)}'s turn"


def elsewhere(game: Game, viewer: Viewer) -> list[Waiting]:
    return questions.waiting(
        game, viewer, (each for each in game.every(Question) if each.scene != game.scene)
    )


def turns(game: Game) -> list[WaitingTurn]:
    return [WaitingTurn(scene, squad, players_of(game, squad)) for scene, squad in squads_up(game).items()]


def _link(game: Game, scene: int) -> str:
    found = game.get(Scene, 0, scene)
    return f"<#{found.channel}>" if found else "another channel"


def lines(game: Game, waits: list[Waiting], up: list[WaitingTurn]) -> list[str]:
    found = [(each.question.scene, each.line(game)) for each in waits]
    found += [(each.scene, each.line(game)) for each in up]
    return [line if scene == game.scene else f"{line}, in {_link(game, scene)}" for scene, line in found]


def remind_buttons(game: Game, waits: list[Waiting], up: list[WaitingTurn]) -> list[Button]:
    people = [each.player for each in waits]
    people += [each.squad.fighters[0].combatant.player for each in up]
    return [
        Button(f"Remind {short_name(game.person_name(who))}", presses.Remind(who))
        for who in dict.fromkeys(people)
        if who != game.person and questions.users(game, [who])
    ]


def reminder_card(game: Game, who: int) -> Card:
    """Not everyone here may read the other channels, so it only points to those."""
    person = game.get(Person, 0, who)
    waits = [
        each
        for each in questions.waiting(game, Viewer.public(game), game.every(Question))
        if each.player == who
    ]
    up = [each for each in turns(game) if who in each.players]
    if not (person and person.user and (waits or up)):
        raise NothingToDo(f"Nothing waits on {game.person_name(who)} any more.")

    waits_here = [each for each in waits if each.question.scene == game.scene]
    up_here = [each for each in up if each.scene == game.scene]
    scenes = dict.fromkeys([*(each.question.scene for each in waits), *(each.scene for each in up)])
    told = lines(game, waits_here, up_here)
    told += [f"Something waits in {_link(game, scene)}." for scene in scenes if scene != game.scene]
    asked_here = [each for each in waits_here if not questions.is_on_turn_message(game, each.question)]
    rows = questions.answer_rows(game, asked_here, ROWS, home=False)[0]
    pings = {person.user: "the game is waiting for you"}
    return Card("A reminder", told, Tone.WAITING, footer="/status has your buttons.", rows=rows, pings=pings)
