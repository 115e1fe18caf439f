"""Several attacks on one card: Multi-Target Fire, a group, or a massed volley."""

from collections import Counter
from collections.abc import Sequence

from cogs.cards.attack import (
    around,
    asides,
    attack_card,
    in_parts,
    means,
    rulings_in_force,
    sums,
    tone,
    verdict,
)
from cogs.cards.card import Card
from cogs.cards.lines import event_lines, page_of
from cogs.cards.text import capital, escape
from rules.combat import wording
from rules.combat.events import EvasionCounted, ShaftFell, Weighed
from rules.combat.figures import NO_LAYOUT, Map, Marker, Shaft
from rules.combat.seen import SeenAttack
from rules.combat.visibility import SOMETHING
from rules.engine.events import Event, Style
from rules.model.attack import AttackKind, Outcome
from rules.model.campaign import Campaign
from rules.model.combatant import Who
from rules.model.ground import ground_of
from rules.model.questions import DEFENCE
from rules.parsing.distance import number
from rules.parsing.text import listed, plural

ONE_BY_ONE = 12
_LONGEST_STORY = 3000
"""Characters, which leaves a card room for its sums."""
_NOUNS = {AttackKind.SHOT: "shot", AttackKind.STRIKE: "blow", AttackKind.HARM: "blow"}


def attacks_card(campaign: Campaign, attacks: Sequence[SeenAttack], events: Sequence[Event]) -> Card:
    """`events` are the entry's own, such as its moves."""
    first, *others = attacks
    if len(others) < 2 and all(each.is_counterstrike for each in others):
        return attack_card(campaign, first, others, events)
    card = _salvo_card(campaign, attacks, events)
    card.figure = volley_map(campaign, attacks)
    return card


def _salvo_card(campaign: Campaign, attacks: Sequence[SeenAttack], events: Sequence[Event]) -> Card:
    made = [each for each in attacks if not each.is_counterstrike] or attacks
    first, unit = made[0], campaign.book.unit
    if len(attacks) <= ONE_BY_ONE or first.kind is AttackKind.HARM:
        page, rolls = page_of(_one_by_one(campaign, attacks), most=_LONGEST_STORY), []
    else:
        page, rolls = page_of(by_victim(attacks)), _defence_rolls(attacks)
    told = page.lines + rolls
    if page.pages > 1:
        told.append("*Details has everyone.*")
    evasions = (event for each in attacks for event in each.events if isinstance(event, EvasionCounted))
    told = event_lines(campaign, evasions) + told

    worst, tally = escape(capital(wording.worst(attacks))), _tally(campaign, attacks, made)
    numbers = [tally if worst and first.kind is not AttackKind.HARM else "", _means(made, unit)]
    lines = in_parts(around(campaign, events, told), numbers + asides(campaign, attacks))

    attackers = wording.called(list(dict.fromkeys(each.attacker for each in made)), 4)
    targets = wording.called(list(dict.fromkeys(each.target for each in made)), 4) or wording.target_name(
        first, unit
    )
    return Card(worst or tally, lines, tone(attacks), f"{attackers} → {targets}" if attackers else targets)


def _tally(campaign: Campaign, attacks: Sequence[SeenAttack], made: Sequence[SeenAttack]) -> str:
    """2 hits from 3 blows"""
    first, counts = made[0], Counter(each.outcome for each in made)
    if first.kind is AttackKind.HARM:
        return "Harm"
    hits = plural(counts[Outcome.HIT], "hit") if counts[Outcome.HIT] else "No hits"
    noun = "shaft" if first.is_volley else _NOUNS[first.kind]
    total = plural(len(made), noun if all(each.kind is first.kind for each in made) else "attack")
    waiting = counts[Outcome.PENDING]
    if waiting == len(made):
        return f"{total}, {wording.awaited(campaign, first)}"
    tally = f"{hits} so far from {total}, {waiting} waiting" if waiting else f"{hits} from {total}"
    countered = sum(each.is_counterstrike and each.outcome is Outcome.HIT for each in attacks)
    return f"{tally}; {plural(countered, 'counterstrike')} hit" if countered else tally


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


def _figures(attack: SeenAttack) -> dict[str, object]:
    return {name: value for event in attack.events for name, value in event.log_fields().items()}


