"""A forecast: how far it has got, and what it found."""

import math

from cogs.cards.card import Card, Tone
from cogs.cards.text import escape
from rules.actions.forecast.setup import Assumptions
from rules.actions.forecast.summary import Summary
from rules.combat.wording import called
from rules.model.battlefield import are_foes
from rules.model.combatant import PARTY
from rules.model.game import Game
from rules.parsing import distance
from rules.parsing.text import percent, plural


def _author(assumed: Assumptions) -> str:
    return f"Forecast · {assumed.name or 'this encounter as it stands'}"


def progress_card(assumed: Assumptions, *, fights: int = 0, ahead: int = 0) -> Card:
    if ahead:
        line = f"Waiting for {plural(ahead, 'other forecast')} to finish."
    else:
        line = f"{plural(fights, 'fight')} so far." if fights else "The first fight is beginning."
    return Card("Playing it out…", [line], Tone.WAITING, _author(assumed))


def forecast_card(game: Game, assumed: Assumptions, summary: Summary) -> Card:
    figure, (short, usual, long) = summary.figure, summary.usual_rounds
    party = [each for each in assumed.fighters if each.side_name == PARTY]
    others = [each for each in assumed.fighters if are_foes(party[0], each)]
    lines = [escape(f"{called(party)} against {called(others)}.")]
    lines.append(f"**Lost:** {percent(figure.lost[-1])}")
    if summary.stand_offs:
        lines[-1] += f" · **Stand-off:** {percent(summary.stand_offs)}"
    spread = f", and mostly {short} to {long}" if short < long else ""
    lines.append(f"**Usual length:** {plural(usual, 'round')}{spread}")
    spent = ", ".join(f"{distance.number(number)} × {escape(item)}" for item, number in summary.spent.items())
    lines.append(
        f"**Spent, on average:** {spent}, before any are recovered" if spent else "**Spent:** nothing"
    )

    risks = [f"**{escape(each.name)}** {each.text}" for each in figure.risks]
    risks.append(
        "*Bleeding after the fight is not counted.*"
        if assumed.can_die
        else "*These rules leave dying to you.*"
    )
    return Card(
        f"The party wins {percent(summary.wins)} (likely {_range(*summary.likely)})",
        lines,
        author=_author(assumed),
        fields=[("The characters", risks), ("Assumed", _assumed(game, assumed))],
        footer=f"From {plural(figure.fights, 'fight')}, with tactics playing both sides. "
        "Real players will do better or worse. Nothing was changed.",
        figure=figure,
    )


def _range(least: float, most: float) -> str:
    """Rounded outwards, so that it never claims more than was found."""
    return f"{math.floor(100 * least)} to {math.ceil(100 * most)}%"


def _assumed(game: Game, assumed: Assumptions) -> list[str]:
    lines = []
    if assumed.revealed:
        lines.append(f"In sight from the start, with no surprise: {called(assumed.revealed)}.")
    if assumed.placed:
        gap = f"{distance.number(assumed.distance)} {game.book.unit} from their foes"
        where = gap if assumed.distance else "with their side"
        lines.append(f"Placed {where}, for want of a position: {called(assumed.placed)}.")
    if assumed.house_dice:
        lines.append("The bot rolled its house dice, not those of your own book.")
    return [escape(each) for each in lines]
