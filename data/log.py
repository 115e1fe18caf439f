"""Reading the log. Only the most recent entries are held in memory."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Collection, Iterable, Iterator
from contextlib import asynccontextmanager

import aiosqlite
from cachetools import FIFOCache

from data import records
from data import repository as sql
from data.writer import Writer
from rules.engine import limits
from rules.engine.errors import OverLimit
from rules.model.log import Entry
from rules.storage import read_entry

_PAGE = 500
_PAGE_SIZE = 500_000
_RECENT = 1000
_FEW = 5
_PARSED_IN_LINE = 64_000
"""Characters of JSON that are quicker to parse at once than to hand to a thread."""


def _batches(sizes: Iterable[sqlite3.Row]) -> Iterator[list[int]]:
    """From ids and sizes. One massed volley is as long as hundreds of shots."""
    ids, total = [], 0
    for entry, size in sizes:
        ids.append(entry)
        total += size
        if total >= _PAGE_SIZE:
            yield ids
            ids, total = [], 0
    if ids:
        yield ids


class Log:
    def __init__(self, db: aiosqlite.Connection, writer: Writer) -> None:
        self._db = db
        self._writer = writer
        self._making_file = asyncio.Lock()
        self._files_wanted: list[int] = []
        # Only a commit fills it: a read that overlapped one could put an outdated entry back.
        self._recent: FIFOCache[tuple[int, int], Entry] = FIFOCache(_RECENT)
        self._cards: FIFOCache[tuple[int, int], tuple[int, int]] = FIFOCache(_RECENT)

    @asynccontextmanager
    async def reading_whole(self, owner: int) -> AsyncIterator[None]:
        """Files are made one at a time, which bounds their memory. No campaign or user can fill the queue."""
        if self._files_wanted.count(owner) >= limits.FILES_AT_ONCE:
            raise OverLimit("Other files that were asked for are still being made. Try again when they come.")
        self._files_wanted.append(owner)
        try:
            async with self._making_file:
                yield
        finally:
            self._files_wanted.remove(owner)

    def remember(self, campaign: int, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if records.is_small(entry):
                self._recent[campaign, entry.id] = entry
            else:
                self.forget(campaign, [entry])

    def forget(self, campaign: int, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._recent.pop((campaign, entry.id), None)

    async def _read(self, query: str, values: Iterable[object]) -> list[Entry]:
        bodies = [row[0] for row in await self._db.execute_fetchall(query, values)]

        def parse() -> list[Entry]:
            return [read_entry(body) for body in bodies]

        return parse() if sum(map(len, bodies)) < _PARSED_IN_LINE else await asyncio.to_thread(parse)

    async def get(self, campaign: int, ids: Iterable[int]) -> dict[int, Entry]:
        found, missing = {}, []
        for number in ids:
            if entry := self._recent.get((campaign, number)):
                found[number] = entry
            else:
                missing.append(number)
        if len(missing) > _FEW:
            await self._check_size(campaign, missing)
        if missing:
            for entry in await self._read(sql.ENTRIES_BY_ID, (campaign, json.dumps(missing))):
                found[entry.id] = entry
        return found

    async def _check_size(self, campaign: int, ids: list[int]) -> None:
        ((size,),) = await self._db.execute_fetchall(sql.SIZE_OF_ENTRIES, (campaign, json.dumps(ids)))
        if size > limits.LOG_READ:
            raise OverLimit(
                f"That would go back through over {limits.LOG_READ >> 20} MiB of the log at once. "
                "Answer waiting attacks from their cards, and correct an old entry with /gm rule, "
                "/quiver set or /gm wound."
            )

    async def before(self, campaign: int, entry: int, count: int) -> list[Entry]:
        """Newest first."""
        return await self._read(sql.ENTRIES_BEFORE, (campaign, entry, count))

    async def pages(self, campaign: int, last: int, by: int = 0) -> AsyncIterator[Iterator[Entry]]:
        """The whole log, oldest first. A page is parsed as it is gone through, so do that in a thread."""
        after = 0
        while sizes := await self._db.execute_fetchall(sql.SIZES_AFTER, (campaign, after, last, by, _PAGE)):
            for ids in _batches(sizes):
                rows = await self._db.execute_fetchall(sql.ENTRIES_BY_ID, (campaign, json.dumps(ids)))
                yield (read_entry(row[0]) for row in rows)
                after = ids[-1]

    async def of_quiver(self, campaign: int, owner: int, before: int, count: int) -> list[Entry]:
        """Newest first."""
        return await self._read(sql.ENTRIES_OF_QUIVER, (campaign, owner, before, count))

    async def latest(
        self,
        campaign: int,
        last: int,
        scene: int,
        *,
        kinds: Collection[str] = (),
        never: Collection[str] = (),
        by: int = 0,
        actor: int = 0,
        count: int = 1,
    ) -> list[Entry]:
        """The newest live entries in a scene, as far back as undo reaches."""
        values = {
            "campaign": campaign,
            "last": last,
            "reach": limits.UNDO_REACH,
            "scene": scene,
            "kinds": json.dumps([*kinds]),
            "person": by,
            "actor": actor,
            "never": json.dumps([*never]),
            "count": count,
        }
        return await self._read(sql.LATEST_ENTRIES, values)

    def card_posted(self, campaign: int, entry: int, channel: int, message: int) -> None:
        """It waits for the next commit: losing it in a crash costs only the later editing of one card."""
        self._cards[campaign, entry] = channel, message
        self._writer.defer((sql.SET_CARD, (channel, message, campaign, entry)))

    async def card(self, campaign: int, entry: int) -> tuple[int, int] | None:
        """The channel and message of an entry's card."""
        if recent := self._cards.get((campaign, entry)):
            return recent
        rows = await self._db.execute_fetchall(sql.CARD, (campaign, entry))
        return next(((row[0], row[1]) for row in rows), None)
