"""A simulated server with the bot, a GM and two players in one channel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from simcord.backend.serializers import user_payload

from bot.client import Bowshot, create_bot
from cogs.cards.card import Card

GM, PLAYERS = "Gwen (GM)", ("Ann", "Bob")


def button_labels(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each.label or "" for row in rows for each in row.children if isinstance(each, discord.Button)]


class Stage:
    def __init__(self, env: simcord.Env, bot: Bowshot) -> None:
        self.env, self.bot = env, bot
        env.backend.bot_user.name = "Bowshot"
        # Always in this order: simcord then gives the same ids, by which the database knows them.
        guild = env.create_guild("Bowshot demo")
        self.channel = guild.create_text_channel(
            "skirmish", topic="Type / for the commands. Change seats with “Viewing as”."
        )
        self.people = {name: guild.add_member(env.create_user(name)) for name in (*PLAYERS, GM)}

    async def type(self, who: str, command: str, /, **options: Any) -> simcord.InteractionResult:  # noqa: ANN401
        return await self.people[who].slash(self.channel, command, **options)

    def newest_button(self, who: str, start: str) -> tuple[discord.Message, str] | None:
        """Of those that they can see and whose label begins so: its message, and its whole label."""
        messages = reversed(self.channel.history(viewer=self.people[who]))
        buttons = ((message, label) for message in messages for label in button_labels(message))
        return next((each for each in buttons if each[1].startswith(start)), None)

    def tell_privately(self, who: str, card: Card) -> None:
        """As the bot, though no command was given to it."""
        backend, person = self.env.backend, self.people[who]
        backend.create_message(
            self.channel.id,
            backend.bot_user.id,
            embeds=[dict(card.embed().to_dict())],
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={
                "id": str(backend.snowflake()),
                "type": discord.InteractionType.component.value,
                "user": user_payload(backend.get_user(person.id)),
                "authorizing_integration_owners": {},
            },
            broadcast=False,
        )

    async def has_campaign(self) -> bool:
        return await self.bot.store.campaign_in(self.channel.id) is not None


@asynccontextmanager
async def open_stage(database: Path, rng: Random | None = None) -> AsyncIterator[Stage]:
    bot = create_bot(database, rng=rng)
    # simcord shows no reply until the board is edited, so pacing the edits would hold every reply up.
    bot.dispatcher.upkeep.edit_every = 0
    try:
        async with simcord.run(bot, settle_timeout=30, check_errors=False) as env:
            stage = Stage(env, bot)
            # Ids come from simcord's clock, which starts at the same moment every time. Left there, a new
            # message would take the id that the log holds for a card of an earlier run.
            await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
            yield stage
    finally:
        # simcord never closes the bot, and the database's thread would keep the process alive.
        await bot.close()
