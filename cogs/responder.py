"""The one place that answers Discord."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import aiohttp
import discord

from cogs import images
from cogs.cards.card import PICTURE, Card, Controls
from rules.engine.errors import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
"""Discord gives up on an interaction after 3 seconds."""
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)


class Posted(NamedTuple):
    message: int
    edit: Callable[..., Awaitable[object]]


def message_parts(card: Card) -> dict[str, Any]:
    parts: dict[str, Any] = {"content": card.content(), "embed": card.embed()}
    if card.rows:
        parts["view"] = Controls(card.rows)
    if card.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(user) for user in card.pings][:100]
        )
    if card.file:
        parts["file"] = discord.File(io.BytesIO(card.file[1]), card.file[0])
    return parts


def edit_parts(card: Card) -> dict[str, Any]:
    """An old picture may show what is no longer so. It goes, and a new one follows."""
    return {"view": None, "attachments": []} | message_parts(card)


class Responder:
    """Answers in time, keeps private what is private, and finds another way if a reply fails."""

    def __init__(self, interaction: discord.Interaction, easel: "Easel") -> None:
        self.interaction = interaction
        self._easel = easel
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)
        self._deferring: asyncio.Task[bool] | None = None

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> bool:
        try:
            # Private, because a defer fixes that for the reply, and the reply may be a refusal.
            await self.interaction.response.defer(ephemeral=True, thinking=True)
        except UNDELIVERED as error:
            log.warning("A slow command could not be deferred: %s", _plain(error))
            return False
        return True

    def close(self) -> None:
        self._timer.cancel()

    async def _was_deferred(self) -> bool:
        """True once, if a private placeholder is waiting to be filled."""
        self._timer.cancel()
        deferring, self._deferring = self._deferring, None
        return deferring is not None and await deferring

    async def send(self, card: Card, *, private: bool) -> Posted | None:
        interaction = self.interaction
        try:
            if await self._was_deferred():
                if private:
                    parts = message_parts(card)
                    parts["attachments"] = [parts.pop("file")] if card.file else []
                    message = await interaction.edit_original_response(**parts)
                    return Posted(message.id, interaction.edit_original_response)
                await interaction.edit_original_response(content="Done.")
            if interaction.response.is_done():
                followup = await interaction.followup.send(
                    **message_parts(card), ephemeral=private, wait=True
                )
                return Posted(followup.id, followup.edit)
            sent = await interaction.response.send_message(**message_parts(card), ephemeral=private)
            return Posted(sent.message_id or 0, interaction.edit_original_response)
        except UNDELIVERED as error:
            log.warning("A reply did not reach Discord: %s", _plain(error))
        return None if private else await self._post(card)

    async def _post(self, card: Card) -> Posted | None:
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            message = await channel.send(**message_parts(card))
        except UNDELIVERED as error:
            log.warning("Nor could its card be posted to the channel; /status shows it: %s", _plain(error))
            return None
        return Posted(message.id, message.edit)

    async def replace(self, card: Card) -> Posted | None:
        """Turn the message whose button was pressed into this card."""
        interaction, message = self.interaction, self.interaction.message
        assert message is not None
        self._easel.withdraw(message.id)
        try:
            if not await self._was_deferred():
                await interaction.response.edit_message(**edit_parts(card))
                return Posted(message.id, interaction.edit_original_response)
            if not message.flags.ephemeral:
                await interaction.edit_original_response(content="Done.")
                await message.edit(**edit_parts(card))
                return Posted(message.id, message.edit)
            await interaction.edit_original_response(**edit_parts(card))
            return Posted(message.id, interaction.edit_original_response)
        except UNDELIVERED as error:
            log.warning("A card could not be updated: %s", _plain(error))
        return await self.send(card, private=message.flags.ephemeral)

    async def revise(self, channel: int, message: int, card: Card) -> Posted | None:
        """Bring an older card up to date, where Discord still allows it."""
        self._easel.withdraw(message)
        old = self.interaction.client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await old.edit(**edit_parts(card))
        except UNDELIVERED as error:
            log.info("An older card could not be updated: %s", _plain(error))
            return None
        return Posted(message, old.edit)

    async def open_form(self, form: discord.ui.Modal) -> None:
        if self._deferring or self.interaction.response.is_done():
            raise Refusal("The form could not be opened this time. Please do that again.")
        self._timer.cancel()
        await self.interaction.response.send_modal(form)


class Easel:
    """Adds a picture to a card that is already out, so that it can neither delay nor lose a result."""

    def __init__(self) -> None:
        # One at a time, which bounds their memory.
        self._drawing = asyncio.Lock()
        self._wanted: dict[int, Card] = {}

    def withdraw(self, message: int) -> None:
        """The message is about to show another card, which a late picture must not overwrite."""
        self._wanted.pop(message, None)

    async def illustrate(self, card: Card, posted: Posted) -> None:
        assert card.figure is not None
        self._wanted[posted.message] = card
        try:
            async with self._drawing:
                png = await asyncio.to_thread(images.draw, card.figure)
            file = discord.File(io.BytesIO(png), PICTURE, description=images.describe(card.figure))
            if self._wanted.get(posted.message) is card:
                await posted.edit(embed=card.embed(picture=True), attachments=[file])
        except UNDELIVERED as error:
            log.warning("A picture could not be added to its card: %s", _plain(error))
        except Exception:
            log.exception("A picture could not be drawn")
        finally:
            if self._wanted.get(posted.message) is card:
                self.withdraw(posted.message)


def _plain(error: Exception) -> str:
    """A connection error's own text may hold the URL, and with it the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
