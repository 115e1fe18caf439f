"""Several shots on one card: Multi-Target Fire, a group, or a massed volley."""

from collections import Counter
from collections.abc import Sequence

from cogs.card import Card, Tone
from cogs.cards.shot import flight, happening, outcome
from cogs.text import capital, escape
from rules.draft import Draft
from rules.figures import Map, Marker, Shaft
from rules.reading.text import listed, plural
from rules.secrets import SeenShot
from rules.shot import Outcome, sum_text

_ONE_BY_ONE = 12


def salvo_card(draft: Draft, shooter: str, shots: Sequence[SeenShot]) -> Card:
    first, counts = shots[0], Counter(shot.outcome for shot in shots)
    hits, waiting = counts[Outcome.HIT], counts[Outcome.PENDING]
    noun = "shaft" if first.lob else "shot"
    if waiting == len(shots):
        title = f"{plural(waiting, noun)}, {outcome(first)}"
    else:
        title = (
            f"{plural(hits, 'hit') if hits else 'No hits'} from {plural(len(shots), noun)}"
            + f", {waiting} waiting" * bool(waiting)
        )
    unit = draft.ruleset.unit
    alike = len({(shot.weapon, shot.ammo, shot.distance) for shot in shots}) == 1
    lines = [
        flight(first, unit)
        if alike or first.lob
        else escape(listed(dict.fromkeys(shot.weapon or shot.ammo for shot in shots)))
    ]
    if len(shots) <= _ONE_BY_ONE:
        lines += [line for shot in shots for line in _one(shot, shots)]
    else:
        lines += _by_victim(shots)
    if marks := dict.fromkeys(mark for shot in shots for mark in shot.marks):
        lines.append(f"*{capital(' · '.join(marks))}.*")
    if first.note:
        lines.append(f"> {escape(first.note)}")
    return Card(
        title,
        lines,
        Tone.WAITING if waiting else Tone.HIT if hits else Tone.MISS,
        author=f"{shooter} → {listed(dict.fromkeys(shot.target.name for shot in shots), most=4)}",
    )


def _one(shot: SeenShot, shots: Sequence[SeenShot]) -> list[str]:
    one_shooter = all(each.shooter == shot.shooter for each in shots)
    who = (
        shot.victim.name
        if one_shooter
        else shot.shooter.name + (f" → {shot.struck.name}" if shot.struck else "")
    )
    damage = f", {shot.blow.damage} damage" if shot.blow and shot.blow.damage else ""
    complication = ", with a Complication" * bool(shot.complication and shot.outcome is not Outcome.PENDING)
    lines = [
        f"`{shot.number + 1}` **{escape(who)}** · "
        f"{outcome(shot)}{damage}{complication}{' (ruled)' * bool(shot.ruling)}"
    ]
    attack = shot.attack
    if attack.terms and one_shooter:
        rolled = f", rolled {attack.roll}" if attack.roll and shot.outcome is not Outcome.PENDING else ""
        lines.append(f"-# {escape(sum_text(attack))}{rolled}")
    if events := [
        happening(each, numbers=False) for each in shot.events if each.name != "advantage" or not each.who.npc
    ]:
        lines.append(f"-# {' '.join(events)}")
    return lines


def _by_victim(shots: Sequence[SeenShot]) -> list[str]:
    """Players' characters first, then the worst hit."""
    struck: dict[int, list[SeenShot]] = {}
    for shot in shots:
        if shot.outcome is Outcome.HIT:
            struck.setdefault(shot.victim.id, []).append(shot)
    stopped = sum(shot.verdict in ("blocked", "dodged", "defended") for shot in shots)
    lines = [f"{len(struck):,} struck; {plural(stopped, 'shaft')} blocked or dodged."]
    ranked = sorted(struck.values(), key=lambda hits: (hits[0].victim.npc, -len(hits)))
    for hits in ranked[:15]:
        worst = max(hits, key=lambda shot: shot.blow.injury or 0 if shot.blow else 0)
        states = [
            each.result
            for shot in hits
            for each in shot.events
            if each.name in ("shock", "down") and not each.result.startswith("with")
        ]
        told = outcome(worst).removeprefix("hit: ")
        times = f"{len(hits)} hits, worst: " if len(hits) > 1 else ""
        lines.append(f"**{escape(worst.victim.name)}** · {times}{told}{f'; {states[-1]}' if states else ''}")
    return lines + [f"*… and {len(ranked) - 15} more: see Details, or /status.*"] * (len(ranked) > 15)


def volley_map(draft: Draft, shots: Sequence[SeenShot], standing: Sequence[Marker]) -> Map | None:
    lob = shots[0].lob
    if lob is None:
        return None
    falls = (
        Shaft(*shot.lob.fell, shot.outcome is Outcome.HIT) for shot in shots if shot.lob and shot.lob.fell
    )
    return Map(
        draft.ruleset.unit,
        tuple(standing),
        tuple(falls),
        lob.mark,
        None if lob.origin == lob.mark else lob.origin,
    )
