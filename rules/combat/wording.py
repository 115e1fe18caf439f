"""Putting what a viewer may see into plain words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.combat.visibility import SOMETHING, SeenAttack, SeenEntry
from rules.engine.events import Event, Style, Wording
from rules.model.attack import AttackKind, Outcome
from rules.model.campaign import Campaign
from rules.model.combatant import NOBODY, Deed, Who
from rules.parsing.text import listed, plural, runs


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
    alike: dict[str, tuple[int, list[Who]]] = {}
    lead = ""
    for event in events:
        text, style = event.text(words), event.style
        if not text or (style is Style.DETAIL and not details):
            continue
        if style is Style.LEAD:
            lead = f"{text} "
        elif lead:
            found.append(Line(lead + text, Style.LINE))
            lead = ""
        elif style is Style.ASIDE and found:
            found[-1] = Line(f"{found[-1].text.removesuffix('.')} ({text}).", found[-1].style)
        elif isinstance(event, Deed) and event.shares_a_line:
            predicate = event.predicate(words)
            at, people = alike.setdefault(predicate, (len(found), []))
            if event.who not in people:
                people.append(event.who)
            subject = event.who.name if len(people) == 1 else f"Each of {called(people)}"
            found[at : at + 1] = [Line(f"{subject} {predicate}.", style)]
        else:
            found.append(Line(text, style))

    remarks = " · ".join(dict.fromkeys([line.text for line in found if line.style is Style.REMARK]))
    quotes = dict.fromkeys([line for line in found if line.style is Style.QUOTE])
    found = [line for line in found if line.style not in (Style.REMARK, Style.QUOTE)]
    if remarks:
        found.append(Line(f"{remarks[0].upper()}{remarks[1:]}.", Style.REMARK))
    return [*found, *quotes]


def title(entry: SeenEntry) -> str:
    return next((text for event in entry.events if (text := event.title())), entry.kind.capitalize())


def telling_event(attack: SeenAttack) -> Event | None:
    """The one that says what the attack came to."""
    return next((event for event in reversed(attack.events) if event.result()), None)


def outcome(campaign: Campaign, attack: SeenAttack) -> str:
    """hit: serious wound (S2) to the left forearm"""
    event = telling_event(attack)
    result = event.result() if event else ""
    waiting = campaign.ask(attack.waiting).waiting if attack.waiting else ""
    if attack.outcome is Outcome.PENDING:
        return ": ".join(filter(None, (result, waiting))) or "waiting"
    if attack.outcome is Outcome.HIT and attack.victim == SOMETHING:
        return "it strikes something unseen"
    if attack.kind is AttackKind.HARM and (result or waiting):
        return result or waiting
    return ": ".join(filter(None, (attack.outcome.value, result or waiting)))


def target_name(attack: SeenAttack, unit: str) -> str:
    if attack.target != NOBODY:
        return attack.target.name
    return f"the ground at {attack.mark.text(unit)}" if attack.mark else "the ground"


class AttacksMade(Event, frozen=True, tag="attacks_made"):
    """An entry's attacks in brief, for another entry that cites it."""

    kind: AttackKind
    attackers: tuple[Who, ...]
    targets: tuple[Who, ...]
    made: int
    hits: int = 0
    waiting: int = 0

    def text(self, words: Wording) -> str:
        if self.made == 1:
            told = "waiting" if self.waiting else "hit" if self.hits else "miss"
        elif self.waiting == self.made:
            told = f"{plural(self.made, self.kind)}, waiting"
        else:
            told = f"{self.hits} of {self.made} hit" + (f", {self.waiting} waiting" if self.waiting else "")
        targets = called([who for who in self.targets if who != NOBODY], 4) or "the ground"
        if self.kind is AttackKind.HARM:
            return f"Harm to {targets}"
        return f"{called(self.attackers, 4)} at {targets}: {told}"


def gist(campaign: Campaign, entry: SeenEntry) -> Event | None:
    """The one event that best says what an entry was."""
    attacks = [each for each in entry.attacks if not each.is_counterstrike] or entry.attacks
    if not attacks:
        own = (event for event in entry.events if event.style in (Style.LINE, Style.KEY))
        return next((event for event in own if event.text(campaign.wording)), None)
    counts = Counter(each.outcome for each in attacks)
    return AttacksMade(
        attacks[0].kind,
        tuple(dict.fromkeys(each.attacker for each in attacks)),
        tuple(dict.fromkeys(each.victim if len(attacks) == 1 else each.target for each in attacks)),
        len(attacks),
        counts[Outcome.HIT],
        counts[Outcome.PENDING],
    )


def headline(campaign: Campaign, entry: SeenEntry) -> str:
    """An entry in one line."""
    if not entry.attacks:
        told = lines(entry.events, campaign.wording)
        return told[0].text if told else title(entry)
    summary = gist(campaign, entry)
    assert isinstance(summary, AttacksMade)
    event = telling_event(entry.attacks[0]) if summary.made == 1 and not summary.waiting else None
    text = summary.text(campaign.wording)
    return f"{text}, {event.result()}" if event else text
