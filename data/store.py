"""Campaigns: on disk for good, and in memory while they are in use."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite
import msgspec

from data import database
from data.catalogue import book
from data.log import Log
from data.writer import Write, Writer, entry_writes, row_write, write
from rules.actions.action import Done
from rules.model.campaign import Campaign
from rules.model.log import Entry
from rules.parsing.names import fold
from rules.rows import AnyRow

ROWS_IN_MEMORY = 24_000
"""Several campaigns at the limits, or hundreds of ordinary ones."""
_ROWS = msgspec.json.Decoder(list[AnyRow])
_OVERHEAD, _CHANNELS = 10, 10_000


class Live:
    """A campaign in use. Whoever changes it holds the lock; `state` is always what the disk has."""

    __slots__ = ("__weakref__", "id", "lock", "state", "weight")

    def __init__(self, campaign: int) -> None:
        self.id = campaign
        self.lock = asyncio.Lock()
        self.state: Campaign | None = None
        self.weight = 0


def _weight(campaign: Campaign) -> int:
    return _OVERHEAD + sum(1 for _ in campaign.all_rows())


class Store:
    db: aiosqlite.Connection
    writer: Writer
    log: Log

    def __init__(self, path: Path) -> None:
        self.path = path
        self.founding = asyncio.Lock()
        """Held while a channel is being given a campaign."""
        self._open = AsyncExitStack()
        self._channels: dict[int, int] = {}
        # The weak map keeps one Live for a campaign that is still in use after it has been evicted.
        self._live: WeakValueDictionary[int, Live] = WeakValueDictionary()
        self._recent: OrderedDict[int, Live] = OrderedDict()
        self._weight = 0

    async def open(self) -> None:
        async with AsyncExitStack() as stack:
            stack.callback(database.claim(self.path).release)
            self.db = await database.connect(self.path)
            stack.push_async_callback(self.db.close)
            self.writer = Writer(self.db)
            stack.push_async_callback(self.writer.flush)
            self.log = Log(self.db, self.writer)
            self._open = stack.pop_all()

    async def close(self) -> None:
        await self._open.aclose()

    def live(self, campaign: int) -> Live:
        live = self._recent.get(campaign)
        if live is None:
            live = self._recent[campaign] = self._live.setdefault(campaign, Live(campaign))
            self._weight += live.weight
        self._recent.move_to_end(campaign)
        return live

    async def in_channel(self, channel: int) -> Live | None:
        if channel not in self._channels:
            rows = list(
                await self.db.execute_fetchall("SELECT campaign FROM channels WHERE id = ?", (channel,))
            )
            if not rows:
                return None
            if len(self._channels) >= _CHANNELS:
                self._channels.clear()
            self._channels.setdefault(channel, rows[0][0])
        return self.live(self._channels[channel])

    async def in_guild(self, guild: int) -> dict[str, int]:
        """Its campaigns, by folded name."""
        rows = await self.db.execute_fetchall("SELECT name, id FROM campaigns WHERE guild = ?", (guild,))
        return {row[0]: row[1] for row in rows}

    async def with_user(self, user: int, guild: int | None = None) -> list[int]:
        """The campaigns that know a user: in one server, or in all."""
        query = (
            "SELECT campaign FROM state CROSS JOIN campaigns ON id = campaign "
            "WHERE kind = 'person' AND json_extract(body, '$.user') = ? AND guild = coalesce(?, guild)"
        )
        return [row[0] for row in await self.db.execute_fetchall(query, (user, guild))]

    async def state(self, live: Live) -> Campaign:
        """For reading. It never waits on an action unless the campaign has to be loaded."""
        if live.state is not None:
            return live.state
        async with live.lock:
            return await self.locked_state(live)

    async def locked_state(self, live: Live) -> Campaign:
        if live.state is None:
            if live.weight:
                # It was dropped after a commit whose fate is unknown, which may still be on its way.
                await self.writer.flush()
            live.state = await load(self.db, live.id)
            self._reweigh(live, _weight(live.state))
        return live.state

    async def commit(self, live: Live, done: Done, writes: list[Write], channel: int = 0) -> None:
        """Memory moves on only once the disk has. `channel` joins the campaign in the same commit."""
        before = live.state
        try:
            await self.writer.commit([*writes, write("channel", live.id, channel)] if channel else writes)
        except BaseException:
            live.state = None
            self._channels.pop(channel, None)
            raise
        live.state = after = done.campaign
        if channel:
            self._channels[channel] = live.id
        if before is None:
            self._reweigh(live, _weight(after))
        elif grown := sum([(each.before is None) - (each.after is None) for each in done.written]):
            self._reweigh(live, live.weight + grown)

    async def found(self, guild: int, channel: int, done: Done, log: Sequence[Entry] = ()) -> Live:
        """Store a new campaign, whole, and give it a channel."""
        campaign, state = secrets.randbits(48), done.campaign

        def writes() -> list[Write]:
            return [
                write("campaign", campaign, guild, fold(state.charter.name), state.ruleset.name),
                *(row_write(campaign, type(row), row.address(), row) for row in state.all_rows()),
                *(each for entry in (*log, done.entry) for each in entry_writes(campaign, entry)),
            ]

        live = self.live(campaign)
        await self.commit(live, done, await asyncio.to_thread(writes) if log else writes(), channel)
        return live

    async def recall(self, key: str) -> str | None:
        rows = await self.db.execute_fetchall("SELECT value FROM meta WHERE key = ?", (key,))
        return next((row[0] for row in rows), None)

    async def remember(self, key: str, value: str) -> None:
        await self.writer.commit([write("meta", 0, key, value)])

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased rows would otherwise linger."""
        await self.writer.flush()
        await self.db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def _reweigh(self, live: Live, weight: int) -> None:
        if live.id in self._recent:
            self._weight += weight - live.weight
        live.weight = weight
        while self._weight > ROWS_IN_MEMORY and len(self._recent) > 1:
            self._weight -= self._recent.popitem(last=False)[1].weight


async def load(db: aiosqlite.Connection, campaign: int) -> Campaign:
    """A campaign's state. Its log is not read."""
    ((ruleset, last_entry),) = await db.execute_fetchall(
        "SELECT ruleset, last_entry FROM campaigns WHERE id = ?", (campaign,)
    )
    query = "SELECT '[' || group_concat(body) || ']' FROM state WHERE campaign = ?"
    ((rows,),) = await db.execute_fetchall(query, (campaign,))
    return Campaign.of(book(ruleset), _ROWS.decode(rows), last_entry)
