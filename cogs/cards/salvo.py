"""Several attacks on one card: Multi-Target Fire, a group, or a massed volley."""

from collections import Counter
from collections.abc import Sequence

from cogs.cards.attack import means, outcome, rulings_in_force
from cogs.cards.card import Card, Tone
from cogs.cards.lines import event_lines, page_of
from cogs.cards.text import capital, escape
from rules.combat import wording
from rules.combat.events import ShaftFell, Weighed
from rules.combat.figures import Map, Marker, Shaft
from rules.combat.visibility import SOMEONE, SeenAttack
from rules.engine.events import Event, Style
from rules.model.attack import AttackKind, Outcome
from rules.model.campaign import Campaign
from rules.model.combatant import Who
from rules.parsing.distance import number
from rules.parsing.text import listed, plural

ONE_BY_ONE = 12
_NOUNS = {AttackKind.SHOT: "shot", AttackKind.STRIKE: "blow", AttackKind.HARM: "blow"}


def salvo_card(campaign: Campaign, attacks: Sequence[SeenAttack]) -> Card:
    made = [each for each in attacks if not each.is_counterstrike] or attacks
    first, counts, unit = made[0], Counter(each.outcome for each in made), campaign.book.unit
    hits, waiting = counts[Outcome.HIT], counts[Outcome.PENDING]
    total = plural(len(made), "shaft" if first.is_volley else _NOUNS[first.kind])
    if first.kind is AttackKind.HARM:
        title = "Harm"
    elif waiting == len(made):
        title = f"{total}, {campaign.ask(first.waiting).waiting}" if first.waiting else f"{total}, waiting"
    elif waiting:
        title = f"{plural(hits, 'hit') if hits else 'No hits'} so far from {total}, {waiting} waiting"
    else:
        title = f"{plural(hits, 'hit') if hits else 'No hits'} from {total}"

    lines = [_means(made, unit)]
    if len(attacks) <= ONE_BY_ONE:
        lines += _one_by_one(campaign, attacks)
    else:
        page = page_of(by_victim(attacks))
        lines += page.lines
        if page.pages > 1:
            lines.append("*The worst come first. Details has everyone.*")
    asides = (
        event for each in attacks for event in each.events if event.style in (Style.REMARK, Style.QUOTE)
    )
    lines += event_lines(campaign, dict.fromkeys(asides))

    attackers = wording.called(list(dict.fromkeys(each.attacker for each in made)), 4)
    targets = wording.called(list(dict.fromkeys(each.target for each in made)), 4) or wording.target_name(
        first, unit
    )
    tone = Tone.WAITING if waiting else Tone.HIT if hits else Tone.MISS
    return Card(
        title, [line for line in lines if line], tone, f"{attackers} → {targets}" if attackers else targets
    )


def _means(attacks: Sequence[SeenAttack], unit: str) -> str:
    alike = dict.fromkeys(means(each, unit) for each in attacks)
    if len(alike) == 1:
        return next(iter(alike))
    weapons = listed(
        dict.fromkeys(filter(None, (each.weapon or each.mode or each.ammo for each in attacks))), most=4
    )
    known = sorted(each.range.distance for each in attacks if each.range and each.kind is AttackKind.SHOT)
    # A rank of archers stands at a range of distances that differ only in the fraction.
    if known and round(known[0]) == round(known[-1]):
        known = known[:1]
    spread = " to ".join(dict.fromkeys(map(number, known[:1] + known[-1:])))
    return escape(capital(f"{weapons} · {spread} {unit}" if spread else weapons))


def severity(attack: SeenAttack) -> int:
    return sum(event.severity() for event in attack.events) if attack.outcome is Outcome.HIT else -1


def _briefs(attack: SeenAttack) -> list[str]:
    return [text for event in attack.events if (text := event.brief())]


def _sum_and_roll(campaign: Campaign, attack: SeenAttack) -> list[str]:
    told = [each.text(campaign.wording) for each in attack.events if isinstance(each, Weighed)]
    rolls = (each.log_fields().get("roll") for each in attack.events)
    return told + [f"rolled {roll}" for roll in rolls if roll]


