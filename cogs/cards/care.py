"""Buttons for the hurt: shaking off shock, staunching a bleed, and letting time pass."""

from collections.abc import Sequence

from cogs.cards.card import Button, short_name
from cogs.cards.ids import button_id
from rules.combat.visibility import SeenFighter

MINUTES = 5


def rally_buttons(campaign: int, fighters: Sequence[SeenFighter], as_of: int) -> list[Button]:
    shaken = [each.who for each in fighters if each.can_rally]
    return [
        Button(
            f"Shake it off · {short_name(who.name)}" if len(shaken) > 1 or who.npc else "Shake it off",
            button_id(campaign, "rally", who.id, as_of),
        )
        for who in shaken
    ]


def staunch_buttons(campaign: int, fighters: Sequence[SeenFighter]) -> list[Button]:
    """Characters first."""
    bleeding = sorted((each.who for each in fighters if each.bleeding), key=lambda who: who.npc)
    return [
        Button(
            f"Staunch · {short_name(who.name)}" if len(bleeding) > 1 else "Staunch",
            button_id(campaign, "staunch", who.id),
        )
        for who in bleeding
    ]


def time_buttons(campaign: int, fighters: Sequence[SeenFighter], as_of: int) -> list[Button]:
    if any(each.waits_on_time for each in fighters):
        return [Button(f"{MINUTES} minutes pass", button_id(campaign, "time", as_of))]
    return []
