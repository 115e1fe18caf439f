"""The one place that answers Discord."""

import asyncio
import logging

import discord

from cogs.cards.card import Card
from cogs.core.clock import LATE, InteractionClock
from cogs.core.messages import UNDELIVERED, Posted, describe_failure, edit_arguments, send_arguments
from cogs.core.pictures import PictureQueue

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
"""Discord gives up on an interaction after 3 seconds."""
_UNKNOWN_MESSAGE, _UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED = 10008, 10062, 40060


class Expired(Exception):
    """The user has been told "did not respond" and may have tried again, so nothing must be done."""


def _code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


async def _is_member(thread: discord.Thread, user: int) -> bool:
    """False also if Discord will not say."""
    try:
        await thread.fetch_member(user)
    except UNDELIVERED:
        return False
    return True


class Responder:
    """Answers one interaction in time, keeps private what is private, and finds another way on failure."""

    def __init__(
        self, interaction: discord.Interaction, clock: InteractionClock, pictures: PictureQueue
    ) -> None:
        self.interaction = interaction
        self.pictures = pictures
        self.campaign = 0
        """The one that the buttons of its cards belong to."""
        self._clock = clock
        self._age = clock.age(interaction)
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER - self._age, self._start_deferring)
        self._deferring: asyncio.Task[None] | None = None
        self._acknowledged = False
        self._placeholder = False
        """Whether a private "thinking" message is waiting to be filled."""

    @property
    def channel(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def to_command(self) -> bool:
        return self.interaction.type is discord.InteractionType.application_command

    @property
    def on_private_card(self) -> bool:
        """Whether the button that was pressed is on a card that only this user sees."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def close(self) -> None:
        self._timer.cancel()

    async def check_not_expired(self) -> None:
        """Before anything is changed. One that looks late is acknowledged first, which settles it."""
        if self._age >= LATE or self._deferring:
            await self.defer()
            if not self._acknowledged:
                raise Expired

    async def defer(self) -> None:
        self._start_deferring()
        await self._stop_timer()

    async def send(self, card: Card, *, private: bool) -> Posted | None:
        """A public card whose reply fails is posted to the channel instead."""
        if card.file:
            # An upload counts towards the 3 seconds.
            self._start_deferring()
        await self._drop_pings_of_outsiders(card)
        await self._stop_timer()
        try:
            return await self._send(card, private=private)
        except UNDELIVERED as error:
            log.warning("A reply did not reach Discord: %s", describe_failure(error))
        return None if private else await self.post(card)

    async def post(self, card: Card) -> Posted | None:
        """A public message that is no reply, so that it shows nothing of the command."""
        await self._drop_pings_of_outsiders(card)
        channel = self.interaction.client.get_partial_messageable(self.channel)
        try:
            message = await channel.send(**send_arguments(card, self.campaign))
        except UNDELIVERED as error:
            log.warning("A card could not be posted to its channel: %s", describe_failure(error))
            return None
        return Posted(message.id, message.edit)

    async def replace(self, card: Card) -> Posted | None:
        """Turn the message whose button was pressed into this card."""
        interaction, message = self.interaction, self.interaction.message
        assert message is not None
        self.pictures.cancel(message.id)
        await self._drop_pings_of_outsiders(card)
        await self._stop_timer()
        if self._acknowledged and message.flags.ephemeral:
            # A private message can be edited only by a first response.
            return await self.send(card, private=True)
        try:
            if self._acknowledged:
                await message.edit(**edit_arguments(card, self.campaign))
                await self._dismiss_placeholder()
                return Posted(message.id, message.edit)
            await interaction.response.edit_message(**edit_arguments(card, self.campaign))
        except UNDELIVERED as error:
            if _code(error) != _ALREADY_ACKNOWLEDGED:
                log.warning("A card could not be updated: %s", describe_failure(error))
                return await self.send(card, private=message.flags.ephemeral)
        self._acknowledged = True
        return Posted(message.id, interaction.edit_original_response)

    async def edit(self, channel: int, message: int, card: Card) -> bool:
        """Bring an older card up to date. False if it is left showing what is no longer so."""
        self.pictures.cancel(message)
        old = self.interaction.client.get_partial_messageable(channel).get_partial_message(message)
        arguments = edit_arguments(card, self.campaign)
        # It may be in a private thread, where even an edit brings in whoever it pings.
        arguments["allowed_mentions"] = discord.AllowedMentions.none()
        try:
            await old.edit(**arguments)
        except UNDELIVERED as error:
            log.info("An older card could not be updated: %s", describe_failure(error))
            return _code(error) == _UNKNOWN_MESSAGE
        await self.pictures.add(card, Posted(message, old.edit), self.campaign)
        return True

    async def open_form(self, form: discord.ui.Modal) -> bool:
        """False if it is too late for that: a form can only be the first response."""
        await self._stop_timer()
        if self._acknowledged:
            return False
        try:
            await self.interaction.response.send_modal(form)
        except UNDELIVERED as error:
            log.warning("A form could not be opened: %s", describe_failure(error))
        return True

    async def _drop_pings_of_outsiders(self, card: Card) -> None:
        """Discord adds whoever is pinged in a private thread to it, and they can then read all of it."""
        thread = self.interaction.channel
        if not (isinstance(thread, discord.Thread) and thread.is_private()):
            return
        others = [user for user in card.pings if user != self.interaction.user.id]
        inside = await asyncio.gather(*(_is_member(thread, user) for user in others))
        outsiders = {user for user, is_inside in zip(others, inside, strict=True) if not is_inside}
        card.pings = {user: why for user, why in card.pings.items() if user not in outsiders}

    def _start_deferring(self) -> None:
        if not (self._deferring or self._acknowledged):
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            # Private, because a defer fixes that for the reply, and the reply may be a refusal.
            await self.interaction.response.defer(ephemeral=True, thinking=True)
        except UNDELIVERED as error:
            if _code(error) != _ALREADY_ACKNOWLEDGED:
                log.warning("An interaction could not be deferred: %s", describe_failure(error))
                return
        self._acknowledged = self._placeholder = True
        if self._age >= LATE:
            self._clock.set_by(self.interaction)

    async def _stop_timer(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def _send(self, card: Card, *, private: bool) -> Posted:
        interaction = self.interaction
        if not self._acknowledged and (posted := await self._respond(card, private=private)):
            return posted
        if self._placeholder and private:
            self._placeholder = False
            message = await interaction.edit_original_response(**edit_arguments(card, self.campaign))
            return Posted(message.id, interaction.edit_original_response)
        await self._dismiss_placeholder()
        followup = await interaction.followup.send(
            **send_arguments(card, self.campaign), ephemeral=private, wait=True
        )
        return Posted(followup.id, followup.edit)

    async def _respond(self, card: Card, *, private: bool) -> Posted | None:
        """The first response. None if it turns out that a defer which seemed to fail took its place."""
        interaction = self.interaction
        try:
            sent = await interaction.response.send_message(
                **send_arguments(card, self.campaign), ephemeral=private
            )
            message = sent.message_id or 0
        except UNDELIVERED as error:
            if _code(error) == _UNKNOWN_INTERACTION:
                raise
            # It may have landed all the same: discord.py retries a 5xx, and is then told 40060.
            log.info("A reply may not have reached Discord: %s", describe_failure(error))
            original = await interaction.original_response()
            message, self._placeholder = original.id, original.flags.loading
        self._acknowledged = True
        return None if self._placeholder else Posted(message, interaction.edit_original_response)

    async def _dismiss_placeholder(self) -> None:
        """Otherwise the next follow-up would take its place, and be private."""
        if self._placeholder:
            self._placeholder = False
            await self.interaction.edit_original_response(content="Done.")
