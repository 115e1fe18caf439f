"""One interaction on the road: read the input, play it, commit it, draw the card."""

from __future__ import annotations

from typing import TYPE_CHECKING

import discord

from cogs import announce
from cogs.cards.card import Card
from cogs.responder import Posted, Responder
from data.campaigns import NoCampaign
from data.store import Live
from rules.actions.action import Action, Done
from rules.engine.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.game import Actor, Game

if TYPE_CHECKING:
    from cogs.road import Road


class _Roles:
    """Asks for one role at a time, which spares building the whole list for every command."""

    def __init__(self, user: discord.User | discord.Member) -> None:
        self.user = user

    def __contains__(self, role: object) -> bool:
        return bool(
            role
            and isinstance(role, int)
            and isinstance(self.user, discord.Member)
            and self.user.get_role(role)
        )


def home_of(interaction: discord.Interaction) -> int:
    """The channel that holds the campaign: for a thread, the one above it."""
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0


def actor_of(interaction: discord.Interaction) -> Actor:
    user = interaction.user
    return Actor(
        user.id,
        user.display_name,
        interaction.channel_id or 0,
        _Roles(user),
        interaction.permissions.manage_guild,
    )


class Visit:
    def __init__(self, road: Road, interaction: discord.Interaction) -> None:
        self.road = road
        self.store = road.store
        self.interaction = interaction
        self.user = interaction.user
        self.reply = Responder(interaction, road.easel)
        self.campaign = 0
        """Known once the channel has been looked up."""
        self.committed = False

    @property
    def guild(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal("Bowshot plays in a server's channels, not in direct messages.")
        return self.interaction.guild_id

    async def live(self) -> Live:
        live = await self.store.in_channel(home_of(self.interaction)) if self.guild else None
        if live is None:
            raise NoCampaign
        self.campaign = live.id
        return live

    def game(self, campaign: Campaign, actor: Actor | None = None) -> Game:
        return self.road.campaigns.game(campaign, actor or actor_of(self.interaction))

    async def look(self) -> Game:
        """The campaign as this user meets it, for reading."""
        return self.game(await self.store.state(await self.live()))

    async def commit(self, live: Live, action: Action) -> tuple[Game, Done]:
        self.committed = False
        _, game, done = await self.road.campaigns.execute_in(live.id, actor_of(self.interaction), action)
        self.committed = True
        return game, done

    async def act(self, action: Action, *, in_place: bool = False) -> None:
        """With `in_place`, the card whose button was pressed becomes the result."""
        game, done = await self.commit(await self.live(), action)
        await announce.announce(self, game, done, in_place=in_place)

    async def show(self, card: Card, *, in_place: bool = False) -> None:
        await self.finish(
            card, await self.reply.replace(card) if in_place else await self.reply.send(card, private=True)
        )

    async def finish(self, card: Card, posted: Posted | None) -> None:
        if card.figure and posted:
            await self.road.easel.illustrate(card, posted)
