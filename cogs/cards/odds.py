"""The exact chances of a shot."""

import math

from cogs.cards.card import Card
from cogs.cards.shot import flight
from cogs.cards.text import capital, escape
from rules.combat.odds import Odds
from rules.parsing.text import listed
from rules.ruleset import Prospect
from rules.shot import sum_text

_RANGES = 3


def percent(chance: float) -> str:
    return "under 0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"


def _summary(prospect: Prospect) -> str:
    return f"{percent(prospect.hit)} to hit, {percent(prospect.telling)} {prospect.tells}"


def _results(prospect: Prospect) -> list[str]:
    """Amounts of damage are gathered into a few ranges."""
    results = {name: chance for name, chance in prospect.results.items() if chance}
    if len(results) > _RANGES and all(name.endswith(" damage") for name in results):
        names, step = list(results), math.ceil(len(results) / _RANGES)
        runs = (names[start : start + step] for start in range(0, len(names), step))
        results = {
            f"{run[0].split()[0]}–" * (len(run) > 1) + run[-1]: sum(results[name] for name in run)
            for run in runs
        }
    return [f"{capital(name)}: {percent(chance)}" for name, chance in results.items()]


def _aims(odds: Odds) -> list[str]:
    """Only the aims that would change something, and those that change it alike on one line."""
    alike: dict[str, list[str]] = {}
    for how, prospect in odds.aims.items():
        alike.setdefault(_summary(prospect), []).append(how)
    now = _summary(odds.prospect)
    lines = [
        f"**{capital(listed(hows, 'or'))}**: {summary}" for summary, hows in alike.items() if summary != now
    ]
    return [f"As it is: {now}", *lines] if lines else []


def odds_card(odds: Odds, unit: str) -> Card:
    shot, prospect = odds.shot, odds.prospect
    lines = [flight(shot, unit), f"**{escape(sum_text(shot.attack))}**"]
    if odds.blind:
        lines.append(
            f"*{escape(shot.target.name)}'s numbers are secret, so this is only what your "
            "character could know: "
            "the chances against no defence and no armour.*"
        )
    elif len(odds.defences) > 1:
        lines.append(f"If they answer with **{prospect.defence}**.")
    if prospect.caveat:
        lines.append(f"*{prospect.caveat}*")
    return Card(
        f"{percent(prospect.hit)} to hit",
        lines,
        author=f"{shot.shooter.name} → {shot.target.name}",
        fields=[
            ("What it does", _results(prospect)),
            (
                "By their defence",
                [f"{capital(kind)}: {percent(each.hit)}" for kind, each in odds.defences.items()]
                * (len(odds.defences) > 1),
            ),
            ("If you aim", _aims(odds)),
        ],
        footer="Exact, not sampled. Nothing was spent.",
        figure=odds.chart,
    )
