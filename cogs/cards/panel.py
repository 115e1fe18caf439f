"""Whom a set of buttons acts for, and the button that takes an offer."""

from typing import Annotated, NamedTuple

import msgspec
from discord import ButtonStyle

from cogs.cards import presses
from cogs.cards.card import ActionRow, Button
from cogs.cards.ids import Press
from rules.actions.offers.offer import Choice, Offer, Option
from rules.combat.turns import Squad, squad_up
from rules.model.fighter import Fighter
from rules.model.game import Game

ON_TURN, ALONE, GROUP = "t", "c", "g"

# The private menus. ATTACK is whichever of SHOOT and STRIKE is likelier to be wanted.
OPEN, SHOOT, STRIKE, ATTACK, AIM, MOVE = MENUS = "open", "shoot", "strike", "attack", "aim", "move"

# Leaving it to tactics: this turn, or every turn until the player is back.
BY_TACTICS, HAND_OVER = "tactics", "handover"


class PanelPress(Press, frozen=True):
    """A button that acts for somebody. Its first fields are those of its `Panel`."""

    key: Annotated[str, msgspec.Meta(pattern=r"^[tcg]\d+$")]
    drawn: int


class TurnPress(PanelPress, frozen=True, tag="act"):
    deed: str
    """A menu to open, or an option that needs nothing more said."""


class OfferPress(PanelPress, frozen=True, tag="do"):
    option: Option
    way: str
    at: str
    target: int
    fallen: int = 0
    """1 if the target was shown as out of the fight."""

    @property
    def choice(self) -> Choice:
        return Choice(self.option, self.way, self.at, (self.target,) if self.target else ())


class OtherDeeds(PanelPress, frozen=True, tag="else"):
    """A menu whose values are the deeds of `TurnPress`."""


class Panel(NamedTuple):
    squad: Squad
    turn: int = 0
    """The entry that began their turn; 0 if they are acting outside the order."""
    drawn: int = 0
    """On a private card, the last entry at the time, so that it acts only once."""

    @property
    def key(self) -> str:
        if self.turn:
            return f"{ON_TURN}{self.turn}"
        return f"{GROUP if len(self.squad.fighters) > 1 else ALONE}{self.squad.fighters[0].id}"

    def act(self, deed: str) -> TurnPress:
        return TurnPress(self.key, self.drawn, deed)

    def button(self, label: str, offer: Offer, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        option, way, at, targets = offer.choice
        fallen = int(bool(targets and offer.target and offer.target.out))
        press = OfferPress(self.key, self.drawn, option, way, at, targets[0] if targets else 0, fallen)
        return Button(label, press, style)


def private_panel(game: Game, squad: Squad) -> Panel:
    """If it is their turn, what they do with it is their turn."""
    up = squad_up(game)
    is_up = up is not None and [each.id for each in up.able] == [each.id for each in squad.able]
    if is_up and up and up.slot == squad.slot:
        return Panel(up, game.turn.entry, game.last_entry)
    return Panel(squad, 0, game.last_entry)


def has_secret_gear(fighter: Fighter) -> bool:
    """Whether public buttons must tell nothing of what they carry or have loaded."""
    game = fighter.game
    return fighter.who.npc and (bool(game.catalogue.secrets) or not game.settings.open_npcs)


def last_row(*buttons: Button) -> ActionRow:
    """The last row of a turn's message, which is where Flee and Surrender go.

    A channel grows from its foot, so the second tap of a double tap lands on the same row, counted from the
    foot, of the next turn's message. No answer, deed or End turn is therefore ever in a last row.
    """
    return [Button("Status", presses.StatusPage(0)), *buttons]


def above_a_last_row(panel: Panel, rows: list[ActionRow]) -> list[ActionRow]:
    """For a private menu of deeds. A drop-down list will do for its last row, since one tap only opens it."""
    rows = [row for row in rows if row]
    is_in_a_round = panel.squad.fighters[0].game.turn.round > 0
    return [*rows, last_row()] if is_in_a_round and rows and isinstance(rows[-1][0], Button) else rows