def _one_by_one(campaign: Campaign, attacks: Sequence[SeenAttack]) -> list[str]:
    """In the order of their numbers. Those that missed or wait, with no more to tell, share a line."""
    one_attacker = len({each.attacker for each in attacks}) == 1
    one_target = len({each.victim for each in attacks}) == 1
    lines: list[str] = []
    plain: dict[str, list[str]] = {}
    for attack in attacks:
        if one_attacker and attack.attacker == SOMEONE:
            who = f"at {attack.victim.name or 'the ground'}"
        elif one_attacker:
            who = attack.victim.name or "the ground"
        elif one_target and attack.victim == attack.target:
            who = attack.attacker.name
        else:
            verb = "strikes back at" if attack.is_counterstrike else "→"
            who = f"{attack.attacker.name} {verb} {attack.victim.name or 'the ground'}"
        label, told, more = f"`{attack.number + 1}`", outcome(campaign, attack), _briefs(attack)
        if one_attacker:
            more = _sum_and_roll(campaign, attack) + more
        if more or attack.ruling or attack.outcome is Outcome.HIT:
            # One item, so that the GM's card of secrets keeps the name with what follows it.
            followed = f"\n*{escape(capital('; '.join(more)))}.*" if more else ""
            lines.append(f"{label} **{escape(who)}** · {told}{followed}")
            if attack.ruling:
                lines.append(rulings_in_force(campaign, attack.ruling))
        else:
            plain.setdefault(told, []).append(f"{label}\N{NO-BREAK SPACE}{escape(who)}")
    return lines + [f"**{capital(told)}** · {', '.join(whose)}" for told, whose in plain.items()]


def _worse_than(least: int, events: Sequence[Event]) -> list[str]:
    """The worst of each kind of thing that followed from the wounds, such as shock."""
    ranked = sorted((each for each in events if each.brief()), key=lambda each: each.severity())
    worst = {type(each): each.brief() for each in ranked if each.severity() > least}
    return list(worst.values())


def by_victim(attacks: Sequence[SeenAttack]) -> list[str]:
    """A line for each who was struck: players' characters first, and then the worst hurt."""
    struck: dict[Who, list[SeenAttack]] = {}
    for attack in attacks:
        if attack.outcome is Outcome.HIT:
            struck.setdefault(attack.victim, []).append(attack)
    ranked = sorted(
        struck.items(), key=lambda item: (item[0].npc, -max(map(severity, item[1])), -len(item[1]))
    )

    lines = []
    for who, hits in ranked:
        events = [event for each in hits for event in each.events]
        wound = max(
            (each for each in events if each.result()), key=lambda each: each.severity(), default=None
        )
        told = [plural(len(hits), "hit")] if len(hits) > 1 or wound is None else []
        if wound:
            told.append(f"worst: {wound.result()}" if len(hits) > 1 else wound.result())
        told += _worse_than(wound.severity() if wound else 0, events)
        lines.append(
            f"**{escape(who.name)}**{' (hidden)' if who.hidden and who.id else ''} · "
            f"{escape('; '.join(told))}"
        )
    if ruled := [f"`{each.number + 1}`" for each in attacks if each.ruling]:
        lines.insert(0, f"**Ruled on by the GM**: {listed(ruled)}. Details has the rulings.")
    return lines


def volley_map(campaign: Campaign, attacks: Sequence[SeenAttack]) -> Map | None:
    """People are where they stood when it came down."""
    first = next((each for each in attacks if each.mark), None)
    if first is None or first.mark is None:
        return None
    hits = Counter(each.victim.id for each in attacks if each.outcome is Outcome.HIT)
    crowd = {each.who: each.at for attack in attacks for each in attack.crowd}
    markers = (
        Marker(who.name, at.x, at.y, who.npc, hits=hits[who.id], hidden=who.hidden, group=who.group)
        for who, at in crowd.items()
        if at
    )
    falls = (
        Shaft(event.at.x, event.at.y, attack.outcome is Outcome.HIT)
        for attack in attacks
        for event in attack.events
        if isinstance(event, ShaftFell)
    )
    origin = (first.origin.x, first.origin.y) if first.origin else None
    return Map(campaign.book.unit, tuple(markers), tuple(falls), (first.mark.x, first.mark.y), origin)
