"""Putting what a viewer may see into plain words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.combat.events import PassedOver
from rules.combat.seen import SeenAttack, SeenEntry
from rules.combat.visibility import SOMETHING
from rules.engine.events import Event, Style, Upshot, Wording
from rules.model.attack import AttackKind, Outcome
from rules.model.campaign import Campaign
from rules.model.combatant import NOBODY, Deed, Who
from rules.parsing.text import listed, plural, runs

_MOST_NAMED = 3
"""In a title."""


class Line(NamedTuple):
    text: str
    style: Style


def called(people: Sequence[Who], most: int = 8) -> str:
    """Bandit 1–3, 5 and Chief"""
    numbers: dict[str, list[str]] = {}
    for who in people:
        if who.group and who.name.startswith(f"{who.group} "):
            numbers.setdefault(who.group, []).append(who.name.removeprefix(f"{who.group} "))
        else:
            numbers.setdefault(who.name, [])
    return listed((f"{name} {runs(own)}".strip() for name, own in numbers.items()), most=most)


def lines(events: Iterable[Event], words: Wording, *, details: bool = False) -> list[Line]:
    """Like deeds share a line, and remarks and notes come last."""
    found: list[Line] = []
    alike: dict[str, tuple[int, dict[Who, Deed]]] = {}
    lead = ""
    for event in events:
        style = event.style
        if (style is Style.DETAIL and not details) or not (text := event.text(words)):
            continue
        if style is Style.LEAD:
            lead = f"{text} "
        elif lead:
            found.append(Line(lead + text, Style.LINE))
            lead = ""
        elif style is Style.ASIDE and found:
            found[-1] = Line(f"{found[-1].text.removesuffix('.')} ({text}).", found[-1].style)
        elif isinstance(event, Deed) and event.shares_a_line:
            at, deeds = alike.setdefault(event.of_several(words) or event.predicate(words), (len(found), {}))
            if not deeds:
                found.append(Line(text, style))
            deeds.setdefault(event.who, event)
        else:
            found.append(Line(text, style))
    for at, deeds in alike.values():
        if len(deeds) > 1:
            found[at] = _shared_line(list(deeds.values()), words)

    remarks = " · ".join(dict.fromkeys([line.text for line in found if line.style is Style.REMARK]))
    quotes = dict.fromkeys([line for line in found if line.style is Style.QUOTE])
    found = [line for line in found if line.style not in (Style.REMARK, Style.QUOTE)]
    if remarks:
        found.append(Line(f"{remarks[0].upper()}{remarks[1:]}.", Style.REMARK))
    return [*found, *quotes]


def _shared_line(deeds: Sequence[Deed], words: Wording) -> Line:
    first, names = deeds[0], called([each.who for each in deeds])
    if together := first.of_several(words):
        return Line(f"{names} {together}.", first.style)
    return Line(f"Each of {names} {first.predicate(words)}.", first.style)


def _main_first(events: Sequence[Event]) -> Sequence[Event]:
    """With a turn's weightiest deed first. Of equals it is the one that most did, and then the last."""
    first = next((each for each in events if each.title()), None)
    if not (isinstance(first, Deed) and first.weight):
        return events
    deeds = [each for each in events if isinstance(each, Deed) and each.weight]
    doers = Counter(heading for heading, _ in {(each.title(), each.who) for each in deeds})
    main = max(reversed(deeds), key=lambda each: (each.weight, doers[each.title()])).title()
    return sorted(events, key=lambda each: each.title() != main)


def title(entry: SeenEntry) -> str:
    titles = (event.title() for event in _main_first(entry.events))
    return next(filter(None, titles), entry.kind.capitalize())


def telling_event(attack: SeenAttack) -> Event | None:
    """The one that says what the attack came to."""
    return next((event for event in reversed(attack.events) if event.result()), None)


def awaited(campaign: Campaign, attack: SeenAttack) -> str:
    """What it waits for, if its card says so."""
    waiting = campaign.ask(attack.waiting).waiting if attack.waiting else ""
    return waiting or ("waiting" if attack.outcome is Outcome.PENDING else "")


def attempt(kind: AttackKind, attackers: Sequence[Who], target: str) -> str:
    """Bandit 1–3 shoot at Ann"""
    verb = "shoot" if kind is AttackKind.SHOT else "strike"
    return f"{called(attackers)} {verb}{'s' if len(attackers) == 1 else ''} at {target}"


def verdict(attack: SeenAttack, unit: str) -> str:
    """Who did what to whom: "Ann hits Bandit's left forearm: serious (S2)"."""
    attacker, victim = attack.attacker.name, attack.victim.name or target_name(attack, unit)
    if attack.is_counterstrike:
        attacker += "'s counterstrike"
    hit = attack.outcome is Outcome.HIT
    if hit and attack.victim == SOMETHING:
        return f"{attacker} hits {victim}"
    event = telling_event(attack)
    if event and (sentence := event.verdict(attacker, victim)):
        return sentence
    if attack.kind is AttackKind.HARM:
        sentence = f"{victim} is {'harmed' if hit else 'spared'}"
    elif attack.outcome is Outcome.PENDING:
        sentence = attempt(attack.kind, [attack.attacker], victim)
    else:
        sentence = f"{attacker} {'hits' if hit else 'misses'} {victim}"
    return f"{sentence}: {event.result()}" if event else sentence


