"""Reading the log, which is never held in memory."""

import asyncio
import json
from collections.abc import AsyncIterator, Collection, Iterable

import aiosqlite

from data.writer import Writer, write
from rules.engine import limits
from rules.model.log import Entry

_PAGE = 500
_PARSED_IN_LINE = 64_000
"""Characters of JSON that are quicker to parse at once than to hand to a thread."""


class Log:
    def __init__(self, db: aiosqlite.Connection, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def _read(self, where: str, *values: object) -> list[Entry]:
        bodies = [
            row[0]
            for row in await self._db.execute_fetchall(f"SELECT body FROM entries WHERE {where}", values)
        ]

        def parse() -> list[Entry]:
            return [Entry.read(body) for body in bodies]

        return parse() if sum(map(len, bodies)) < _PARSED_IN_LINE else await asyncio.to_thread(parse)

    async def get(self, campaign: int, ids: Iterable[int]) -> dict[int, Entry]:
        found = await self._read(
            "campaign = ? AND id IN (SELECT value FROM json_each(?))", campaign, json.dumps([*ids])
        )
        return {entry.id: entry for entry in found}

    async def before(self, campaign: int, entry: int, count: int) -> list[Entry]:
        """Newest first."""
        return await self._read("campaign = ? AND id < ? ORDER BY id DESC LIMIT ?", campaign, entry, count)

    async def pages(self, campaign: int, last: int, by: int = 0) -> AsyncIterator[list[Entry]]:
        """The whole log, oldest first, in pieces small enough that play goes on between them."""
        after = 0
        while page := await self._read(
            "campaign = ? AND id > ? AND id <= ? AND ? IN (0, person) ORDER BY id LIMIT ?",
            campaign,
            after,
            last,
            by,
            _PAGE,
        ):
            yield page
            after = page[-1].id

    async def of_quiver(self, campaign: int, owner: int, before: int, count: int) -> list[Entry]:
        """Newest first."""
        ids = (
            "SELECT entry FROM quiver_entries WHERE campaign = ?1 AND owner = ?2 AND entry < ?3 "
            "ORDER BY entry DESC LIMIT ?4"
        )
        return await self._read(
            f"campaign = ?1 AND id IN ({ids}) ORDER BY id DESC", campaign, owner, before, count
        )

    async def latest(
        self,
        campaign: int,
        last: int,
        scene: int,
        *,
        kind: str = "",
        never: Collection[str] = (),
        by: int = 0,
        count: int = 1,
    ) -> list[Entry]:
        """The newest live entries in a scene, as far back as undo reaches."""
        where = (
            "campaign = ?1 AND id > ?2 AND scene = ?3 AND NOT void AND ?4 IN ('', kind) AND ?5 "
            "IN (0, person) "
            "AND kind NOT IN (SELECT value FROM json_each(?6)) ORDER BY id DESC LIMIT ?7"
        )
        return await self._read(
            where, campaign, last - limits.UNDO_REACH, scene, kind, by, json.dumps([*never]), count
        )

    def card_posted(self, campaign: int, entry: int, channel: int, message: int) -> None:
        """It waits for the next commit: losing it in a crash costs only the later editing of one card."""
        self._writer.ride(write("card", campaign, entry, channel, message))

    async def card(self, campaign: int, entry: int) -> tuple[int, int] | None:
        """The channel and message of an entry's card."""
        query = "SELECT channel, message FROM entries WHERE campaign = ? AND id = ? AND message IS NOT NULL"
        return next(
            ((row[0], row[1]) for row in await self._db.execute_fetchall(query, (campaign, entry))), None
        )
