"""The buttons of a turn, and the cards that carry them."""

from typing import Annotated, NamedTuple

import msgspec
from discord import ButtonStyle

from cogs.cards import care, presses
from cogs.cards.card import ROW, Button, Card, Menu, Row, short_name
from cogs.cards.ids import Press
from cogs.cards.questions import waited_for
from cogs.cards.text import capital, escape
from rules.actions.turns import choices
from rules.combat.turns import SHOOT, STRIKE, Squad, squad_up
from rules.combat.visibility import Viewer
from rules.model.game import Game

END, OPEN = "end", "open"
ON_TURN, ALONE, GROUP = "t", "c", "g"
MENU_OPTIONS = 25
_ACROSS_A_PHONE = 4
_LEAVE_TIME_TO_ACT = ("move", "cover", "aim", "rally")


class PanelPress(Press, frozen=True):
    """A button that acts for somebody. Its first fields are those of its `Panel`."""

    key: Annotated[str, msgspec.Meta(pattern=r"^[tcg]\d+$")]
    drawn: int


class TurnPress(PanelPress, frozen=True, tag="act"):
    deed: str


class ActFor(Press, frozen=True, tag="actfor"):
    """A menu whose values are panels' keys."""


class Panel(NamedTuple):
    """Whom a set of buttons acts for."""

    side: Squad
    turn: int = 0
    """The entry that began their turn; 0 if they are acting outside the order."""
    drawn: int = 0
    """On a private card, the last entry at the time, so that it acts only once."""

    @property
    def key(self) -> str:
        if self.turn:
            return f"{ON_TURN}{self.turn}"
        return f"{GROUP if len(self.side.fighters) > 1 else ALONE}{self.side.fighters[0].id}"

    def act(self, deed: str) -> TurnPress:
        return TurnPress(self.key, self.drawn, deed)


def private_panel(game: Game, side: Squad) -> Panel:
    """If it is their turn, what they do with it is their turn."""
    up = squad_up(game)
    is_up = up is not None and [each.id for each in up.fighters] == [each.id for each in side.fighters]
    return Panel(side, game.turn.entry if is_up else 0, game.last_entry)


def panel_rows(game: Game, panel: Panel) -> list[Row]:
    deeds = choices.open_deeds(panel.side)
    buttons = [
        Button(
            capital(deed),
            panel.act(deed),
            ButtonStyle.primary if deed in (SHOOT, STRIKE) else ButtonStyle.secondary,
        )
        for deed in deeds
    ]
    if panel.turn:
        buttons.append(Button("End turn", panel.act(END)))
    viewer = Viewer.public(game)
    shaken = [
        viewer.fighter(each) for each in panel.side.fighters if each.can_rally and viewer.sees(each.who)
    ]
    as_of = max(panel.turn, panel.drawn)
    buttons += care.rally_buttons(shaken, as_of)
    return [row for row in (buttons[:_ACROSS_A_PHONE], buttons[_ACROSS_A_PHONE:][:ROW]) if row]


def turn_rows(game: Game, side: Squad | None) -> list[Row]:
    """For the side that is up. They are the same for everyone who looks."""
    if side:
        return panel_rows(game, Panel(side, game.turn.entry))
    return [[next_turn_button(game.turn.entry)]] if game.turn.round else []


def next_turn_button(as_of: int) -> Button:
    return Button("Next turn", presses.NextTurn(as_of))


def players_of(game: Game, side: Squad) -> tuple[int, ...]:
    """The people who are waited for on its turn."""
    return waited_for(game, side.fighters[0].combatant.player)


def panel_card(game: Game, panel: Panel) -> Card:
    if panel.turn:
        about = f"Round {game.turn.round}: it is their turn."
    elif game.turn.round:
        about = "It is not their turn, so this passes nothing on."
    else:
        about = "What do they do?"
    if down := choices.leader(panel.side).down:
        about = f"They are {down}, and cannot act."
    return Card(escape(panel.side.name), [about], rows=panel_rows(game, panel))


def sides_card(sides: list[Squad]) -> Card:
    panels = [Panel(side) for side in sides[: ROW + MENU_OPTIONS]]
    names = {
        panel.key: short_name(panel.side.name) + (" (hidden)" if panel.side.fighters[0].who.hidden else "")
        for panel in panels
    }
    rows: list[Row] = [[Button(names[panel.key], panel.act(OPEN)) for panel in panels[:ROW]]]
    if more := {panel.key: names[panel.key] for panel in panels[ROW:]}:
        rows.append([Menu("Someone else", ActFor(), more, ())])
    lines = ["The `character` option of a command acts for the rest."] if len(sides) > len(panels) else []
    return Card("Act for whom?", lines, rows=rows)
