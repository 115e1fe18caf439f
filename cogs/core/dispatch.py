"""Running a command, a button or a form: once only, at a fair pace, and with one way of failing."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, NamedTuple

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from cogs.cards import notices
from cogs.cards.ids import Press, read_id
from cogs.core import steps
from cogs.core.channels import Channels
from cogs.core.clock import InteractionClock
from cogs.core.context import Context
from cogs.core.pictures import PictureQueue
from cogs.core.publish import Publisher
from cogs.core.responder import Expired, Responder
from cogs.core.throttle import Throttle
from data.campaigns import Campaigns, NoCampaign
from data.writer import NotSaved
from rules.engine.errors import NoCharacter, Refusal

log = logging.getLogger(__name__)

Handler = Callable[..., Coroutine[Any, Any, None]]
DRAIN_SECONDS = 6
"""With the wait for boards, it must fit in the 10 seconds after which `docker stop` kills a process."""


class Request(NamedTuple):
    """A command or a button, with its options. The handler takes a `Context` and then those."""

    handler: Handler
    options: Mapping[str, object]


class Dispatcher:
    def __init__(self, client: discord.Client, campaigns: Campaigns) -> None:
        self.campaigns = campaigns
        self.throttle = Throttle()
        self.clock = InteractionClock()
        self.channels = Channels(client, PictureQueue(campaigns.pictures))
        self.publisher = Publisher(campaigns, self.channels)
        self.menus, self.upkeep = self.publisher.menus, self.publisher.upkeep
        # Discord repeats an event only within one gateway session, so memory is enough for this.
        self._seen = FIFOCache[int, None](20_000)
        self._paused = FIFOCache[tuple[int, str], Request](2000)
        self._kinds: dict[object, type[Press]] = {}
        self._handlers: dict[type[Press], Handler] = {}
        self._busy = 0
        self._idle: asyncio.Future[None] | None = None

    def add_press_handlers(self, handlers: Mapping[type[Press], Handler]) -> None:
        for kind, handler in handlers.items():
            tag = kind.__struct_config__.tag
            assert tag not in self._kinds, f"Two kinds of button have the tag {tag}"
            self._kinds[tag], self._handlers[kind] = kind, handler

    async def press(self, ctx: Context, custom_id: str) -> None:
        campaign, press = read_id(custom_id, self._kinds)
        if campaign and campaign != await ctx.find_campaign():
            raise Refusal("That button belongs to a campaign that this channel is not playing in.")
        await self._handlers[type(press)](ctx, press)

    def has_seen(self, interaction: discord.Interaction) -> bool:
        return interaction.id in self._seen

    async def serve(self, interaction: discord.Interaction, request: Request) -> None:
        if self.has_seen(interaction):
            return
        self._seen[interaction.id] = None
        reply = Responder(interaction, self.clock, self.channels)
        ctx = Context(interaction, self.campaigns, reply, self.publisher)
        self._busy += 1
        try:
            await self.run(ctx, request)
        except Expired:
            log.warning("An interaction could not be acknowledged in time, so it was not played")
        except (NotSaved, sqlite3.DatabaseError) as error:
            log.error("The database failed: %s", error)
            await ctx.show(notices.not_saved(error, done=ctx.committed))
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("Unexpected error, reference %s", reference)
            await ctx.show(notices.apology(reference, done=ctx.committed))
        finally:
            ctx.reply.close()
            self._busy -= 1
            if self._idle and not self._idle.done() and not self._busy:
                self._idle.set_result(None)

    async def run(self, ctx: Context, request: Request) -> None:
        """Call its handler, and answer a refusal with the way forward."""
        try:
            if self._idle:
                raise Refusal("Bowshot is restarting, so nothing was done. Try again in a minute.")
            if wait := self.throttle.delay(ctx.actor.user, asyncio.get_running_loop().time()):
                await asyncio.sleep(wait)
            await request.handler(ctx, **request.options)
        except NoCampaign:
            await ctx.show(notices.choose_ruleset(self.pause(ctx, request)))
        except NoCharacter:
            await ctx.show(notices.choose_template(await ctx.game(), self.pause(ctx, request)))
        except Refusal as refusal:
            await steps.refuse(ctx, refusal.without_traceback())

    def pause(self, ctx: Context, request: Request) -> str:
        """Keep a command until a button has settled what it needs. Returns the token for that button.

        It is kept in memory: it may hold an upload, or come from someone of whom nothing is stored yet.
        """
        token = secrets.token_urlsafe(9)
        self._paused[ctx.actor.user, token] = request
        return token

    def take_paused(self, ctx: Context, token: str) -> Request | None:
        return self._paused.pop((ctx.actor.user, token), None)

    async def drain(self) -> None:
        """Turn new work away, and wait for what is under way."""
        self._idle = self._idle or asyncio.get_running_loop().create_future()
        # All at once, so that the waits do not add up to more than a container is given to stop in.
        waits = [self.publisher.pace.stop(), self.publisher.automatic_turns.stop()]
        commands_done = [asyncio.wait([self._idle], timeout=DRAIN_SECONDS)] if self._busy else []
        await asyncio.gather(*waits, *commands_done)
        await self.upkeep.drain()


class Host(commands.AutoShardedBot):
    """What the cogs need of the bot."""

    dispatcher: Dispatcher

    async def on_ready(self) -> None:
        behind = await self.dispatcher.campaigns.turn_messages.behind()
        await self.dispatcher.upkeep.catch_up(behind)
        await self.dispatcher.publisher.automatic_turns.resume(behind)
        self.dispatcher.publisher.pace.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and menus are read here: a `DynamicItem` would rebuild the card's view on each press."""
        if interaction.type is discord.InteractionType.component:
            request = Request(self.dispatcher.press, {"custom_id": interaction.custom_id})
            await self.dispatcher.serve(interaction, request)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.dispatcher.clock.reconnecting.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.dispatcher.clock.reconnecting.discard(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self.dispatcher.clock.reconnecting.discard(shard)


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    assert isinstance(interaction.client, Host)
    return interaction.client.dispatcher


async def serve(interaction: discord.Interaction, request: Request) -> None:
    await dispatcher_of(interaction).serve(interaction, request)


class Tree(app_commands.CommandTree[Host]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """A command that failed before it was dispatched still gets an answer."""
        answered = self.client.dispatcher.has_seen(interaction)
        if answered or interaction.type is discord.InteractionType.autocomplete:
            log.error("A command failed", exc_info=error)
        else:
            await serve(interaction, Request(_fail, {"error": error}))


async def _fail(ctx: Context, error: Exception) -> None:
    # Discord's apps keep showing the old commands for a while after an upgrade.
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        raise Refusal("That command has changed. Reload Discord, and pick it from the list again.")
    raise error
