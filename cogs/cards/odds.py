"""The exact chances of a shot."""

from cogs.card import Card
from cogs.cards.shot import flight
from cogs.text import capital, escape
from rules.odds import Odds
from rules.ruleset import Prospect
from rules.shot import sum_text


def percent(chance: float) -> str:
    return "under 0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"


def _summary(prospect: Prospect) -> str:
    return f"{percent(prospect.hit)} to hit" + f", {percent(prospect.telling)} {prospect.tells}"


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
    results = [f"{capital(name)}: {percent(chance)}" for name, chance in prospect.results.items() if chance]
    return Card(
        f"{percent(prospect.hit)} to hit",
        lines,
        author=f"{shot.shooter.name} → {shot.target.name}",
        fields=[
            ("What it does", [" · ".join(results)] if results else []),
            (
                "By their defence",
                [f"{capital(kind)}: {percent(each.hit)}" for kind, each in odds.defences.items()]
                * (len(odds.defences) > 1),
            ),
            ("If you aim", [f"{capital(how)}: {_summary(each)}" for how, each in odds.aims.items()]),
        ],
        footer="Exact, not sampled. Nothing was spent.",
        figure=odds.chart,
    )
