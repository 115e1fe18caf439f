"""One shot, in words."""

from cogs.cards.card import Card, Tone
from cogs.cards.text import capital, escape
from rules.combat.visibility import SeenShot
from rules.model.campaign import Campaign
from rules.parsing.distance import between, number
from rules.rows import Ask
from rules.shot import BUTT, Blow, Defence, Event, Outcome, Test, sum_text, terms_text

TONES = {Outcome.HIT: Tone.HIT, Outcome.MISS: Tone.MISS, Outcome.PENDING: Tone.WAITING}
AMENDED = "**Amended by the GM's ruling.**"
_PENDING = {
    Ask.DEFENCE: "waiting for a defence",
    Ask.COMPLICATION: "a Complication, waiting for the GM",
    Ask.CALLED: "roll it at the table, then call it",
}


def outcome(shot: SeenShot) -> str:
    """Plain text: "hit: serious wound (S2) to the left forearm"."""
    blow = shot.blow
    if shot.waiting is Ask.CALLED and shot.attack.chance is not None:
        return f"Success Target {shot.attack.chance}: {_PENDING[Ask.CALLED]}"
    if shot.outcome is Outcome.PENDING:
        return _PENDING[shot.waiting or Ask.DEFENCE]
    if shot.outcome is Outcome.MISS:
        return f"miss: {shot.verdict}" if shot.verdict else "miss"
    if blow is None:
        return "hit: waiting for the damage"
    if not blow.looks:
        return "it strikes something unseen"
    if shot.victim.id == BUTT:
        return f"hit on the {blow.location}" if blow.location else "hit"
    if blow.location and blow.looks == "no wound":
        return f"hit on the {blow.location}: no wound"
    return (
        f"hit: {blow.looks}" + f" to the {blow.location}" * bool(blow.location) + ", bleeding" * blow.bleeding
    )


def flight(shot: SeenShot, unit: str) -> str:
    distance = f"{number(shot.distance)} {unit}" + f" ({shot.measured})" * bool(shot.measured)
    parts = (
        shot.weapon,
        shot.ammo * (shot.ammo != shot.weapon),
        distance * (shot.distance >= 0),
        shot.band,
        shot.at and f"aimed at the {shot.at}",
    )
    return escape(" · ".join(filter(None, parts)))


def roll(test: Test) -> str:
    grade = test.grade + ", a level lower for being stunned" * test.stunned
    return grade if test.roll is None else f"rolled **{test.roll}**: {grade}"


def tested(test: Test) -> str:
    return f"{escape(sum_text(test))}, {roll(test)}"


def _defence(defence: Defence, name: str, *, hit: bool) -> str:
    test = defence.test
    if test is None:
        return f"{name} is {defence.why}: no defence." if defence.why else f"{name} makes no active defence."
    if test.chance is None:
        result = " and fails" if not test.level else ", but it is not enough" if hit else " and succeeds"
        return f"{name} tries to {defence.kind}{result}."
    return f"{name} tries to {defence.kind}: {tested(test)}."


def _blow(blow: Blow, *, straw: bool) -> str:
    parts = (
        f" ({escape(terms_text(blow.terms))})"
        if len(blow.terms) > 1 or (blow.terms and blow.impact is not None)
        else ""
    )
    if blow.impact is None:
        return "" if blow.damage is None else f"Damage **{blow.damage}**{parts}."
    against = f" against protection {blow.protection}" if blow.protection else ""
    return (
        f"Impact **{blow.impact}**{parts}{against}"
        + f": on a man, {'a ' * bool(blow.injury)}{blow.looks}" * straw
        + "."
    )


def happening(event: Event, *, numbers: bool = True) -> str:
    test = event.test if numbers else None
    return escape(f"{event.who.name} {event.result}") + (
        f" ({event.name} test: {test.roll} against {test.chance})." if test else "."
    )


def _fall(shot: SeenShot, unit: str) -> str:
    lob = shot.lob
    if lob is None or lob.fell is None:
        return ""
    gap = round(between(lob.fell, lob.mark))
    where = f"{gap} {unit} from the mark" if gap else "right on the mark"
    found = f", and finds {escape(shot.struck.name)}" if shot.struck else ""
    return f"{'A stray, it' if lob.stray else 'It'} falls {where}{found}."


def story(shot: SeenShot, unit: str) -> list[str]:
    """From the sum to whatever followed."""
    attack, victim = shot.attack, escape(shot.victim.name)
    lines = [flight(shot, unit)]
    if attack.terms:
        lines.append(f"**{escape(sum_text(attack))}**")
    if attack.grade and (shot.outcome is not Outcome.PENDING or shot.waiting is Ask.COMPLICATION):
        lines.append(capital(roll(attack)) + ", with a **Complication**" * bool(shot.complication) + ".")
    elif shot.complication and shot.outcome is not Outcome.PENDING:
        lines.append("There is a **Complication**.")
    lines.append(_fall(shot, unit))
    if shot.struck and not shot.lob and not shot.ruling:
        lines.append(f"Collateral: the shot goes to {victim}.")
    if shot.defence and shot.victim.id != BUTT and (shot.defence.test or shot.outcome is Outcome.HIT):
        lines.append(_defence(shot.defence, victim, hit=shot.outcome is Outcome.HIT))
    if shot.blow:
        lines.append(_blow(shot.blow, straw=shot.victim.id == BUTT))
    lines += map(happening, shot.events)
    if shot.marks:
        lines.append(f"*{capital(' · '.join(shot.marks))}.*")
    if shot.ruling:
        lines.append(AMENDED)
    if shot.note:
        lines.append(f"> {escape(shot.note)}")
    return list(filter(None, lines))


def supply(card: Card, campaign: Campaign, shot: SeenShot) -> None:
    """What is left in the quiver, with a warning when it runs low."""
    if shot.left is not None:
        card.footer += f" · {shot.left:,} × {shot.ammo} left"
        if shot.left <= campaign.number("low_ammunition"):
            ammo = escape(shot.ammo)
            card.lines.append(
                f"⚠️ **Running low:** {shot.left} × {ammo} left."
                if shot.left
                else f"⚠️ **That was the last {ammo}.**"
            )


def _who(shot: SeenShot) -> str:
    """Whoever the title's wound is on must be named with it."""
    if shot.ruling and shot.ruling.redirected:
        return f"{shot.shooter.name} → {shot.victim.name}"
    astray = shot.outcome is Outcome.HIT and shot.victim.id not in (0, shot.target.id)
    return f"{shot.shooter.name} → {shot.target.name}" + f", striking {shot.victim.name}" * astray


def shot_card(campaign: Campaign, shot: SeenShot) -> Card:
    return Card(capital(outcome(shot)), story(shot, campaign.ruleset.unit), TONES[shot.outcome], _who(shot))
