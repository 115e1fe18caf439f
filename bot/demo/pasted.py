"""A command that was pasted or typed in full. Discord's own box would have filled its options in."""

import re
from contextlib import suppress

from discord import AppCommandOptionType as Kind
from discord.app_commands import Command, Parameter
from simcord import InteractionResult, SetupError

from bot.demo.stage import Stage
from cogs.cards.card import Card, Tone
from cogs.cards.text import escape

_PICKED = (Kind.attachment, Kind.user, Kind.role)
_BOOLEANS = {"true": True, "false": False}


class Unreadable(Exception):
    """It says why."""


def _value(option: Parameter, typed: str) -> object:
    if option.type in _PICKED:
        raise Unreadable(f"Its {option.display_name} option cannot be pasted.")
    for choice in option.choices:
        if choice.name.casefold() == typed.casefold():
            return choice.value
    # What cannot be converted is left as typed, for simcord to refuse.
    with suppress(ValueError, KeyError):
        if option.type is Kind.integer:
            return int(typed)
        if option.type is Kind.number:
            return float(typed)
        if option.type is Kind.boolean:
            return _BOOLEANS[typed.lower()]
    return typed


def _read(stage: Stage, text: str) -> tuple[str, dict[str, object]]:
    """Words before any `name:` are the first option's."""
    text = " ".join(text.split()).removeprefix("/")
    commands = (each for each in stage.bot.tree.walk_commands() if isinstance(each, Command))
    command = next((each for each in commands if f"{text} ".startswith(f"{each.qualified_name} ")), None)
    if command is None:
        raise Unreadable("There is no such command.")
    options = {each.display_name: each for each in command.parameters}
    rest = text.removeprefix(command.qualified_name)
    if not options:
        if rest:
            raise Unreadable(f"/{command.qualified_name} has no options.")
        return command.qualified_name, {}
    unnamed, *named = re.split(rf" ({'|'.join(options)}):", rest)
    typed = {next(iter(options)): unnamed} if unnamed else {}
    typed |= dict(zip(named[::2], named[1::2], strict=True))
    return command.qualified_name, {name: _value(options[name], each.strip()) for name, each in typed.items()}


async def play_pasted(stage: Stage, who: str, text: str) -> InteractionResult | None:
    """Play it, or tell the sender alone why not: a GM's command may name what is secret."""
    try:
        command, options = _read(stage, text)
        return await stage.type(who, command, **options)
    except (Unreadable, SetupError) as error:
        lines = [escape(str(error)), "Type `/` and pick the command from the list."]
        stage.tell_privately(who, Card("Not done", lines, Tone.REFUSED))
        return None
