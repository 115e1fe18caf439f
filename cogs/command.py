"""What makes a command a few lines: the options that many share, described and completed once."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from cogs import autocomplete as ac
from cogs.cards.card import Card
from cogs.road import Work, road_of
from cogs.visit import Visit
from rules.actions.action import Action
from rules.model.game import Game

Option = str | tuple[str, ac.Completer]
"""A description, and what completes it."""
Callback = Callable[..., Coroutine[Any, Any, None]]

ACTOR = ac.completer(ac.actors)
READABLE: Option = ("Whose; yours if left out", ac.completer(ac.characters))
NPC: Option = ("An NPC, or a group of them", ac.completer(ac.npcs))
PEOPLE = ac.completer(ac.targets_and_groups, several=True)
_SHARED: dict[str, Option] = {
    "character": ("Who does it, if not your active character. A GM can name anyone", ACTOR),
    "target": ("Whom to shoot at", ac.completer(ac.targets, unset=["Straw Butt"])),
    "distance": "Such as 120, 40 yards or 36.5 m. Left out, it comes from positions or your last shot",
    "weapon": ("Your last weapon if left out", ac.completer(ac.weapons)),
    "ammo": ("Your last ammunition if left out", ac.completer(ac.ammunition)),
    "at": ("The body part to aim at", ac.completer(ac.parts)),
    "modifier": "A bonus or penalty, such as -10",
    "crowd": ("Who else is exposed, with commas between", PEOPLE),
    "template": ("A ready-made sheet and gear", ac.completer(ac.templates)),
    "stats": "Such as: archery 65, dodge 50, str 12",
    "count": "How many",
    "condition": ("Such as prone", ac.completer(ac.conditions)),
    "off": "Lift the condition instead",
    "fatigue": "Set fatigue to this",
}


def command(
    name: str | None = None, /, **options: Option
) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    """The docstring is the command's description."""

    def decorate(callback: Callback) -> app_commands.Command[Any, ..., None]:
        for parameter in list(inspect.signature(callback).parameters)[2:]:
            option = options.get(parameter) or _SHARED[parameter]
            app_commands.describe(**{parameter: option if isinstance(option, str) else option[0]})(callback)
            if not isinstance(option, str):
                app_commands.autocomplete(**{parameter: option[1]})(callback)
        return app_commands.command(name=name or callback.__name__)(callback)

    return decorate


async def serve(interaction: discord.Interaction, work: Work) -> None:
    await road_of(interaction).serve(interaction, work)


async def act(interaction: discord.Interaction, action: Action) -> None:
    await road_of(interaction).serve(interaction, lambda visit: visit.act(action))


async def show(interaction: discord.Interaction, draw: Callable[[Game], Card]) -> None:
    """Answer privately, changing nothing."""

    async def work(visit: Visit) -> None:
        await visit.show(draw(await visit.look()))

    await serve(interaction, work)
