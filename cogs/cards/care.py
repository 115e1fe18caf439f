"""Buttons and cards for the hurt: shaking off shock, staunching, treating, and letting time pass."""

from collections.abc import Sequence

from cogs.cards import presses
from cogs.cards.card import ROW, Button, Card, Tone, in_rows, short_name
from cogs.cards.ids import Press
from cogs.cards.text import escape
from rules.actions.effects.care import OpenTry
from rules.actions.effects.time import Unattended
from rules.combat import roster
from rules.combat.seen import SeenFighter
from rules.combat.visibility import Viewer
from rules.combat.wording import called
from rules.model.game import Game
from rules.model.parts import needs_treatment
from rules.parsing.text import DAY, HOUR, NIGHT, span

MINUTES = 5
_LENGTHS = (HOUR, NIGHT, DAY, 5 * DAY, 30 * DAY)


class Treat(Press, frozen=True, tag="treat"):
    patient: int


class ChooseTime(Press, frozen=True, tag="rest"):
    pass


def rally_buttons(fighters: Sequence[SeenFighter], as_of: int) -> list[Button]:
    shaken = [each.who for each in fighters if each.can_rally]
    return [
        Button(
            f"Shake it off · {short_name(who.name)}" if len(shaken) > 1 or who.npc else "Shake it off",
            presses.ShakeItOff(who.id, as_of),
        )
        for who in shaken
    ]


def staunch_buttons(fighters: Sequence[SeenFighter]) -> list[Button]:
    """Characters first."""
    bleeding = sorted((each.who for each in fighters if each.bleeding), key=lambda who: who.npc)
    return [
        Button(
            f"Staunch · {short_name(who.name)}" if len(bleeding) > 1 else "Staunch",
            presses.Staunch(who.id),
        )
        for who in bleeding
    ]


def treat_buttons(game: Game, fighters: Sequence[SeenFighter]) -> list[Button]:
    """For those with a wound that could be treated now."""
    found = filter(None, (roster.by_id(game, each.who.id) for each in fighters))
    hurt = [each.who for each in found if needs_treatment(each)]
    return [
        Button(f"Treat · {short_name(who.name)}" if len(hurt) > 1 else "Treat", Treat(who.id)) for who in hurt
    ]


def time_buttons(fighters: Sequence[SeenFighter], as_of: int) -> list[Button]:
    if any(each.waits_on_time for each in fighters):
        return [Button(f"{MINUTES} minutes pass", presses.PassTime(as_of))]
    return []


def rest_button() -> Button:
    """For a GM, who is then asked how long."""
    return Button("Let time pass", ChooseTime())


def how_long_card(as_of: int) -> Card:
    buttons = [Button(span(each), presses.PassTime(as_of, each)) for each in _LENGTHS]
    return Card(
        "How long?", ["/gm time takes any length, up to a year."], Tone.WAITING, rows=in_rows(buttons)
    )


def unattended_card(game: Game, unattended: Unattended, go_on: Button) -> Card:
    """For the GM alone."""
    lines = []
    if unattended.bleeding:
        names = escape(called([each.who for each in unattended.bleeding]))
        lines.append(f"**Bleeding:** {names}. It can kill within minutes.")
    if unattended.could_die:
        names = escape(called([each.who for each in unattended.could_die]))
        lines.append(f"**Could die of shock or a coma:** {names}. /gm condition with off brings them round.")
    if unattended.treatable:
        names = escape(called([each.who for each in unattended.treatable]))
        lines.append(f"**Untreated:** {names}. Such wounds heal slowly, and can be infected.")
    viewer = Viewer.private(game)
    here = [each for each in unattended.bleeding if roster.by_id(game, each.id)]
    staunch = staunch_buttons([viewer.fighter(each) for each in here[:ROW]])
    treat = treat_buttons(game, [viewer.fighter(each) for each in unattended.treatable[:ROW]])
    rows = [*in_rows(staunch), *in_rows(treat), [go_on]]
    return Card("See to them first?", lines, Tone.WAITING, footer="No time has passed yet.", rows=rows)


def try_label(open_try: OpenTry, *, among_wounds: bool) -> str:
    each = open_try.offered
    if among_wounds:
        return f"{short_name(each.patient.name)}: {each.name} · {each.chance}%"
    return f"{short_name(each.physician.name)} · {each.chance}%"


def _try_line(open_try: OpenTry) -> str:
    each, better = open_try
    wound = escape(f"{each.patient.name}, {each.name}")
    line = f"**{wound}**: {escape(each.physician.name)} has {each.chance}%."
    if each.is_surgery:
        line += " If it fails, the wound bleeds."
    if better:
        line += f" **{escape(better.physician.name)} has {better.chance}%, and would lose their try.**"
    return line


def tries_card(title: str, footer: str, best: Sequence[OpenTry], buttons: list[Button]) -> Card:
    """`best` has the best try at each wound."""
    return Card(title, [_try_line(each) for each in best], Tone.WAITING, footer=footer, rows=in_rows(buttons))
