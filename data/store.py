"""Campaigns: on disk for good, and in memory while they are in use."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite
from cachetools import LRUCache

from data import database, records, schema
from data import repository as sql
from data.log import Log
from data.repository import Write
from data.writer import Writer
from rules.actions.play import Done
from rules.engine import limits
from rules.engine.errors import OverLimit
from rules.model.campaign import Campaign

STATE_IN_MEMORY = 12 << 20
"""In stored bytes: one campaign at the limit beside hundreds of ordinary ones."""
_OVERHEAD = 6000
"""What any campaign takes in memory beside its rows, in the same measure."""
_LOADED_IN_LINE = 64_000
_ALWAYS_FIT = ("end", "recover", "erase")
"""Kinds of entry that add little, and are the way to make room or someone's right."""
_EMPTY_AGAIN_AFTER = 0.25


class Live:
    """A campaign in use. Whoever changes it holds the lock; `state` is always what the disk has."""

    __slots__ = ("__weakref__", "id", "lock", "size", "state")

    def __init__(self, campaign: int) -> None:
        self.id = campaign
        self.lock = asyncio.Lock()
        self.state: Campaign | None = None
        self.size = 0


class Store:
    db: aiosqlite.Connection
    """For reading only."""
    writer: Writer
    log: Log

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open = AsyncExitStack()
        self._channels: LRUCache[int, int] = LRUCache(10_000)
        # The weak map keeps one Live for a campaign that is still in use after it has been evicted.
        self._live: WeakValueDictionary[int, Live] = WeakValueDictionary()
        self._recent: LRUCache[int, Live] = LRUCache(
            STATE_IN_MEMORY, getsizeof=lambda live: min(_OVERHEAD + live.size, STATE_IN_MEMORY)
        )
        self._emptying_wal: asyncio.Task[None] | None = None

    async def open(self) -> None:
        async with AsyncExitStack() as stack:
            stack.callback(database.claim(self.path).release)
            self.writer = Writer(await stack.enter_async_context(database.writing(self.path)))
            stack.push_async_callback(self.writer.flush)
            self.db = await stack.enter_async_context(
                aiosqlite.connect(schema.read_only(self.path), uri=True)
            )
            self.log = Log(self.db, self.writer)
            stack.callback(self._stop_emptying_wal)
            # A crash may have come between an erasure and the emptying of the write-ahead log.
            await self.empty_wal()
            self._open = stack.pop_all()

    async def close(self) -> None:
        await self._open.aclose()

    def live(self, campaign: int) -> Live:
        try:
            return self._recent[campaign]
        except KeyError:
            live = self._recent[campaign] = self._live.setdefault(campaign, Live(campaign))
            return live

    async def campaign_in(self, channel: int) -> int | None:
        try:
            return self._channels[channel]
        except KeyError:
            rows = list(await self.db.execute_fetchall(sql.CAMPAIGN_IN_CHANNEL, (channel,)))
            return self._channels.setdefault(channel, rows[0][0]) if rows else None

    async def in_guild(self, guild: int) -> dict[str, int]:
        """Its campaigns, by folded name."""
        return {row[0]: row[1] for row in await self.db.execute_fetchall(sql.CAMPAIGNS_IN_GUILD, (guild,))}

    async def with_user(self, user: int, guild: int | None = None) -> list[int]:
        """The campaigns that know a user: in one server, or in all."""
        return [row[0] for row in await self.db.execute_fetchall(sql.CAMPAIGNS_WITH_USER, (user, guild))]

    async def state(self, live: Live) -> Campaign:
        """For reading. It never waits on an action unless the campaign has to be loaded."""
        if live.state is not None:
            return live.state
        async with live.lock:
            return await self.locked_state(live)

    async def locked_state(self, live: Live) -> Campaign:
        if live.state is None:
            if live.size:
                # It was dropped after a commit whose fate is unknown, which may still be on its way.
                await self.writer.flush()
            live.state, size = await load(self.db, live.id)
            self._resize(live, size)
        return live.state

    async def commit(self, live: Live, done: Done, writes: list[Write], channel: int = 0) -> None:
        """Memory moves on only once the disk has. `channel` joins the campaign in the same commit."""
        before, grown = live.state, records.growth(done)
        if before and grown > 0 and live.size + grown > limits.STATE and done.entry.kind not in _ALWAYS_FIT:
            raise OverLimit(
                f"A campaign's sheets, quivers, encounters and library can take {limits.STATE >> 20} MiB, "
                "and this one is full. Make room with /gm end, /recover, /npc delete or /gm wound."
            )
        if channel:
            writes = [*writes, (sql.PUT_CHANNEL, (channel, live.id))]
        try:
            await self.writer.commit(writes)
        except BaseException:
            live.state = None
            self._channels.pop(channel, None)
            self.log.forget(live.id, done.rewritten)
            raise
        live.state = done.campaign
        self.log.remember(live.id, (*done.rewritten, done.entry))
        if channel:
            self._channels[channel] = live.id
        if before is None:
            self._resize(live, await asyncio.to_thread(records.size_of, done.campaign.all_rows()))
        elif grown:
            self._resize(live, live.size + grown)

    async def recall(self, key: str) -> str | None:
        return next((row[0] for row in await self.db.execute_fetchall(sql.META, (key,))), None)

    async def remember(self, key: str, value: str) -> None:
        await self.writer.commit([(sql.PUT_META, (key, value))])

    async def empty_wal(self) -> None:
        """Empty the write-ahead log, where erased rows linger: now, or as soon as nobody is reading it."""
        await self.writer.flush()
        if not await self._emptied_wal():
            self._stop_emptying_wal()
            self._emptying_wal = asyncio.create_task(self._keep_emptying_wal())

    async def _emptied_wal(self) -> bool:
        with suppress(sqlite3.Error):
            return await self.writer.db.empty_write_ahead_log()
        return False

    async def _keep_emptying_wal(self) -> None:
        while True:
            await asyncio.sleep(_EMPTY_AGAIN_AFTER)
            if await self._emptied_wal():
                return

    def _stop_emptying_wal(self) -> None:
        if self._emptying_wal:
            self._emptying_wal.cancel()

    def _resize(self, live: Live, size: int) -> None:
        live.size = size
        # The cache measures a value only when it is put in.
        self._recent[live.id] = live


async def load(db: aiosqlite.Connection, campaign: int) -> tuple[Campaign, int]:
    """A campaign's state, and its size. Its log is not read."""
    (columns,) = await db.execute_fetchall(sql.LOAD_CAMPAIGN, (campaign,))

    def read() -> tuple[Campaign, int]:
        state = records.read_state(*columns)
        return state, records.size_of(state.all_rows())

    return read() if len(columns[-1] or "") < _LOADED_IN_LINE else await asyncio.to_thread(read)
