"""The turn order."""

from discord import ButtonStyle

from cogs.cards.card import ROW, Button, Card, short_name
from cogs.cards.ids import button_id
from cogs.cards.text import escape
from rules.actions.turn import current_turn, side_name, turn_order, whose_turn
from rules.combat.visibility import SeenFighter, Viewer
from rules.model.game import Game
from rules.rows import Person, Rally

_AHEAD = 12


def rally_buttons(game: Game, campaign: int, fighters: list[SeenFighter], most: int) -> list[Button]:
    shaken = [each.who for each in fighters if each.can_rally][:most]
    return [
        Button(
            "Shake it off" + f" · {short_name(who.name)}" * (len(shaken) > 1 or who.npc),
            button_id(campaign, "rally", who.id, tried.entry if (tried := game.get(Rally, who.id)) else 0),
        )
        for who in shaken
    ]


def add_turn(card: Card, game: Game, campaign: int, viewer: Viewer) -> None:
    order = turn_order(game)
    at = whose_turn(game, order)
    start = 0 if at is None or len(order) <= _AHEAD else at
    lines = []
    for n, side in [*enumerate(order)][start:] + [*enumerate(order)][:start]:
        name = escape(side_name(side)) + " *(down)*" * all(each.down for each in side)
        lines.append(f"`{n + 1}` **{name}** ◀ now" if n == at else f"`{n + 1}` {name}")
    card.fields.append(
        ("Order", lines[:_AHEAD] + [f"*… and {len(lines) - _AHEAD} more*"] * (len(lines) > _AHEAD))
    )
    up = [] if at is None else order[at]
    step = Button("Next turn", button_id(campaign, "turn", current_turn(game).entry), ButtonStyle.primary)
    card.rows.append([step, *rally_buttons(game, campaign, [viewer.fighter(each) for each in up], ROW - 1)])
    person = game.get(Person, 0, up[0].combatant.player) if up else None
    if person and person.user and current_turn(game).entry == game.entry:
        card.pings[person.user] = f"your turn, as {escape(up[0].name)}"


def turn_card(game: Game, campaign: int) -> Card:
    round_ = current_turn(game).round
    card = Card(
        f"Round {round_}" if round_ else "Turn order", ["The order is advice: it never blocks a command."]
    )
    add_turn(card, game, campaign, Viewer.public(game))
    return card
