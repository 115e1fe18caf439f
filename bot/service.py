"""The bot as a long-running process: signals, timers and the record of which servers it is in."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import discord

from bot.client import PERMISSIONS, Bowshot
from bot.settings import CannotStart
from data import backups, servers, steps
from data.pictures import Pictures
from data.repository import DROP_OLD_STEPS, Write
from data.schema import Unusable
from data.store import Store
from data.writer import NotSaved
from rules.engine.dice import SystemDice

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

__all__ = ["Service", "run", "run_loop", "servers_now", "settle_heap"]

log = logging.getLogger(__name__)

_REJECTED = "Discord rejected DISCORD_TOKEN; reset the token on your application's Bot page and set it again."
_AUTHENTICATION_FAILED = 4004
_M_MMAP_THRESHOLD = -3


@contextmanager
def _reaching_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CannotStart(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}; start Bowshot again."
        raise CannotStart(_REJECTED if error.code == _AUTHENTICATION_FAILED else closed) from None
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise CannotStart(f"Discord answered with HTTP {error.status}; try again later.") from None
        raise CannotStart(f"Discord refused a request: {' '.join(str(error).split())}") from None
    except aiohttp.ClientSSLError as error:
        raise CannotStart(
            "A secure connection to Discord could not be made; check this machine's clock and its root "
            f"certificates: {error}"
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError):
        raise CannotStart("Discord cannot be reached; check this machine's network and try again.") from None


def settle_heap() -> None:
    """Once start-up is over. The collector then skips all that was imported, so its pauses stay short."""
    gc.collect()
    gc.freeze()
    # The middle generation is swept often, or a large fight leaves enough in it for a long pause.
    gc.set_threshold(10_000, 2, 50)
    if platform.libc_ver()[0] == "glibc":
        # Left to itself, glibc keeps the memory of the largest volley or picture that it has seen.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 128 << 10)


class Service(Bowshot):
    async def serve(self, token: str) -> None:
        with _reaching_discord():
            try:
                await self.login(token)
            except (NotSaved, sqlite3.Error) as error:
                raise Unusable(f"{self.store.path} cannot be used: {error}.") from None
            settle_heap()
            assert self.application_id
            invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
            log.info("Add Bowshot to a server with %s", invite)
            timer = asyncio.create_task(_keep_house(self.store))
            try:
                await self.connect()
            finally:
                timer.cancel()

    async def on_shard_ready(self, shard: int) -> None:
        # A server that is down is still listed, as unavailable, so an outage never looks like a removal.
        guilds = [guild.id for guild in self.guilds if guild.shard_id == shard]
        await self._note(servers.roll_call(guilds, shard, self.shard_count or 1))

    async def on_ready(self) -> None:
        log.info("Ready as %s; servers: %d, shards: %d", self.user, len(self.guilds), len(self.shards))
        await super().on_ready()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(servers.joined([guild.id]))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(servers.left(guild.id))

    async def _note(self, writes: list[Write]) -> None:
        try:
            await self.store.writer.commit(writes)
        except NotSaved as error:
            log.warning("The list of servers was not saved, and will be at the next start: %s", error)


async def _keep_house(store: Store) -> None:
    while True:
        try:
            if made := await asyncio.to_thread(backups.rotate, store.path):
                log.info("Backed up to %s", made)
        except Unusable as error:
            log.error("The daily backup failed: %s", error)
        try:
            await store.writer.commit([(DROP_OLD_STEPS, (steps.DAYS_KEPT,))])
            await Pictures(store).delete_unused()
        except (NotSaved, Unusable) as error:
            log.warning(
                "Old next steps and unused pictures were not deleted, and will be in an hour: %s", error
            )
        await asyncio.sleep(backups.CHECK_EVERY.total_seconds())


async def run(database: Path, token: str) -> None:
    """Until SIGTERM or Ctrl-C."""
    async with Service(database, SystemDice(), shard_count=None) as bot:
        try:
            # Before logging in, so that a second bot on the same file never reaches Discord.
            await bot.open_store()
            serving = asyncio.create_task(bot.serve(token))
            for each in (signal.SIGTERM, signal.SIGINT):
                # On Windows, asyncio turns Ctrl-C into a cancellation by itself.
                with suppress(NotImplementedError):
                    asyncio.get_running_loop().add_signal_handler(each, serving.cancel)
            with suppress(asyncio.CancelledError):
                await serving
            log.info("Stopping")
        finally:
            await bot.close()
    log.info("Stopped")


async def servers_now(token: str) -> set[int]:
    """The servers that the bot is in at this moment, by Discord's word."""
    with _reaching_discord():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            return {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
