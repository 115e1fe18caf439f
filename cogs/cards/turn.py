"""The turn order."""

from discord import ButtonStyle

from cogs.cards import care
from cogs.cards.card import ROW, Button, Card
from cogs.cards.ids import button_id
from cogs.cards.text import escape
from rules.combat.turns import turn_order, whose_turn
from rules.combat.visibility import Viewer
from rules.model.campaign import Person
from rules.model.game import Game

_AHEAD = 12


def add_turn(card: Card, game: Game, campaign: int, viewer: Viewer) -> None:
    order, turn = turn_order(game), game.turn
    at = whose_turn(game, order)
    start = 0 if at is None or len(order) <= _AHEAD else at
    lines = []
    for n, side in [*enumerate(order)][start:] + [*enumerate(order)][:start]:
        name = escape(side.name) if side.standing else f"{escape(side.name)} *(down)*"
        lines.append(f"`{n + 1}` **{name}** ◀ now" if n == at else f"`{n + 1}` {name}")
    if len(lines) > _AHEAD:
        lines[_AHEAD:] = [f"*… and {len(lines) - _AHEAD} more*"]
    card.fields.append(("Order", lines))

    up = [] if at is None else order[at].fighters
    step = Button("Next turn", button_id(campaign, "turn", turn.entry), ButtonStyle.primary)
    rallies = care.rally_buttons(campaign, [viewer.fighter(each) for each in up], game.last_entry)
    card.rows.append([step, *rallies[: ROW - 1]])
    person = game.get(Person, 0, up[0].combatant.player) if up else None
    if person and person.user and turn.entry == game.entry:
        card.pings[person.user] = f"your turn, as {escape(up[0].name)}"


def turn_card(game: Game, campaign: int) -> Card:
    round_ = game.turn.round
    card = Card(
        f"Round {round_}" if round_ else "Turn order", ["The order is advice: it never blocks a command."]
    )
    add_turn(card, game, campaign, Viewer.public(game))
    return card
