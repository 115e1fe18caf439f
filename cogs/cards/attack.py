"""One attack, in words."""

from collections.abc import Iterable, Sequence

from cogs.cards.card import Card, Tone, fit
from cogs.cards.lines import event_lines, marked_up
from cogs.cards.text import GAP, capital, escape
from rules.combat import wording
from rules.combat.events import AmmunitionLeft
from rules.combat.seen import SeenAttack
from rules.engine.events import Event, Style
from rules.model.attack import AttackKind, Measured, Outcome, Ruling
from rules.model.campaign import Campaign
from rules.model.combatant import Deed
from rules.parsing.distance import number
from rules.parsing.text import signed

_ROOM_AROUND = 800
"""Characters before an entry's attacks, and after them."""
_ASIDES = (Style.REMARK, Style.QUOTE)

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


def means(attack: SeenAttack, unit: str) -> str:
    """Longbow 100 · Standard Arrow · 90 ft · point blank"""
    parts = [attack.weapon, attack.mode, attack.ammo if attack.ammo != attack.weapon else ""]
    if attack.range and attack.kind is AttackKind.SHOT:
        parts.append(f"{number(attack.range.distance)} {unit}{_MEASURED[attack.range.measured]}")
    parts += [
        attack.band,
        attack.at and f"aimed at the {attack.at}",
        attack.shelter.name if attack.shelter else "",
    ]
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


def tone(attacks: Iterable[SeenAttack]) -> Tone:
    """A counterstrike's wound is a hit like any other."""
    outcomes = {each.outcome for each in attacks}
    if Outcome.PENDING in outcomes:
        return Tone.WAITING
    return Tone.HIT if Outcome.HIT in outcomes else Tone.MISS


def verdict(campaign: Campaign, attack: SeenAttack) -> str:
    return escape(capital(wording.verdict(attack, campaign.book.unit)))


def story(campaign: Campaign, attack: SeenAttack, label: str = "") -> list[str]:
    """What led up to the hit or the miss, that itself, and what followed."""
    before = [each for each in attack.events if each.style is Style.PRELUDE]
    after = [each for each in attack.events if each.style in (Style.LINE, Style.KEY)]
    told, led_up = [f"{label}{verdict(campaign, attack)}."], event_lines(campaign, before)
    lines = told + led_up if attack.outcome is Outcome.PENDING else led_up + told
    lines += event_lines(campaign, after)
    if attack.ruling:
        lines.append(rulings_in_force(campaign, attack.ruling))
    return lines


def sums(campaign: Campaign, attack: SeenAttack) -> list[str]:
    """The numbers that the viewer may know. Those of someone's test follow their name."""
    lines: list[str] = []
    words, tested = campaign.wording, ""
    for event in attack.events:
        style = event.style
        if style not in (Style.SUM, Style.SUM_GOES_ON, Style.ASIDE):
            tested = event.who.name if isinstance(event, Deed) else ""
        elif not (text := event.text(words)):
            continue
        elif style is Style.ASIDE and tested:
            lines.append(f"{tested}: {text}.")
        elif style is Style.ASIDE and lines:
            lines[-1] = f"{lines[-1].removesuffix('.')} ({text})."
        elif style is Style.SUM_GOES_ON and lines and not tested:
            lines[-1] += f" {text}"
        else:
            lines.append(text)
            tested = ""
    return [escape(line) for line in lines]


def asides(campaign: Campaign, attacks: Iterable[SeenAttack]) -> list[str]:
    """Remarks and notes, each once."""
    found = (event for each in attacks for event in each.events if event.style in _ASIDES)
    return event_lines(campaign, dict.fromkeys(found))


def around(campaign: Campaign, events: Sequence[Event], told: list[str]) -> list[str]:
    """The story of an entry's attacks, between its moves and whatever else it holds."""
    if not events:
        return told
    lines = wording.lines(events, campaign.wording)
    before = [marked_up(each) for each in lines if each.style is Style.PRELUDE]
    after = [marked_up(each) for each in lines if each.style is not Style.PRELUDE]
    return [*_some(before), *told, *_some(after)]


def _some(lines: list[str]) -> list[str]:
    return fit(lines, _ROOM_AROUND).splitlines()


def in_parts(*parts: list[str]) -> list[str]:
    """With a blank line between those that have anything in them."""
    lines: list[str] = []
    for part in parts:
        if found := list(filter(None, part)):
            lines += [GAP, *found] if lines else found
    return lines


def who_at_whom(attack: SeenAttack, unit: str) -> str:
    """Whoever the title's wound is on must be named with it."""
    if attack.kind is AttackKind.HARM:
        return attack.victim.name
    if attack.ruling and attack.ruling.target:
        return f"{attack.attacker.name} → {attack.victim.name}"
    text = f"{attack.attacker.name} → {wording.target_name(attack, unit)}"
    astray = attack.outcome is Outcome.HIT and attack.victim.id not in (0, attack.target.id)
    return f"{text}, striking {attack.victim.name}" if astray else text


def attack_card(
    campaign: Campaign, attack: SeenAttack, counters: Sequence[SeenAttack] = (), events: Sequence[Event] = ()
) -> Card:
    """`events` are the entry's own, such as a move."""
    unit, attacks = campaign.book.unit, [attack, *counters]
    told, numbers = story(campaign, attack), [means(attack, unit), *sums(campaign, attack)]
    for blow in counters:
        told += story(campaign, blow, f"`{blow.number + 1}` ")
        numbers += [f"Counterstrike: {means(blow, unit)}".removesuffix(": "), *sums(campaign, blow)]

    title = escape(capital(wording.worst(attacks) or wording.awaited(campaign, attack)))
    if not title:
        title = verdict(campaign, attacks[-1] if attacks[-1].outcome is Outcome.HIT else attack)
    told = [line for line in told if line != f"{title}."]
    lines = in_parts(around(campaign, events, told), numbers + asides(campaign, attacks))
    return Card(title, lines, tone(attacks), who_at_whom(attack, unit))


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
