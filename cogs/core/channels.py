"""Posting, editing and deleting outside a reply, without asking for what Discord would forbid."""

import asyncio
import logging
from collections.abc import Awaitable
from enum import Enum, auto
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from cogs.cards.card import Card
from cogs.core.messages import TOKEN_LIFE, UNDELIVERED, Posted, describe_failure, send_arguments
from cogs.core.pictures import PictureQueue
from data.boards import Message

log = logging.getLogger(__name__)

_ASK_AGAIN_AFTER = 3600
"""Seconds. Every forbidden request counts towards a ban, so one is not soon repeated."""
_UNKNOWN_MESSAGE, _THREAD_ARCHIVED = 10008, 50083


class Delivery(Enum):
    DONE = auto()
    GONE = auto()
    """Someone has deleted the message."""
    FORBIDDEN = auto()
    FAILED = auto()
    """It may work if it is tried again."""


class _Access(NamedTuple):
    """A channel, as the last interaction there described it."""

    permissions: discord.Permissions
    thread: discord.Thread | None


async def _is_member(thread: discord.Thread, user: int) -> bool:
    """False also if Discord will not say."""
    try:
        await thread.fetch_member(user)
    except UNDELIVERED:
        return False
    return True


class Channels:
    """Where the bot has no permissions, a message can still be edited while its interaction's token lasts."""

    def __init__(self, client: discord.Client, pictures: PictureQueue) -> None:
        self.client = client
        self.pictures = pictures
        self._access = LRUCache[int, _Access](5000)
        self._refused: TTLCache[int, discord.Permissions] = TTLCache(5000, _ASK_AGAIN_AFTER)
        """The permissions that a channel seemed to give when it forbade a request."""
        self._archived: TTLCache[int, None] = TTLCache(5000, _ASK_AGAIN_AFTER)
        self._tokens: TTLCache[int, Posted] = TTLCache(500, TOKEN_LIFE)
        self._newest = LRUCache[int, int](5000)

    def note(self, interaction: discord.Interaction) -> None:
        thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
        self._access[interaction.channel_id or 0] = _Access(interaction.app_permissions, thread)
        if thread:
            # An interaction brings a thread back from the archive.
            self._archived.pop(thread.id, None)

    def ask_again(self, channel: int) -> None:
        self._refused.pop(channel, None)

    def home_of(self, channel: int) -> int:
        """The channel that holds the campaign: for a thread, the one above it."""
        thread = self._thread(channel)
        return thread.parent_id if thread else channel

    def may_edit(self, channel: int) -> bool:
        permissions = self._permissions(channel)
        refused = self._refused.get(channel) == permissions or channel in self._archived
        return permissions.view_channel and permissions.embed_links and not refused

    def may_post(self, channel: int) -> bool:
        permissions = self._permissions(channel)
        may_send = (
            permissions.send_messages_in_threads if self._thread(channel) else permissions.send_messages
        )
        return may_send and self.may_edit(channel)

    def may_attach(self, channel: int) -> bool:
        return self._permissions(channel).attach_files

    def can_reach(self, where: Message) -> bool:
        return self.may_edit(where.channel) or where.message in self._tokens

    def newest(self, channel: int) -> int:
        """The last message that the bot has shown everyone there since it started."""
        return self._newest.get(channel, 0)

    def shown(self, channel: int, posted: Posted) -> None:
        """For a public message that an interaction has made or edited."""
        self._newest[channel] = max(self.newest(channel), posted.message)
        if not self.may_edit(channel):
            self._tokens[posted.message] = posted

    async def post(self, channel: int, campaign: int, card: Card) -> Posted | None:
        if not self.may_post(channel):
            return None
        await self.drop_pings_of_outsiders(channel, card)
        try:
            message = await self.client.get_partial_messageable(channel).send(
                **send_arguments(card, campaign)
            )
        except UNDELIVERED as error:
            self._failed(channel, error)
            return None
        self._newest[channel] = max(self.newest(channel), message.id)
        return Posted(message.id, message.edit, message.delete)

    async def edit(self, where: Message, **arguments: Any) -> Delivery:  # noqa: ANN401
        # It may be in a private thread, where even an edit brings in whoever it pings.
        arguments["allowed_mentions"] = discord.AllowedMentions.none()
        if self.may_edit(where.channel):
            return await self._attempt(where, self._message(where).edit(**arguments))
        if posted := self._tokens.get(where.message):
            return await self._attempt(where, posted.edit(**arguments))
        return Delivery.FORBIDDEN

    async def delete(self, where: Message) -> bool:
        """Whether it is gone."""
        if self.may_edit(where.channel):
            delivery = await self._attempt(where, self._message(where).delete())
        elif (posted := self._tokens.get(where.message)) and posted.delete:
            delivery = await self._attempt(where, posted.delete())
        else:
            return False
        return delivery in (Delivery.DONE, Delivery.GONE)

    async def fetch(self, where: Message) -> discord.Message | None:
        permissions = self._permissions(where.channel)
        if not (permissions.view_channel and permissions.read_message_history):
            return None
        try:
            return await self._message(where).fetch()
        except UNDELIVERED:
            return None

    async def drop_pings_of_outsiders(self, channel: int, card: Card, insider: int = 0) -> None:
        """Discord adds whoever is pinged in a private thread to it, and they can then read all of it."""
        thread = self._thread(channel) if card.pings else None
        if not (thread and thread.is_private()):
            return
        others = [user for user in card.pings if user != insider]
        inside = await asyncio.gather(*(_is_member(thread, user) for user in others))
        outsiders = {user for user, is_inside in zip(others, inside, strict=True) if not is_inside}
        card.pings = {user: why for user, why in card.pings.items() if user not in outsiders}

    def _permissions(self, channel: int) -> discord.Permissions:
        """Where there has been no interaction since the bot started, only trying will tell."""
        access = self._access.get(channel)
        return access.permissions if access else discord.Permissions.all()

    def _thread(self, channel: int) -> discord.Thread | None:
        if access := self._access.get(channel):
            return access.thread
        found = self.client.get_channel(channel)
        return found if isinstance(found, discord.Thread) else None

    def _message(self, where: Message) -> discord.PartialMessage:
        return self.client.get_partial_messageable(where.channel).get_partial_message(where.message)

    async def _attempt(self, where: Message, request: Awaitable[object]) -> Delivery:
        try:
            await request
        except UNDELIVERED as error:
            return self._failed(where.channel, error)
        return Delivery.DONE

    def _failed(self, channel: int, error: Exception) -> Delivery:
        log.info("A message could not be posted, edited or deleted: %s", describe_failure(error))
        if isinstance(error, discord.HTTPException) and error.code == _THREAD_ARCHIVED:
            self._archived[channel] = None
            return Delivery.FORBIDDEN
        if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_MESSAGE:
            return Delivery.GONE
        if isinstance(error, discord.Forbidden | discord.NotFound):
            self._refused[channel] = self._permissions(channel)
            return Delivery.FORBIDDEN
        return Delivery.FAILED
