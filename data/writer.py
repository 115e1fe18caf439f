"""Durable writes. Actions that are waiting when the disk comes free are committed together."""

import asyncio
import sqlite3
from collections.abc import Iterator
from itertools import chain

import aiosqlite

from data.schema import code_of
from rules.actions.action import Done
from rules.engine.stored import Stored, encode
from rules.model.log import Entry
from rules.rows import Row

Write = tuple[object, ...]
"""One row for the `writes` view."""
_BATCH = 64
"""Actions in one commit. With no limit they would all wait on the disk at once, and the loop stand idle."""
_BOUND = 16
_FROM_JSON = ", ".join(f"json_extract(value, '$[{n}]')" for n in range(8))


class NotSaved(Exception):
    """The database refused a write, and none of it was applied."""

    def __init__(self, error: sqlite3.Error) -> None:
        super().__init__(str(error))
        self.code = code_of(error)


def write(op: str, campaign: int, *values: object, body: Stored | None = None) -> Write:
    unused = (None,) * (5 - len(values))
    return op, campaign, *values, *unused, body and body.stored().decode()


def row_write(campaign: int, kind: type[Row], address: object, row: Row | None) -> Write:
    return write("drop" if row is None else "put", campaign, kind.table, encode(address).decode(), body=row)


def _statement(writes: list[Write]) -> tuple[str, list[object]]:
    """One statement, so one transaction. Binding is quicker, but only JSON can carry any number of rows."""
    if len(writes) > _BOUND:
        return f"INSERT INTO writes SELECT {_FROM_JSON} FROM json_each(?)", [encode(writes).decode()]
    rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(writes))
    return f"INSERT INTO writes VALUES {rows}", [*chain.from_iterable(writes)]


def entry_writes(campaign: int, entry: Entry, op: str = "entry") -> Iterator[Write]:
    yield write(op, campaign, entry.id, entry.kind, entry.scene, entry.by, entry.void, body=entry)
    if op == "entry":
        for owner in {pile.owner for move in entry.moves for pile in move[:2]}:
            yield write("quiver", campaign, owner, entry.id)


def writes_of(campaign: int, done: Done) -> list[Write]:
    writes = [row_write(campaign, kind, (group, key), row) for kind, group, key, _, row in done.written]
    for entry in done.rewritten:
        writes += entry_writes(campaign, entry, "rewrite")
    return [*writes, *entry_writes(campaign, done.entry)]


class Writer:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self.db = db
        self._waiting: list[tuple[list[Write], asyncio.Future[None]]] = []
        self._riders: list[Write] = []
        self._task: asyncio.Task[None] | None = None

    def commit(self, writes: list[Write]) -> asyncio.Future[None]:
        """Resolves once the writes are on disk, all or none. They go ahead even if it is cancelled."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return done

    def ride(self, write: Write) -> None:
        """A write not worth a commit of its own: it goes with the next."""
        self._riders.append(write)

    async def flush(self) -> None:
        """Wait for everything handed over so far."""
        if self._riders or self._task:
            await self.commit([])

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
                await self._commit(batch)
        finally:
            self._task = None

    async def _commit(self, batch: list[tuple[list[Write], asyncio.Future[None]]]) -> None:
        riders, self._riders = self._riders, []
        failure: Exception | None = None
        try:
            if writes := [*riders, *(each for writes, _ in batch for each in writes)]:
                await self.db.execute_fetchall(*_statement(writes))
        except Exception as error:
            failure = NotSaved(error) if isinstance(error, sqlite3.Error) else error
            self._riders += riders
            # One bad or oversized write must not fail the others. A lock would only fail each, slowly.
            if len(batch) > 1 and getattr(failure, "code", 0) != sqlite3.SQLITE_BUSY:
                for one in batch:
                    await self._commit([one])
                return
        for writes, done in batch:
            if done.done():
                continue
            if failure and writes:
                done.set_exception(failure)
            else:
                done.set_result(None)