class _Fate(NamedTuple):
    severity: int
    upshot: Upshot
    who: Who
    at_hands_of: Who


def worst(attacks: Iterable[SeenAttack], *, worse_than: int = -1) -> str:
    """The worst thing that happened to anyone, if anything did: "Brand fells Bandit 1"."""
    fates = [
        _Fate(
            event.severity(), upshot, event.who if isinstance(event, Deed) else attack.victim, attack.attacker
        )
        for attack in attacks
        for event in attack.events
        if (upshot := event.upshot())
    ]
    # Of two that are as bad, a player's character comes first.
    first = max(fates, key=lambda each: (each.severity, not each.who.npc), default=None)
    if first is None or first.severity <= worse_than:
        return ""
    alike = [each for each in fates if (each.severity, each.upshot) == (first.severity, first.upshot)]
    people = sorted({each.who for each in alike}, key=lambda who: (who.npc, who.id))
    names = called(people) if len(people) <= _MOST_NAMED else f"{first.who.name} and {len(people) - 1} others"
    if (
        first.upshot.verb
        and first.at_hands_of.name
        and all(each.at_hands_of == first.at_hands_of for each in alike)
    ):
        return f"{first.at_hands_of.name} {first.upshot.verb} {names}"
    return f"{names} {first.upshot.of_one if len(people) == 1 else first.upshot.of_several}"


def target_name(attack: SeenAttack, unit: str) -> str:
    if attack.target != NOBODY:
        return attack.target.name
    return f"the ground at {attack.mark.text(unit, attack.mark_square)}" if attack.mark else "the ground"


class AttacksMade(Event, frozen=True, tag="attacks_made"):
    """An entry's attacks in brief, for another entry that cites it."""

    kind: AttackKind
    attackers: tuple[Who, ...]
    targets: tuple[Who, ...]
    made: int
    hits: int = 0
    waiting: int = 0
    countered: int = 0
    """How many counterstrikes hit."""

    def text(self, words: Wording) -> str:
        if self.made == 1:
            told = "waiting" if self.waiting else "hit" if self.hits else "miss"
        elif self.waiting == self.made:
            told = f"{plural(self.made, self.kind)}, waiting"
        else:
            told = f"{self.hits} of {self.made} hit" + (f", {self.waiting} waiting" if self.waiting else "")
        if self.countered:
            told += f"; {plural(self.countered, 'counterstrike')} hit"
        targets = called([who for who in self.targets if who != NOBODY], 4) or "the ground"
        if self.kind is AttackKind.HARM:
            return f"Harm to {targets}"
        return f"{called(self.attackers, 4)} at {targets}: {told}"


def _what_was_done(entry: SeenEntry) -> Sequence[Event]:
    return _main_first([each for each in entry.events if not isinstance(each, PassedOver)])


def gist(campaign: Campaign, entry: SeenEntry) -> Event | None:
    """The one event that best says what an entry was."""
    attacks = [each for each in entry.attacks if not each.is_counterstrike] or entry.attacks
    if not attacks:
        own = (
            event for event in _what_was_done(entry) if event.style in (Style.LINE, Style.KEY, Style.PRELUDE)
        )
        return next((event for event in own if event.text(campaign.wording)), None)
    counts = Counter(each.outcome for each in attacks)
    return AttacksMade(
        attacks[0].kind,
        tuple(dict.fromkeys(each.attacker for each in attacks)),
        tuple(dict.fromkeys(each.victim if len(attacks) == 1 else each.target for each in attacks)),
        len(attacks),
        counts[Outcome.HIT],
        counts[Outcome.PENDING],
        sum(each.is_counterstrike and each.outcome is Outcome.HIT for each in entry.attacks),
    )


def headline(campaign: Campaign, entry: SeenEntry) -> str:
    """An entry in one line."""
    if not entry.attacks:
        found = lines(_what_was_done(entry), campaign.wording)
        return found[0].text if found else title(entry)
    first, *others = entry.attacks
    if all(each.is_counterstrike for each in others):
        told = [verdict(each, campaign.book.unit) for each in entry.attacks]
        if waiting := awaited(campaign, first):
            told[0] += f", {waiting}"
        wounds = [event.severity() for each in entry.attacks if (event := telling_event(each))]
        # A verdict has named the wound, so only what is worse is added.
        told.append(worst(entry.attacks, worse_than=max(wounds, default=0)))
    else:
        summary = gist(campaign, entry)
        assert summary is not None
        told = [summary.text(campaign.wording), worst(entry.attacks)]
    return " ".join([f"{each}." for each in told if each])
