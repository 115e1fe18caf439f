"""Several shots on one card: Multi-Target Fire, a group, or a massed volley."""

from collections import Counter
from collections.abc import Sequence

from cogs.cards.card import Card, Tone
from cogs.cards.shot import flight, happening, outcome
from cogs.cards.text import capital, escape
from rules.combat.figures import Map, Marker, Shaft
from rules.combat.visibility import SeenShot
from rules.model.game import Game
from rules.parsing.distance import number
from rules.parsing.text import listed, plural
from rules.shot import Event, Outcome, sum_text

_ONE_BY_ONE = 12
_NO_HARM = ("keeps ", "withstands ", "finds ")


def salvo_card(game: Game, shooter: str, shots: Sequence[SeenShot]) -> Card:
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
    lines = [_flights(shots, game.ruleset.unit)]
    lines += _one_by_one(shots) if len(shots) <= _ONE_BY_ONE else _by_victim(shots)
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


def _flights(shots: Sequence[SeenShot], unit: str) -> str:
    first = shots[0]
    if first.lob or len({(shot.weapon, shot.ammo, shot.distance) for shot in shots}) == 1:
        return flight(first, unit)
    weapons = listed(dict.fromkeys(shot.weapon or shot.ammo for shot in shots), most=4)
    known = sorted(shot.distance for shot in shots if shot.distance >= 0)
    spread = " to ".join(dict.fromkeys(map(number, known[:1] + known[-1:])))
    return escape(weapons + f" · {spread} {unit}" * bool(spread))


def _one_by_one(shots: Sequence[SeenShot]) -> list[str]:
    """A line for each shot that did something. The rest share a line for each outcome, hits first."""
    one_shooter = all(each.shooter == shots[0].shooter for each in shots)
    lines: list[str] = []
    plain: dict[str, list[str]] = {}
    for shot in sorted(shots, key=lambda shot: shot.outcome is not Outcome.HIT):
        who = shot.shooter.name + (f" → {shot.struck.name}" if shot.struck else "")
        if one_shooter:
            who = shot.victim.name if shot.outcome is Outcome.HIT else f"at {shot.victim.name}"
        label, who = f"`{shot.number + 1}`", escape(who)
        told, more = _told(shot), _events(shot)
        if shot.attack.terms and one_shooter:
            rolled = shot.attack.roll and shot.outcome is not Outcome.PENDING
            more.insert(
                0, escape(sum_text(shot.attack)) + f", rolled {shot.attack.roll}" * bool(rolled) + "."
            )
        if more or shot.outcome is Outcome.HIT:
            lines += [f"{label} **{who}** · {told}", *[f"*{' '.join(more)}*"] * bool(more)]
        else:
            plain.setdefault(told, []).append(f"{label}\N{NO-BREAK SPACE}{who}")
    return lines + [f"**{capital(told)}** · {', '.join(whose)}" for told, whose in plain.items()]


def _told(shot: SeenShot) -> str:
    damage = f", {shot.blow.damage} damage" if shot.blow and shot.blow.damage else ""
    complication = ", with a Complication" * bool(shot.complication and shot.outcome is not Outcome.PENDING)
    return f"{outcome(shot)}{damage}{complication}{' (ruled)' * bool(shot.ruling)}"


def _eventful(shot: SeenShot) -> list[Event]:
    """Only what changed something, and of each kind only how it ended. Details has the rest."""
    last = {(each.who.id, each.name): each for each in shot.events}
    return [each for each in last.values() if not each.result.startswith(_NO_HARM)]


def _events(shot: SeenShot) -> list[str]:
    return [
        happening(each, numbers=False)
        for each in _eventful(shot)
        if each.name != "advantage" or not each.who.npc
    ]


def _by_victim(shots: Sequence[SeenShot]) -> list[str]:
    """Players' characters first, then the worst hit."""
    struck: dict[int, list[SeenShot]] = {}
    for shot in shots:
        if shot.outcome is Outcome.HIT:
            struck.setdefault(shot.victim.id, []).append(shot)
    stopped = sum(shot.verdict in ("blocked", "dodged", "defended") for shot in shots)
    lines = [f"Struck: {plural(len(struck), 'combatant')}. Blocked or dodged: {plural(stopped, 'shaft')}."]
    ranked = sorted(struck.values(), key=lambda hits: (hits[0].victim.npc, -len(hits)))
    for hits in ranked[:15]:
        worst = max(hits, key=lambda shot: shot.blow.injury or 0 if shot.blow else 0)
        states = [
            each.result.removeprefix("is ")
            for shot in hits
            for each in _eventful(shot)
            if each.name in ("shock", "down")
        ]
        told = outcome(worst).removeprefix("hit: ")
        times = f"{len(hits)} hits, worst: " if len(hits) > 1 else ""
        lines.append(f"**{escape(worst.victim.name)}** · {times}{told}{f'; {states[-1]}' if states else ''}")
    return lines + [f"*… and {len(ranked) - 15} more: see Details, or /status.*"] * (len(ranked) > 15)


def volley_map(game: Game, shots: Sequence[SeenShot], standing: Sequence[Marker]) -> Map | None:
    lob = shots[0].lob
    if lob is None:
        return None
    falls = (
        Shaft(*shot.lob.fell, shot.outcome is Outcome.HIT) for shot in shots if shot.lob and shot.lob.fell
    )
    return Map(
        game.ruleset.unit,
        tuple(standing),
        tuple(falls),
        lob.mark,
        None if lob.origin == lob.mark else lob.origin,
    )
