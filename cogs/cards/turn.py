"""The buttons of a turn, and the private cards that carry them."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from cogs.cards import care, presses
from cogs.cards.card import MENU_OPTIONS, ROW, ActionRow, Button, Card, Menu, short_name
from cogs.cards.ids import Press
from cogs.cards.morale import morale_lines
from cogs.cards.offer_words import remedy_label, why_closed
from cogs.cards.panel import (
    AIM,
    ATTACK,
    BY_TACTICS,
    HAND_OVER,
    MOVE,
    OPEN,
    SHOOT,
    STRIKE,
    OtherDeeds,
    Panel,
    above_a_last_row,
    has_secret_gear,
    last_row,
)
from cogs.cards.questions import waited_for
from cogs.cards.text import capital, escape
from rules.actions.offers import single, squads
from rules.actions.offers.attacks import targets_of
from rules.actions.offers.offer import Choice, Offer, Option
from rules.actions.tactics.turn import obstacle_to_tactics
from rules.actions.turns.take_turn import may_play
from rules.combat import roster
from rules.combat.automatic import automatic_squad_up, could_play_itself, is_automatic, is_away, run_so_far
from rules.combat.membership import is_in_it
from rules.combat.turns import Squad, anyone_can_act, fight_is_decided, has_acted, hidden_squads_due, squad_up
from rules.combat.visibility import Viewer
from rules.model.combatant import BUTT, PRONE
from rules.model.game import Game
from rules.model.parts import can_rally
from rules.parsing.text import listed

_ACROSS_A_PHONE = 4
_MOST_BUTTONS = 11
_WAYS_OUT = {Option.FLEE: "Flee", Option.SURRENDER: "Surrender"}


class ActFor(Press, frozen=True, tag="actfor"):
    """A menu whose values are panels' keys."""


class BackAtTheTable(Press, frozen=True, tag="back"):
    """Takes a character back from tactics."""


class PlayOnPress(Press, frozen=True, tag="playon"):
    turn: int


class Controls(NamedTuple):
    rows: list[ActionRow]
    closed: list[str]
    """Why what is usually there is not, such as "Shoot: unloaded"."""


def controls(panel: Panel, *, secret: bool = False, also: Sequence[Button] = ()) -> Controls:
    """With `secret`, they tell nothing of what the squad carries or has loaded. `also` follow End turn."""
    squad, closed, buttons, others = panel.squad, list[str](), list[Button](), dict[str, str]()
    giving_up: list[Button] = []

    def show(label: str, deed: str, offer: Offer | None, style: ButtonStyle = ButtonStyle.secondary) -> None:
        if offer and offer.is_open:
            buttons.append(Button(label, panel.act(deed), style))
        elif offer and offer.deeds and offer.obstacle and offer.obstacle.cause:
            closed.append(f"{label}: {escape(why_closed(offer))}")

    if squad.able:
        first = squads.leader(squad)
        foes = targets_of(first).foes
        if secret:
            is_prone = any(each.has(PRONE) for each in squad.able)
            remedies = squads.open_among(squad, [Choice(Option.STAND)] if is_prone else [])
        else:
            remedies = squads.remedies(squad)[:3]
        is_for_tactics = not first.combatant.player or is_automatic(squad)
        obstacle = obstacle_to_tactics(squad, on_turn=bool(panel.turn))
        label = "Send them in" if squad.hidden else "Let them act"
        if is_for_tactics and not obstacle:
            buttons.append(Button(label, panel.act(BY_TACTICS), ButtonStyle.success))
        elif is_for_tactics and obstacle and obstacle.cause:
            closed.append(f"{label}: {obstacle.cause}")
        if secret and foes:
            buttons.append(Button("Attack", panel.act(ATTACK), ButtonStyle.primary))
        elif foes:
            show("Shoot", SHOOT, squads.any_attack(squad, Option.SHOOT, foes), ButtonStyle.primary)
            show("Strike", STRIKE, squads.any_attack(squad, Option.STRIKE, foes), ButtonStyle.primary)
        buttons += [panel.button(remedy_label(each), each, ButtonStyle.success) for each in remedies]
        show("Move", MOVE, squads.squad_offer(squad, Choice(Option.GO_TO)))
        buttons += [panel.button(f"{capital(each.name)} the door", each) for each in squads.doors(squad)]
        if not secret:
            show("Aim", AIM, single.best_of(squads.squad_offer(squad, each) for each in single.aims(first)))
        show("Evade", Option.EVADE, squads.squad_offer(squad, Choice(Option.EVADE)))
        if panel.turn and not (foes and foes[0].id == BUTT) and not fight_is_decided(first.game):
            giving_up = [
                Button(label, panel.act(option))
                for option, label in _WAYS_OUT.items()
                if squads.squad_offer(squad, Choice(option)).is_open
            ]
            if squads.squad_offer(squad, Choice(Option.DELAY)).is_open:
                others[Option.DELAY] = "Delay to the end of the round"
        if first.game.turn.round and not is_for_tactics and is_in_it(first):
            others |= {BY_TACTICS: "Let tactics play this turn"} if panel.turn and not obstacle else {}
            others[HAND_OVER] = "Let tactics play until I am back"
        if secret:
            others[OPEN] = "Aim, ready or repair"
    buttons += _rally_buttons(panel)
    if panel.turn and anyone_can_act(squad.fighters[0].game):
        buttons = [*buttons[: _MOST_BUTTONS - 1], Button("End turn", panel.act(Option.END_TURN))]
    rows = _in_three_rows(buttons[:_MOST_BUTTONS], also)
    menu: list[ActionRow] = (
        [[Menu("Something else", OtherDeeds(panel.key, panel.drawn), others)]] if others else []
    )
    if panel.turn and not panel.drawn:
        return Controls([*rows, *menu, last_row(*giving_up)], closed)
    # The button that opens a private card is in a last row, so this one's cannot hold Flee.
    return Controls(above_a_last_row(panel, [*rows, giving_up, *menu]), closed)


