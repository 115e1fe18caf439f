"""The turn order."""

from discord import ButtonStyle

from cogs.buttons.ids import button_id
from cogs.card import ROW, Button, Card, short_name
from cogs.text import escape
from rules.actions.turn import current_turn, side_name, turn_order, whose_turn
from rules.draft import Draft
from rules.rows import Person, Rally
from rules.secrets import SeenFighter, Viewer

_AHEAD = 12


def rally_buttons(draft: Draft, campaign: int, fighters: list[SeenFighter], most: int) -> list[Button]:
    shaken = [each.who for each in fighters if each.can_rally][:most]
    return [
        Button(
            "Shake it off" + f" · {short_name(who.name)}" * (len(shaken) > 1 or who.npc),
            button_id(campaign, "rally", who.id, tried.entry if (tried := draft.get(Rally, who.id)) else 0),
        )
        for who in shaken
    ]


def add_turn(card: Card, draft: Draft, campaign: int, viewer: Viewer) -> None:
    order = turn_order(draft)
    at = whose_turn(draft, order)
    start = 0 if at is None or len(order) <= _AHEAD else at
    lines = []
    for n, side in [*enumerate(order)][start:] + [*enumerate(order)][:start]:
        name = escape(side_name(side)) + " *(down)*" * all(each.down for each in side)
        lines.append(f"`{n + 1}` **{name}** ◀ now" if n == at else f"`{n + 1}` {name}")
    card.fields.append(
        ("Order", lines[:_AHEAD] + [f"*… and {len(lines) - _AHEAD} more*"] * (len(lines) > _AHEAD))
    )
    up = [] if at is None else order[at]
    step = Button("Next turn", button_id(campaign, "turn", current_turn(draft).entry), ButtonStyle.primary)
    card.rows.append([step, *rally_buttons(draft, campaign, [viewer.fighter(each) for each in up], ROW - 1)])
    person = draft.get(Person, 0, up[0].combatant.player) if up else None
    if person and person.user and current_turn(draft).entry == draft.entry:
        card.pings[person.user] = f"your turn, as {escape(up[0].name)}"


def turn_card(draft: Draft, campaign: int) -> Card:
    round_ = current_turn(draft).round
    card = Card(
        f"Round {round_}" if round_ else "Turn order", ["The order is advice: it never blocks a command."]
    )
    add_turn(card, draft, campaign, Viewer.public(draft))
    return card
