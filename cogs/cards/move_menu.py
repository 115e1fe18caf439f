"""The private menus behind Move and Aim."""

from discord import ButtonStyle

from cogs.cards import offer_words as words
from cogs.cards.card import ROW, ActionRow, Button, Card, Menu, in_rows, short_name
from cogs.cards.panel import Panel, PanelPress, above_a_last_row
from cogs.cards.text import capital, escape
from rules.actions.offers import single, squads
from rules.actions.offers.attacks import targets_of
from rules.actions.offers.offer import Choice, Offer, Option
from rules.combat import movement, roster
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import steady_aim

_COVERS = {"low": "Low cover", "high": "High cover", "none": "Leave cover"}


class MoveAbout(PanelPress, frozen=True, tag="about"):
    """A menu of whom to move towards or away from."""


def move_card(game: Game, panel: Panel, about: int = 0) -> Card:
    squad, first = panel.squad, squads.leader(panel.squad)
    foes, others = targets_of(first)
    placed = [each for each in (*foes, *others) if each.position and each not in squad.fighters]
    other = roster.named(game, about) if about else next((each for each in foes if each.position), None)
    lines, rows = [_allowance(game, first)], list[ActionRow]()
    shelters: list[Button] = []
    if other:
        lines.insert(0, f"**{escape(words.name_and_distance(first, other))}**")
        offers = [squads.squad_offer(squad, each) for each in single.moves_about(first, other)]
        towards, away, into_cover = offers[:2], offers[2:4], offers[4:]
        for name, pair in (("Towards", towards), ("Away", away)):
            buttons = [_move_button(panel, each, other) for each in pair if each.is_open and each.route]
            # A group in which nobody would get further by running has one button for the two.
            rows.append(buttons[:1] if len({each.label for each in buttons}) == 1 else buttons)
            if not rows[-1] and not pair[0].is_open:
                lines.append(f"{name}: {escape(words.why_closed(pair[0]))}")
        to_a_door = squads.open_among(squad, [Choice(Option.TO_A_DOOR, targets=(other.id,))])
        rows[0] = [*rows[0], *(_move_button(panel, each, other) for each in to_a_door)]
        shelters = [_move_button(panel, each, other) for each in into_cover[:2] if each.is_open]
    elif not placed:
        lines.append("Nobody else has a position.")

    rest = squads.open_among(squad, [*single.covers(first), Choice(Option.GO_TO)])
    labels = (_COVERS.get(each.choice.way, "To a place…") for each in rest)
    rows.append([*shelters, *map(panel.button, labels, rest)][:ROW])
    if names := {str(each.id): words.name_and_distance(first, each) for each in placed if each != other}:
        rows.append([Menu("Towards or away from someone else", MoveAbout(panel.key, panel.drawn), names)])
    return Card(
        "Move", [line for line in lines if line], author=squad.name, rows=above_a_last_row(panel, rows)
    )


def _allowance(game: Game, fighter: Fighter) -> str:
    if not (game.turn.round and fighter.position):
        return ""
    left = movement.allowance(fighter)
    walk, run = words.length(fighter, left.walk), words.length(fighter, left.run)
    if left.run and not left.walk:
        return f"A run of up to {run} is all that is left this turn."
    if left.run > left.walk:
        return f"Up to {walk} leaves time to act. A run of up to {run} takes the turn."
    return f"Up to {walk} this turn."


def _move_button(panel: Panel, offer: Offer, other: Fighter) -> Button:
    assert offer.route is not None
    option, name = offer.choice.option, short_name(other.name)
    if not offer.route.length:
        return panel.button(f"Close with {name}", offer, ButtonStyle.primary)
    how_far = words.gait_and_length(offer)
    if option is Option.SHELTER:
        return panel.button(
            f"Cover at {offer.name} · {words.length(offer.fighter, offer.route.length)}", offer
        )
    if option is Option.TO_A_DOOR:
        return panel.button(
            f"{how_far} {'towards' if offer.route.left else 'to'} the door", offer, ButtonStyle.primary
        )
    if option in (Option.BACK_OFF, Option.RUN_AWAY):
        return panel.button(f"{how_far} away", offer)
    return panel.button(
        f"{how_far} {'closer' if offer.route.left else f'to {name}'}", offer, ButtonStyle.primary
    )


def aim_card(panel: Panel) -> Card:
    first = squads.leader(panel.squad)
    bonus, most = steady_aim(first.game)
    buttons: dict[Option, list[Button]] = {Option.AIM_AT: [], Option.STEADY: [], Option.STOP_AIMING: []}
    for offer in squads.open_among(panel.squad, single.aims(first)):
        option, ap = offer.choice.option, offer.choice.way
        label = f"{ap} AP · +{int(ap) * bonus}" if ap else capital(offer.name) or "Stop aiming"
        buttons[option].append(panel.button(label, offer))
    lines = []
    if buttons[Option.AIM_AT]:
        lines.append("An aim at a part is held for the next attack, and takes the turn.")
    if buttons[Option.STEADY]:
        lines.append(
            f"{first.aim.ap if first.aim else 0} of {most} AP are held. Spending more leaves time to shoot."
        )
    rows = [row for each in buttons.values() for row in in_rows(each[:ROW])]
    return Card("Aim", lines, author=panel.squad.name, rows=above_a_last_row(panel, rows))