def _in_three_rows(buttons: list[Button], also: Sequence[Button]) -> list[ActionRow]:
    first, second = buttons[:_ACROSS_A_PHONE], buttons[_ACROSS_A_PHONE : 2 * _ACROSS_A_PHONE]
    return [row for row in (first, second, [*buttons[2 * _ACROSS_A_PHONE :], *also]) if row]


def _rally_buttons(panel: Panel) -> list[Button]:
    shaken = [each for each in panel.squad.fighters if can_rally(each) and not each.who.hidden]
    if not shaken:
        return []
    viewer = Viewer.public(shaken[0].game)
    return care.rally_buttons([viewer.fighter(each) for each in shaken], max(panel.turn, panel.drawn))


def turn_controls(game: Game) -> Controls:
    """For whoever is up. They are the same for everyone who looks."""
    squad = squad_up(game if game.gm else game.as_gm())
    if squad is None:
        buttons = [next_turn_button(game.turn.entry)] if anyone_can_act(game) else []
        return Controls([buttons, last_row()] if game.turn.round else [], [])
    first = squads.leader(squad)
    lines, buttons = _about_tactics(game)
    found = controls(Panel(squad, game.turn.entry), secret=has_secret_gear(first), also=buttons)
    if why := first.out:
        found.closed.append(f"{escape(squad.name)} is {why}.")
    elif all(map(has_acted, squad.able)):
        found.closed.append(f"{escape(squad.name)} has acted this round.")
    return Controls(found.rows, found.closed + lines)


def _about_tactics(game: Game) -> tuple[list[str], list[Button]]:
    """Who is left to their tactics, and why a turn that would play itself has not."""
    lines, buttons = [], []
    if could_play_itself(game):
        lines.append("Tactics have stopped, to let the table catch up. Anyone can press **Play on**.")
        buttons.append(Button("Play on", PlayOnPress(game.turn.entry), ButtonStyle.primary))
    elif automatic_squad_up(game) and run_so_far(game).paused:
        lines.append("This turn waits for a person, and does not play itself.")
    if away := [each.name for each in roster.present(game) if is_away(each)]:
        lines.append(f"Tactics are playing {escape(listed(away, most=ROW))}.")
        whom = short_name(away[0]) if len(away) == 1 else "my character"
        buttons.append(Button(f"Take back {whom}", BackAtTheTable()))
    return lines, buttons


def rows_if_they_may_play(game: Game) -> list[ActionRow]:
    """The turn's buttons, for a private card. There are none if the turn is not this user's to play."""
    squad = squad_up(game)
    return turn_controls(game).rows if squad and may_play(game, squad) else []


def next_turn_button(as_of: int) -> Button:
    return Button("Next turn", presses.NextTurn(as_of))


def players_of(game: Game, squad: Squad) -> tuple[int, ...]:
    """The people who are waited for on its turn."""
    return waited_for(game, squad.fighters[0].combatant.player)


def panel_card(game: Game, panel: Panel) -> Card:
    if why := squads.leader(panel.squad).out:
        about = f"They cannot act: {why}."
    elif panel.turn:
        about = f"Round {game.turn.round}: it is their turn."
    elif game.turn.round:
        about = "It is not their turn, so this passes nothing on."
    else:
        about = "What do they do?"
    rows, closed = controls(panel)
    return Card(escape(panel.squad.name), [about, *morale_lines(game, panel.squad.able), *closed], rows=rows)


def squads_card(game: Game, playable: list[Squad]) -> Card:
    due = hidden_squads_due(game) if game.gm else []
    panels = [Panel(squad) for squad in (*due, *(each for each in playable if each not in due))]
    names = {
        panel.key: short_name(panel.squad.name) + (" (hidden)" if panel.squad.hidden else "")
        for panel in panels[: ROW + MENU_OPTIONS]
    }
    rows: list[ActionRow] = [[Button(names[panel.key], panel.act(OPEN)) for panel in panels[:ROW]]]
    if more := dict(list(names.items())[ROW:]):
        rows.append([Menu("Someone else", ActFor(), more)])
    lines = [f"The place of **{escape(each.name)}** in the order has come." for each in due[:ROW]]
    if len(panels) > len(names):
        lines.append("The `character` option of a command acts for the rest.")
    return Card("Act for whom?", lines, rows=rows)


def leave_out_rows(game: Game) -> list[ActionRow]:
    """For the card that begins a fight, during its first round."""
    encounter = game.encounter_of(game.scene)
    characters = [who for who in game.battlefield.members if not who.npc]
    if game.turn.round != 1 or len(characters) < 2:
        return []
    if len(characters) > ROW:
        names = {str(who.id): short_name(who.name) for who in characters}
        return [[Menu("Leave some out", presses.LeaveOut(encounter), names, several=True)]]
    return [
        [
            Button(f"Leave out {short_name(who.name)}", presses.LeaveOut(encounter, who.id))
            for who in characters
        ]
    ]
