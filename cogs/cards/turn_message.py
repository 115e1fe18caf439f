"""The turn's own message: who is up, and the buttons of whoever the table is waiting for."""

from collections.abc import Collection

from discord import ButtonStyle

from cogs.cards import presses, questions
from cogs.cards.card import ROW, ROWS, ActionRow, Button, Card, Tone, short_name
from cogs.cards.panel import OPEN, Panel, last_row
from cogs.cards.questions import Waiting
from cogs.cards.text import escape
from cogs.cards.turn import players_of, turn_controls
from rules.combat.automatic import is_away
from rules.combat.turns import Squad, fight_is_decided, squad_up
from rules.combat.visibility import Viewer
from rules.model.game import Game
from rules.model.questions import Question

_LISTED = 8
_DECIDED = "decided"
_LETTERS_ACROSS_A_PHONE, _LETTERS_ROUND_A_LABEL = 40, 4


def turn_message(game: Game, pinged: Collection[str]) -> tuple[Card, list[str]]:
    """The card, and what has been pinged for once it is posted: this turn, questions, and the fight's end.

    It pings nobody for what is in `pinged` already.
    """
    as_gm = game.as_gm()
    squad, turn = squad_up(as_gm), f"turn.{game.turn.entry}"
    title = f"Round {game.turn.round}" + (f" · {escape(squad.name)}'s turn" if squad else "")
    card = Card(title, tone=Tone.TURN)
    asking = [each for each in game.rows(Question, game.scene) if questions.is_on_turn_message(game, each)]
    if waits := questions.waiting(game, Viewer.public(game), asking) if asking else []:
        _ask(card, game, squad, waits)
        new = questions.pings(game, [each for each in waits if each.question.id not in pinged])
        card.unpinged = card.pings.keys() - new.keys()
        return card, [each.id for each in asking] + [each for each in (turn, _DECIDED) if each in pinged]

    card.rows, card.lines = turn_controls(as_gm)
    if squad:
        card.pings = dict.fromkeys(questions.users(game, players_of(game, squad)), "your turn")
    else:
        card.lines = ["Nobody is left who can take a turn."]
    card.unpinged = set(card.pings) if turn in pinged else set()
    if not fight_is_decided(as_gm):
        return card, [turn]
    if squad and all(map(is_away, squad.able or squad.fighters)):
        card.pings = {}
    _offer_the_end(card, game, ping=_DECIDED not in pinged)
    return card, [turn, _DECIDED]


def _offer_the_end(card: Card, game: Game, *, ping: bool) -> None:
    """The GM may have been away while the foes played themselves."""
    card.lines.append("Only one side is still fighting. A GM can end the fight.")
    end = Button("End the fight", presses.EndFight(game.encounter_of(game.scene)), ButtonStyle.danger)
    card.rows[-1] = last_row(end)
    gms = questions.users(game, questions.waited_for(game, 0))
    if ping:
        card.unpinged = set(card.unpinged).difference(gms)
    else:
        card.unpinged = {*card.unpinged, *(each for each in gms if each not in card.pings)}
    card.pings |= dict.fromkeys(gms, "the fight is decided")


def _ask(card: Card, game: Game, squad: Squad | None, waits: list[Waiting]) -> None:
    card.rows, unserved = questions.answer_rows(game, waits, ROWS - 1, home=False)
    card.lines = ["First:", *(each.line(game) for each in waits[:_LISTED])]
    if unserved:
        card.lines.append(f"*{unserved} more to answer than there is room for: **Status** has your buttons.*")
    card.pings = questions.pings(game, waits)

    if any(each.ask.has_default for each in waits):
        _add_resolve_all(card)
    if len(card.rows) == 1:
        card.rows = _shortest_below(card.rows[0])
    others = []
    must_answer = (each.question.who for each in waits if each.ask.theirs)
    if squad and {each.id for each in squad.fighters}.isdisjoint(must_answer):
        opener = Panel(squad, game.turn.entry).act(OPEN)
        others.append(Button(f"Take the turn · {short_name(squad.name)}", opener, ButtonStyle.success))
    card.rows.append(last_row(*others))


def _add_resolve_all(card: Card) -> None:
    """After the last answers, or else in a row of its own. If it fits nowhere, Status has it."""
    resolve, answers = Button("Resolve all", presses.ResolveAll()), card.rows[-1]
    if len(answers) < ROW and isinstance(answers[0], Button):
        card.rows[-1] = [*answers, resolve]
    elif len(card.rows) < ROWS - 1:
        card.rows.append([resolve])


def _shortest_below(answers: ActionRow) -> list[ActionRow]:
    """Those that a phone would wrap go in a row above, so that Dodge stays one line from the foot.

    A turn has Something else there. A line higher, a double tap would go on to Evade or End turn.
    """
    buttons = [each for each in answers if isinstance(each, Button)]
    room, too_wide = _LETTERS_ACROSS_A_PHONE, []
    for button in sorted(buttons, key=lambda each: len(each.label)):
        room -= len(button.label) + _LETTERS_ROUND_A_LABEL
        if room < 0:
            too_wide.append(button)
    below = [each for each in buttons if each not in too_wide]
    return [too_wide[::-1], below] if too_wide and below else [answers]


def past_turn_message() -> Card:
    """For one that cannot be deleted."""
    return Card("Play has moved on", tone=Tone.VOID)
