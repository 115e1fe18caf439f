"""Buttons for the hurt: shaking off shock, staunching a bleed, and letting time pass."""

from collections.abc import Sequence

from cogs.cards import presses
from cogs.cards.card import Button, short_name
from rules.combat.visibility import SeenFighter

MINUTES = 5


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


def time_buttons(fighters: Sequence[SeenFighter], as_of: int) -> list[Button]:
    if any(each.waits_on_time for each in fighters):
        return [Button(f"{MINUTES} minutes pass", presses.PassTime(as_of))]
    return []
