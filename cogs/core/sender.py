"""Sending cards to a channel when there is no interaction to answer."""

import discord

from cogs.cards.card import Card
from cogs.core.channels import Channels
from cogs.core.messages import Posted


class Sender:
    """A `Responder` is the kind that has an interaction. This one has nobody to tell anything privately."""

    def __init__(self, channels: Channels, channel: int, campaign: int = 0) -> None:
        self.channels = channels
        self.pictures = channels.pictures
        self.channel = channel
        self.campaign = campaign
        """The one that the buttons of its cards belong to."""
        self.user = 0
        self.pressed: discord.Message | None = None
        """The message whose button it answers."""
        self.has_replied = False
        """Whether a public message is a reply to its interaction."""
        self.has_secrets = False
        """Whether what was typed must not be shown, as it would be above a public reply to a command."""

    @property
    def on_private_card(self) -> bool:
        """Whether the button that was pressed is on a card that only this user sees."""
        return self.pressed is not None and self.pressed.flags.ephemeral

    async def send(self, card: Card, *, private: bool) -> Posted | None:
        return None if private else await self.announce(card)

    async def announce(self, card: Card) -> Posted | None:
        """A public message that is no reply, so that it shows nothing of what brought it."""
        return await self.channels.post(self.channel, self.campaign, card)

    async def replace(self, card: Card) -> Posted | None:
        """Turn the message whose button was pressed into this card."""
        return await self.announce(card)

    async def acknowledge(self) -> None:
        """Tell Discord that the interaction has been dealt with, if nothing else has."""
