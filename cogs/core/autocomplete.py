"""Suggestions as people type. No check runs for these, so each goes through the same filters as a command."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, NamedTuple

import discord
from discord.app_commands import Choice

from cogs.cards.text import clip, size
from cogs.core.context import actor_of, home_of
from cogs.core.dispatch import dispatcher_of
from data.campaigns import NoCampaign
from rules.engine.errors import Refusal
from rules.model.game import Game
from rules.parsing.names import HINT, Names, without_hint

MOST, LONGEST = 25, 100
"""Discord's limits on how many choices there are, and on the length of each."""


class Typed(NamedTuple):
    """The command's other options, as far as suggestions depend on them."""

    character: str | None
    weapon: str | None
    target: str | None
    name: str | None


Suggestions = Iterable[tuple[str, str]]
"""Names, each with a hint."""
Source = Callable[[Game, Typed, str], Suggestions]


class Completer(NamedTuple):
    suggest: Callable[[discord.Interaction, Any], Coroutine[Any, Any, list[Choice[Any]]]]
    several: bool = False
    """Whether the option is a list, with commas between."""

    def value_of(self, typed: str) -> str:
        return _without_hints(typed, several=self.several)


def _without_hints(typed: str, *, several: bool = False) -> str:
    """After an edit, a paste or a change of channel, Discord's apps send a choice's label as its value."""
    parts = typed.split(",") if several else [typed]
    return ",".join(map(without_hint, parts))


def choice(name: str, hint: str) -> Choice[str]:
    """`_without_hints` must get the value back from the label, so a hint has no comma."""
    # Names are matched without their spacing, so this one still finds its owner.
    value = name.replace(HINT, HINT.strip())
    if not hint or size(value + HINT) >= LONGEST - 1:
        return Choice(name=value, value=value)
    return Choice(name=clip(value + HINT + hint.replace(", ", HINT).replace(",", ""), LONGEST), value=value)


async def campaign_view(interaction: discord.Interaction) -> tuple[int, Game] | None:
    campaigns = dispatcher_of(interaction).campaigns
    try:
        campaign = await campaigns.find(home_of(interaction))
    except NoCampaign:
        return None
    return campaign, await campaigns.view_in(campaign, actor_of(interaction))


def completer(source: Source, *, several: bool = False, unset: Iterable[str] = ()) -> Completer:
    """With `several`, the last of a comma list is completed. `unset` serves a channel with no campaign."""

    async def suggest(interaction: discord.Interaction, current: str) -> list[Choice[str]]:
        current = _without_hints(current, several=several)
        done, _, text = current.rpartition(",") if several else ("", "", current)
        done = f"{done}, " if done else ""
        others = (getattr(interaction.namespace, option) for option in Typed._fields)
        typed = Typed(*(each and _without_hints(each) for each in others))
        found = await campaign_view(interaction)
        choices: dict[str, str] = {}
        try:
            for name, hint in source(found[1], typed, text.strip()) if found else among(unset, text):
                if size(done + name) <= LONGEST:
                    choices.setdefault(done + name, hint)
                if len(choices) == MOST:
                    break
        except Refusal:
            return []
        return [choice(name, hint) for name, hint in choices.items()]

    return Completer(suggest, several)


def among(names: Iterable[str], text: str) -> Suggestions:
    return Names((name, "") for name in names).containing(text)


def hinted(pairs: Iterable[tuple[str, str]], text: str) -> Suggestions:
    return Names(pairs).containing(text)
