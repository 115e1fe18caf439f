"""The reminder that the setting `pace` sends."""

from cogs.cards import questions
from cogs.cards.card import ROWS, Card, Tone
from cogs.cards.turn import players_of
from cogs.cards.waiting import WaitingTurn
from rules.actions.turns.pace import Awaited, can_lapse
from rules.combat.visibility import Viewer
from rules.model.game import Game

_LISTED = 8


def pace_reminder(game: Game, late: Awaited, deadline: int, *, turn_lapses: bool) -> Card:
    """Who is waited for, and what happens at the deadline, which is in seconds since 1970."""
    waits = questions.waiting(game, Viewer.public(game), late.questions)
    card = Card("A reminder", [each.line(game) for each in waits[:_LISTED]], Tone.WAITING)
    card.footer = "/status has your buttons."
    card.pings = questions.pings(game, waits)
    asked_here = [each for each in waits if not questions.is_on_turn_message(game, each.question)]
    card.rows = questions.answer_rows(game, asked_here, ROWS, home=False)[0]

    when = f"<t:{deadline}:R>"
    if any(can_lapse(game, each) for each in late.questions):
        card.lines.append(f"With no answer, play goes on {when}.")
    elif waits:
        card.lines.append("The bot cannot answer that, so it waits.")
    if late.squad:
        players = players_of(game, late.squad)
        card.lines.append(WaitingTurn(game.scene, late.squad, players).line(game))
        card.lines.append(
            f"If it is not taken, the turn passes {when}."
            if turn_lapses
            else "Nobody has played for a whole round, so the fight waits here until someone does."
        )
        card.pings = dict.fromkeys(questions.users(game, players), "your turn") | card.pings
    return card