def _dice(campaign: Campaign, attack: SeenAttack) -> list[str]:
    """The rolls that decided it, as far as the viewer may know them. Details has the whole sums."""
    if attack.kind is AttackKind.HARM:
        return sums(campaign, attack)
    figures, told = _figures(attack), []
    if figures.get("roll") and attack.outcome is not Outcome.PENDING:
        skill = next(each.terms[0].name for each in attack.events if isinstance(each, Weighed))
        told.append(f"{escape(skill)} {figures['chance']}, rolled {figures['roll']}.")
    if "defence_roll" in figures:
        told.append(f"{_defence(figures)}, rolled {figures['defence_roll']}.")
    return told


def _defence(figures: dict[str, object]) -> str:
    return f"{capital(str(figures['defence']))} {figures['defence_chance']}"


def _defence_rolls(attacks: Sequence[SeenAttack]) -> list[str]:
    """The players' own, on a card that has no room to tell each attack."""
    rolls: dict[str, list[str]] = {}
    for attack in attacks:
        if not attack.victim.npc and "defence_roll" in (figures := _figures(attack)):
            whose = f"{escape(attack.victim.name)}: {_defence(figures)}"
            rolls.setdefault(whose, []).append(str(figures["defence_roll"]))
    return page_of(f"*{whose}, rolled {listed(faces)}.*" for whose, faces in rolls.items()).lines


def _told(campaign: Campaign, attack: SeenAttack) -> str:
    """One item, so that the GM's card of secrets keeps the name with what follows it."""
    line = f"`{attack.number + 1}` {verdict(campaign, attack)}"
    if attack.outcome is not Outcome.PENDING and (waiting := wording.awaited(campaign, attack)):
        line += f", {waiting}"
    changes = [each for each in attack.events if each.brief()]
    if attack.kind is AttackKind.HARM:
        changes = [each for each in changes if each.style is Style.LINE]
    parts = [f"{line}.", *event_lines(campaign, changes)]
    if dice := _dice(campaign, attack):
        parts.append(f"*{' '.join(dice)}*")
    ruled = f"\n{rulings_in_force(campaign, attack.ruling)}" if attack.ruling else ""
    return " ".join(parts) + ruled


def _one_by_one(campaign: Campaign, attacks: Sequence[SeenAttack]) -> list[str]:
    """In order, each counterstrike after the blow that it answers. Those that only wait share a line."""
    in_order = sorted(
        attacks, key=lambda each: (each.number if each.counters is None else each.counters, each.number)
    )
    lines: list[str] = []
    waiting: dict[tuple[AttackKind, str, str], dict[Who, None]] = {}
    for attack in in_order:
        if attack.waiting == DEFENCE.name and not attack.ruling:
            alike = attack.kind, attack.victim.name, wording.awaited(campaign, attack)
            waiting.setdefault(alike, {})[attack.attacker] = None
        else:
            lines.append(_told(campaign, attack))
    # Where all wait alike, the title has said so.
    all_alike = not lines and len({awaited for *_, awaited in waiting}) == 1
    for (kind, victim, awaited), attackers in waiting.items():
        attempt = escape(wording.attempt(kind, [*attackers], victim))
        lines.append(f"{attempt}." if all_alike else f"{attempt}: {awaited}.")
    return lines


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
        # What is seen of a hit on someone unseen is only what a miss would show.
        events = [] if who == SOMETHING else [event for each in hits for event in each.events]
        wound = max(
            (each for each in events if each.result()), key=lambda each: each.severity(), default=None
        )
        told = [plural(len(hits), "hit")] if len(hits) > 1 or wound is None else []
        if wound:
            told.append(f"worst: {wound.result()}" if len(hits) > 1 else wound.result())
        told += _worse_than(wound.severity() if wound else 0, events)
        lines.append(
            f"**{escape(capital(who.name))}**{' (hidden)' if who.hidden and who.id else ''} · "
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
    crowd = {each.who: each for attack in reversed(attacks) for each in attack.crowd}
    markers = (Marker(who, each.at, each.down, hits=hits[who.id]) for who, each in crowd.items() if each.at)
    falls = (
        Shaft(event.at.x, event.at.y, attack.outcome is Outcome.HIT)
        for attack in attacks
        for event in attack.events
        if isinstance(event, ShaftFell)
    )
    origin = (first.origin.x, first.origin.y) if first.origin else None
    on_this_ground = first.mapped and first.encounter == campaign.encounter_of(first.scene)
    layout = ground_of(campaign, first.scene).layout if on_this_ground else NO_LAYOUT
    return Map(campaign.book.unit, tuple(markers), tuple(falls), (first.mark.x, first.mark.y), origin, layout)
