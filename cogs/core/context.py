"""What a command, a button or a form works with: who asked, where, and the way to play and to answer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

import discord

from cogs.cards.card import Card
from cogs.core.publish import Publisher
from cogs.core.responder import Responder
from data.campaigns import Campaigns, NoCampaign, Result
from rules.actions.action import Action
from rules.combat.seen import SeenEntry
from rules.combat.visibility import Viewer
from rules.engine.errors import NoEntry, Refusal
from rules.model.game import Actor, Game


def home_of(interaction: discord.Interaction) -> int:
    """The channel that holds the campaign: for a thread, the one above it."""
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0


def actor_of(interaction: discord.Interaction) -> Actor:
    user = interaction.user
    # discord.py's public accessors leave out every role that is not cached, and none is before the server
    # has arrived, or where only the commands were installed. This is the list that Discord sent.
    roles = user._roles if isinstance(user, discord.Member) else ()
    admin = interaction.permissions.manage_guild
    return Actor(user.id, user.display_name, interaction.channel_id or 0, roles, admin)


class Context:
    def __init__(
        self, interaction: discord.Interaction, campaigns: Campaigns, reply: Responder, publisher: Publisher
    ) -> None:
        self.interaction = interaction
        self.campaigns = campaigns
        self.log = campaigns.log
        self.reply = reply
        self.publisher = publisher
        self.actor = actor_of(interaction)
        self.home = home_of(interaction)
        self.committed = False
        """Whether the last action that was tried is on disk."""

    @property
    def campaign(self) -> int:
        """Its id, once the channel has been looked up."""
        return self.reply.campaign

    @property
    def picked(self) -> list[str]:
        """What was chosen, in a menu."""
        return cast("dict[str, list[str]]", self.interaction.data).get("values", [])

    @property
    def guild(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal("Bowshot plays in a server's channels, not in direct messages.")
        return self.interaction.guild_id

    async def need_campaign(self) -> int:
        if self.guild:
            self.reply.campaign = await self.campaigns.find(self.home)
        return self.campaign

    async def find_campaign(self) -> int:
        """0 if the channel has none."""
        with suppress(NoCampaign):
            return await self.need_campaign()
        return 0

    async def game(self) -> Game:
        """The campaign as this user meets it, for reading."""
        return await self.campaigns.view_in(await self.need_campaign(), self.actor)

    async def seen_entry(self, entry: int, viewer: Viewer) -> SeenEntry:
        found = (await self.log.get(self.campaign, [entry])).get(entry)
        seen = viewer.entry(found) if found else None
        if not seen:
            raise NoEntry(entry)
        return seen

    async def play(
        self, action: Action, *, in_place: bool = False, buttons: bool = True, step: str = ""
    ) -> None:
        """With `in_place`, the card whose button was pressed becomes the result. `step` is used up by it."""
        self.committed = False
        campaign = await self.need_campaign()
        await self.reply.check_not_expired()
        result = await self.campaigns.execute_in(campaign, self.actor, action, step=step)
        await self.publish(result, in_place=in_place, buttons=buttons)

    async def play_in_turn(
        self, actions: Sequence[Action], *, in_place: bool = False, step: str = ""
    ) -> None:
        """Each is an entry of its own. Only the last card has buttons: the others are followed at once."""
        for action in actions[:-1]:
            await self.play(action, buttons=False, step=step)
            step = ""
        await self.play(actions[-1], in_place=in_place, step=step)

    async def publish(self, result: Result, *, in_place: bool = False, buttons: bool = True) -> None:
        left = self.campaign
        self.reply.campaign, self.committed = result.campaign, True
        await self.publisher.publish(self.reply, result, in_place=in_place, buttons=buttons)
        if left and left != result.campaign:
            await self.publisher.upkeep.check_campaign(left)

    async def remind(self, card: Card) -> None:
        """Show everyone a reminder."""
        await self.reply.check_not_expired()
        await self.publisher.remind(self.reply, card)
        await self.reply.acknowledge()
        await self.publisher.upkeep.after_other_message(self.reply)

    async def show(self, card: Card, *, in_place: bool = False) -> None:
        """Answer privately, or with `in_place` on the card whose button was pressed."""
        posted = await (self.reply.replace(card) if in_place else self.reply.send(card, private=True))
        await self.reply.pictures.add(card, posted, self.reply.campaign)
