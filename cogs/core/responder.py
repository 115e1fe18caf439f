"""The one place that answers Discord."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from cogs.cards import notices
from cogs.cards.card import Card
from cogs.core.channels import Channels, Delivery
from cogs.core.clock import LATE, InteractionClock
from cogs.core.messages import UNDELIVERED, Posted, describe_failure, edit_arguments, send_arguments
from cogs.core.sender import Sender
from data.boards import Message

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
"""Discord gives up on an interaction after 3 seconds."""
_UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED = 10062, 40060


class Expired(Exception):
    """The user has been told "did not respond" and may have tried again, so nothing must be done."""


def _code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def _is_refused(error: Exception) -> bool:
    """Whether Discord would not take this very message, though it may take another."""
    status = error.status if isinstance(error, discord.HTTPException) else 0
    return status in (400, 413) and _code(error) != _ALREADY_ACKNOWLEDGED


class Responder(Sender):
    """Answers one interaction in time, keeps private what is private, and finds another way on failure."""

    def __init__(self, interaction: discord.Interaction, clock: InteractionClock, channels: Channels) -> None:
        super().__init__(channels, interaction.channel_id or 0)
        channels.note(interaction)
        self.interaction = interaction
        self.user, self.pressed = interaction.user.id, interaction.message
        self._clock = clock
        self._age = clock.age(interaction)
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER - self._age, self._start_deferring)
        self._deferring: asyncio.Task[None] | None = None
        self._acknowledged = False
        self._placeholder = False
        """Whether a private "thinking" message is waiting to be filled."""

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
        posted = await self._reply(card, private=private)
        return posted if posted or private else await super().announce(card)

    async def announce(self, card: Card) -> Posted | None:
        """It is a reply all the same if a command has had no other, or if the bot may not post here."""
        if self.pressed is None and not (self._acknowledged or self._deferring or self.has_secrets):
            return await self.send(card, private=False)
        if posted := await super().announce(card):
            return posted
        # Anyone can read a command's options from a public reply to it.
        if self.has_secrets and self.interaction.type is discord.InteractionType.application_command:
            return None
        return await self._reply(card, private=False)

    async def replace(self, card: Card) -> Posted | None:
        interaction, message = self.interaction, self.pressed
        assert message is not None
        self.pictures.cancel(message.id)
        await self.channels.drop_pings_of_outsiders(self.channel, card, self.user)
        await self._stop_timer()
        if self._acknowledged:
            return await self._replace_late(message, card)
        try:
            await interaction.response.edit_message(**edit_arguments(card, self.campaign))
        except UNDELIVERED as error:
            if _code(error) != _ALREADY_ACKNOWLEDGED:
                log.warning("A card could not be updated: %s", describe_failure(error))
                return await self.send(card, private=message.flags.ephemeral)
        self._acknowledged = True
        posted = Posted(message.id, interaction.edit_original_response)
        if not message.flags.ephemeral:
            self.channels.shown(self.channel, posted)
        return posted

    async def acknowledge(self) -> None:
        await self._stop_timer()
        if self._placeholder or (self.pressed is None and not self._acknowledged):
            await self.send(Card("Done"), private=True)
        elif self.pressed and not self._acknowledged:
            try:
                await self.interaction.response.defer()
            except UNDELIVERED as error:
                log.info("A press may not have been acknowledged: %s", describe_failure(error))
            self._acknowledged = True
            if not self.on_private_card:
                self.channels.shown(
                    self.channel, Posted(self.pressed.id, self.interaction.edit_original_response)
                )

    async def open_form(self, form: discord.ui.Modal) -> bool:
        """False if it is too late for that: a form can only be the first response."""
        await self._stop_timer()
        if self._acknowledged:
            return False
        try:
            await self.interaction.response.send_modal(form)
        except UNDELIVERED as error:
            log.warning("A form could not be opened: %s", describe_failure(error))
            if _is_refused(error):
                await self.send(notices.not_shown(has_file=False), private=True)
        return True

    async def _reply(self, card: Card, *, private: bool) -> Posted | None:
        if card.file:
            # An upload counts towards the 3 seconds.
            self._start_deferring()
        await self.channels.drop_pings_of_outsiders(self.channel, card, self.user)
        await self._stop_timer()
        try:
            posted = await self._send(card, private=private)
        except UNDELIVERED as error:
            log.warning("A reply did not reach Discord: %s", describe_failure(error))
            if private and _is_refused(error):
                with suppress(*UNDELIVERED):
                    await self._send(notices.not_shown(has_file=card.file is not None), private=True)
            return None
        if not private:
            self.has_replied = True
            self.channels.shown(self.channel, posted)
        return posted

    async def _replace_late(self, message: discord.Message, card: Card) -> Posted | None:
        """A private message can be edited only by a first response."""
        if message.flags.ephemeral:
            return await self.send(card, private=True)
        edit = partial(self.channels.edit, Message(self.channel, message.id))
        if await edit(**edit_arguments(card, self.campaign)) is Delivery.DONE:
            return Posted(message.id, edit)
        return await self.announce(card)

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
        return Posted(followup.id, followup.edit, followup.delete)

    async def _respond(self, card: Card, *, private: bool) -> Posted | None:
        """The first response. None if it turns out that a defer which seemed to fail took its place."""
        interaction = self.interaction
        try:
            sent = await interaction.response.send_message(
                **send_arguments(card, self.campaign), ephemeral=private
            )
            message = sent.message_id or 0
        except UNDELIVERED as error:
            if _code(error) == _UNKNOWN_INTERACTION or _is_refused(error):
                raise
            # It may have landed all the same: discord.py retries a 5xx, and is then told 40060.
            log.info("A reply may not have reached Discord: %s", describe_failure(error))
            original = await interaction.original_response()
            message, self._placeholder = original.id, original.flags.loading
        self._acknowledged = True
        if self._placeholder:
            return None
        return Posted(message, interaction.edit_original_response, interaction.delete_original_response)

    async def _dismiss_placeholder(self) -> None:
        """Otherwise the next follow-up would take its place, and be private."""
        if self._placeholder:
            self._placeholder = False
            await self.interaction.edit_original_response(content="Done.")
