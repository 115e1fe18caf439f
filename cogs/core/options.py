"""Declaring a command: the options that many share are described and completed once."""

import inspect
from collections.abc import Callable
from functools import wraps
from types import MethodType
from typing import Any

import discord
from discord import app_commands

from cogs.core.autocomplete import Completer, completer
from cogs.core.dispatch import Handler, Request, serve
from cogs.core.suggestions import equipment, people, rulebook

Option = str | tuple[str, Completer]
"""A description, and what completes it."""

ACTOR = completer(people.actors, several=True)
READABLE: Option = ("Whose; yours if left out", completer(people.characters))
NPC: Option = ("An NPC, a group, or a list", completer(people.npcs, several=True))
PEOPLE = completer(people.targets_and_groups, several=True)
_SHARED: dict[str, Option] = {
    "character": ("Who does it, if not your active character. A GM can name a group, a list or party", ACTOR),
    "target": (
        "Whom to attack. A group shares out a list",
        completer(people.attack_targets, several=True, unset=["Straw Butt"]),
    ),
    "distance": "Such as 120, 40 yards or 36.5 m. Left out, it comes from positions or your last shot",
    "weapon": ("Your last weapon if left out", completer(equipment.missile_weapons)),
    "ammo": ("Your last ammunition if left out", completer(equipment.ammunition)),
    "at": ("The body part to aim at, in rules that have locations", completer(people.parts)),
    "modifier": "A bonus or penalty, such as -10",
    "crowd": ("Who else is exposed, with commas between", PEOPLE),
    "template": ("A ready-made sheet and gear", completer(rulebook.templates)),
    "stats": "Names and numbers, such as: strength 12, initiative 40",
    "unaware": "The target does not see it coming",
    "roll": "The attack's die, rolled by hand",
    "note": "A few words for the card",
    "allow": "GM: allow an attack that the rules refuse",
    "mode": ("How to strike with the weapon", completer(equipment.modes)),
    "rounds": "It ends by itself after this many rounds",
    "location": ("Where on the body, in rules that have locations", completer(people.locations)),
    "count": "How many",
    "condition": ("Such as prone, or a label of your own", completer(rulebook.conditions)),
    "off": "Lift the condition instead",
    "fatigue": "Set fatigue to this, in rules that have it",
}


def command(
    name: str | None = None, /, **options: Option
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Makes a slash command of a cog's `method(self, ctx, ...)`. The docstring is its description."""

    def decorate(method: Handler) -> app_commands.Command[Any, ..., None]:
        parameters = list(inspect.signature(method).parameters)[2:]
        declared = {each: options.get(each) or _SHARED[each] for each in parameters}
        descriptions = {key: each if isinstance(each, str) else each[0] for key, each in declared.items()}
        completers = {key: each[1] for key, each in declared.items() if not isinstance(each, str)}

        @wraps(method)
        async def callback(cog: object, interaction: discord.Interaction, /, **given: object) -> None:
            for key, each in completers.items():
                if isinstance(typed := given[key], str):
                    given[key] = each.value_of(typed)
            await serve(interaction, Request(MethodType(method, cog), given))

        made: app_commands.Command[Any, ..., None] = app_commands.command(name=name or method.__name__)(
            callback
        )
        app_commands.describe(**descriptions)(made)
        for key, each in completers.items():
            made.autocomplete(key)(each.suggest)
        return made

    return decorate
