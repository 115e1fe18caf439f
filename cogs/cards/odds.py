"""The exact chances of an attack."""

from cogs.cards.attack import means
from cogs.cards.card import Card
from cogs.cards.text import capital, escape
from rules.actions.deeds.odds import Odds
from rules.model.prospect import Prospect
from rules.model.terms import sum_text
from rules.parsing.text import listed


def percent(chance: float) -> str:
    return "under 0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"


def _summary(prospect: Prospect) -> str:
    return prospect.called or f"{percent(prospect.hit)} to hit, {percent(prospect.telling)} {prospect.tells}"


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
    attack, prospect = odds.attack, odds.prospect
    lines = [means(attack, unit), f"**{escape(sum_text(odds.terms))}**"]
    lines += [f"⚠️ {escape(obstacle)}" for obstacle in odds.obstacles]
    if odds.blind and not prospect.called:
        lines.append(
            f"*{escape(attack.target.name)}'s numbers are secret, so this is only what your character could "
            "know: the chances against no defence and no armour.*"
        )
    elif len(odds.defences) > 1 and not prospect.called:
        lines.append(f"If they answer with **{prospect.defence}**.")
    lines += [f"*{escape(caveat)}*" for caveat in prospect.caveats]

    results = [f"{capital(name)}: {percent(chance)}" for name, chance in prospect.results.items() if chance]
    defences = [f"{capital(kind)}: {percent(each.hit)}" for kind, each in odds.defences.items()]
    chances = [] if prospect.called else [("What it does", results), ("By their defence", defences)]
    return Card(
        prospect.called or f"{percent(prospect.hit)} to hit",
        lines,
        author=f"{attack.attacker.name} → {attack.target.name}",
        fields=[*chances, ("If you aim", _aims(odds))],
        footer="Nothing was spent." if prospect.called else "Exact, not sampled. Nothing was spent.",
        figure=odds.chart,
    )
