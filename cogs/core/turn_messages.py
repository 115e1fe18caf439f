"""Keeping the turn's message true, and the newest that the bot has posted in its channel."""

import asyncio
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache

from cogs.cards import notices
from cogs.cards.card import Card, Tone
from cogs.cards.turn_message import past_turn_message, turn_message
from cogs.core import large_cards
from cogs.core.channels import Channels, Delivery
from cogs.core.messages import digest_of, edit_arguments
from cogs.core.scenes import SceneKey, public_view
from cogs.core.sender import Sender
from data.boards import RESTORED, Message, TurnMessage
from data.campaigns import Campaigns
from rules.combat.automatic import plays_itself


def is_turn_message(message: discord.Message | None) -> bool:
    """By its colour, which no other card has: after a crash its id may not have been stored."""
    colour = message.embeds[0].colour if message and message.embeds else None
    return colour is not None and colour.value == Tone.TURN


class TurnMessageKeeper:
    """The message is always drawn from the stored game, so whichever update comes last leaves it right."""

    def __init__(self, campaigns: Campaigns, channels: Channels) -> None:
        self._campaigns, self._channels, self._stored = campaigns, channels, campaigns.turn_messages
        self._updating: WeakValueDictionary[SceneKey, asyncio.Lock] = WeakValueDictionary()
        self._retired = FIFOCache[int, None](2000)
        """Turn messages that have been deleted, or turned into a result."""
        self._kept_as_of = FIFOCache[int, int](2000)
        """The entry at which each was last stored as being the turn's message still."""
        self._in_doubt: set[SceneKey] = set()

    async def start(self) -> None:
        """Before any command. A message that is stored as behind the log may have become a result."""
        self._in_doubt = set(map(SceneKey._make, await self._stored.behind()))

    def take(self, key: SceneKey, message: int, entry: int) -> bool:
        """Reserve a turn message to become that entry's card. False if it is wanted for something else.

        It must stay stored as behind the log, or after a crash the card would pass for a turn's message.
        """
        if message in self._retired or key in self._updating or self._kept_as_of.get(message, 0) >= entry:
            return False
        self._retired[message] = None
        return True

    def give_back(self, message: int) -> None:
        self._retired.pop(message, None)

    async def _check_after_crash(self, key: SceneKey, old: TurnMessage | None) -> None:
        """A result must be left alone, and so must a message that cannot be looked at."""
        self._in_doubt.discard(key)
        if (
            old
            and old.message
            and old.digest != RESTORED
            and not is_turn_message(await self._channels.fetch(Message(old.channel, old.message)))
        ):
            self._retired[old.message] = None

    async def update(self, key: SceneKey, sender: Sender | None = None) -> bool:
        """False if it should be tried again. Without a sender, only one that exists is looked after."""
        async with self._updating.setdefault(key, asyncio.Lock()):
            old = await self._stored.get(*key)
            if key in self._in_doubt:
                await self._check_after_crash(key, old)
            if sender is None:
                if old is None:
                    return True
                sender = Sender(self._channels, old.channel, key.campaign)
            game = await public_view(self._campaigns, self._channels, key, sender.channel)
            if game is None or not game.turn.round:
                if old and (game or old.channel == sender.channel):
                    await self._stored.drop(*key)
                    await self._retire(old, key.campaign, sender)
                return True

            if plays_itself(game):
                # It is stored as behind the log, so that a restart finds the turn that is due.
                unposted = TurnMessage(sender.channel, 0, "", "", 0)
                await self._stored.put(*key, (old or unposted)._replace(as_of=0))
                return True

            card, pinged = await large_cards.make(
                game, lambda: turn_message(game, old.pinged.split() if old else ())
            )
            new = TurnMessage(sender.channel, 0, digest_of(card), " ".join(pinged), game.last_entry)
            if old and await self._keep(old, new, card, key.campaign):
                self._kept_as_of[old.message] = new.as_of
                await self._stored.put(*key, new._replace(message=old.message))
                return True
            posted = await sender.announce(card)
            if posted:
                await self._stored.put(*key, new._replace(message=posted.message))
            elif old and old.channel == new.channel and self._channels.may_post(old.channel):
                return False
            elif sender.has_secrets:
                await sender.send(notices.turn_not_posted(), private=True)
            if old and (posted or old.digest != new.digest):
                await self._retire(old, key.campaign, sender)
            return posted is not None or not self._channels.may_post(sender.channel)

    async def _keep(self, old: TurnMessage, new: TurnMessage, card: Card, campaign: int) -> bool:
        """Whether the old message still serves, once edited. An edit pings nobody, and moves nothing down."""
        is_buried = self._channels.newest(old.channel) > old.message
        if not old.message or is_buried or old.channel != new.channel or old.message in self._retired:
            return False
        if not card.pings.keys() <= card.unpinged:
            return False
        if old.digest == new.digest:
            return True
        where = Message(old.channel, old.message)
        return await self._channels.edit(where, **edit_arguments(card, campaign)) is Delivery.DONE

    async def _retire(self, old: TurnMessage, campaign: int, sender: Sender) -> None:
        """One that is out of reach, as in an archived thread, is seen to when play returns."""
        if not old.message or old.message in self._retired:
            return
        self._retired[old.message] = None
        where = Message(old.channel, old.message)
        # A reply to it would be headed "Original message was deleted".
        has_a_reply = sender.has_replied and sender.pressed is not None and sender.pressed.id == old.message
        if has_a_reply or not await self._channels.delete(where):
            await self._channels.edit(where, **edit_arguments(past_turn_message(), campaign))
        if not self._channels.can_reach(where):
            self.give_back(old.message)
