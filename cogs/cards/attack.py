"""One attack, in words."""

from collections.abc import Iterable

from cogs.cards.card import Card, Tone
from cogs.cards.lines import event_lines
from cogs.cards.text import capital, escape
from rules.combat import wording
from rules.combat.events import AmmunitionLeft
from rules.combat.visibility import SeenAttack
from rules.model.attack import AttackKind, Measured, Outcome, Ruling
from rules.model.campaign import Campaign
from rules.parsing.distance import number
from rules.parsing.text import signed

TONES = {Outcome.HIT: Tone.HIT, Outcome.MISS: Tone.MISS, Outcome.PENDING: Tone.WAITING}

_MEASURED = {
    Measured.TYPED: "",
    Measured.BY_GM: " (set by the GM)",
    Measured.DECLARED: " (declared)",
    Measured.POSITIONS: " (from positions)",
    Measured.ORIGIN: " (from position 0)",
    Measured.LAST_SHOT: " (as last shot)",
    Measured.FIRST_TARGET: " (as the first target)",
    Measured.DEFAULT: " (default)",
}


def outcome(campaign: Campaign, attack: SeenAttack) -> str:
    return escape(wording.outcome(campaign, attack))


def means(attack: SeenAttack, unit: str) -> str:
    """Longbow 100 · Standard Arrow · 90 ft · point blank"""
    parts = [attack.weapon, attack.mode, attack.ammo if attack.ammo != attack.weapon else ""]
    if attack.range and attack.kind is AttackKind.SHOT:
        parts.append(f"{number(attack.range.distance)} {unit}{_MEASURED[attack.range.measured]}")
    parts += [attack.band, attack.at and f"aimed at the {attack.at}"]
    return escape(capital(" · ".join(filter(None, parts))))


def rulings_in_force(campaign: Campaign, ruling: Ruling) -> str:
    ruled = []
    if ruling.target:
        ruled.append(f"the target is {ruling.target.name}")
    if ruling.modifier is not None:
        ruled.append(f"the modifier is {signed(ruling.modifier)}")
    ruled += [
        f"the roll counts as “{name}”"
        for name, level in campaign.book.levels.items()
        if level == ruling.level
    ]
    if ruling.outcome:
        ruled.append(f"it is a {ruling.outcome}")
    if ruling.location:
        ruled.append(f"the location is the {ruling.location}")
    if ruling.damage is not None:
        ruled.append(f"the blow is set at {ruling.damage}")
    text = f"**Ruled by the GM**: {escape('; '.join(ruled))}." if ruled else "**Ruled on by the GM.**"
    return f"{text} Reason: {escape(ruling.reason)}" if ruling.reason else text


def story(campaign: Campaign, attack: SeenAttack, *, details: bool = False) -> list[str]:
    """From the weapon to whatever followed."""
    lines = [means(attack, campaign.book.unit), *event_lines(campaign, attack.events, details=details)]
    if attack.ruling:
        lines.append(rulings_in_force(campaign, attack.ruling))
    return [line for line in lines if line]


def who_at_whom(attack: SeenAttack, unit: str) -> str:
    """Whoever the title's wound is on must be named with it."""
    if attack.kind is AttackKind.HARM:
        return attack.victim.name
    if attack.ruling and attack.ruling.target:
        return f"{attack.attacker.name} → {attack.victim.name}"
    text = f"{attack.attacker.name} → {wording.target_name(attack, unit)}"
    astray = attack.outcome is Outcome.HIT and attack.victim.id not in (0, attack.target.id)
    return f"{text}, striking {attack.victim.name}" if astray else text


def attack_card(campaign: Campaign, attack: SeenAttack, counters: Iterable[SeenAttack] = ()) -> Card:
    unit = campaign.book.unit
    card = Card(
        capital(outcome(campaign, attack)),
        story(campaign, attack),
        TONES[attack.outcome],
        who_at_whom(attack, unit),
    )
    for blow in counters:
        lines = [f"`{blow.number + 1}` **{capital(outcome(campaign, blow))}**", *story(campaign, blow)]
        card.fields.append((f"Counterstrike · {escape(who_at_whom(blow, unit))}", lines))
    return card


def ammunition_left(attack: SeenAttack) -> AmmunitionLeft | None:
    return next((each for each in reversed(attack.events) if isinstance(each, AmmunitionLeft)), None)


def add_ammunition(card: Card, campaign: Campaign, count: AmmunitionLeft) -> None:
    """What is left in the quiver, with a warning when it runs low."""
    card.footer += f" · {count.left:,} × {count.item} left"
    if count.in_magazine is not None:
        card.footer += f", {count.in_magazine} in the magazine"
    if not count.left:
        card.lines.append(f"⚠️ **That was the last {escape(count.item)}.**")
    elif count.left <= campaign.settings.low_ammunition:
        card.lines.append(f"⚠️ **Running low:** {count.left} × {escape(count.item)} left.")
