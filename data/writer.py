"""Durable writes. Actions that are waiting when the disk comes free are committed together."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import aiosqlite

from data.repository import Write
from data.schema import code_of

_BATCH = 64
"""Actions in one commit. With no limit they would all wait on the disk at once, and the loop stand idle."""
_WAIT_FOR_LOCK_MS = 1000


class NotSaved(Exception):
    """The database refused a write, and none of it was applied."""

    def __init__(self, error: sqlite3.Error) -> None:
        super().__init__(str(error))
        self.code = code_of(error)


class _Waiter(NamedTuple):
    writes: list[Write]
    done: asyncio.Future[None]


def _by_statement(lists: Iterable[list[Write]]) -> Iterator[tuple[str, list[tuple[object, ...]]]]:
    """Several lists of writes as a few statements with many values each. Each list keeps its own order."""
    queues = [deque(writes) for writes in lists]
    while queues := [queue for queue in queues if queue]:
        statement, values = queues[0][0][0], []
        for queue in queues:
            while queue and queue[0][0] == statement:
                values.append(queue.popleft()[1])
        yield statement, values


def _is_locked(failure: BaseException | None) -> bool:
    return isinstance(failure, NotSaved) and failure.code == sqlite3.SQLITE_BUSY


class Writer:
    """It has a connection of its own, so that no read waits for the disk."""

    def __init__(self, db: aiosqlite.Connection) -> None:
        self.db = db
        self._waiting: list[_Waiter] = []
        self._deferred: list[Write] = []
        self._in_use = asyncio.Lock()
        self._committing: asyncio.Task[None] | None = None

    def commit(self, writes: list[Write]) -> asyncio.Future[None]:
        """Resolves once the writes are on disk, all or none. They go ahead even if it is cancelled."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiter(writes, done))
        self._committing = self._committing or asyncio.create_task(self._commit_waiting())
        return done

    def defer(self, write: Write) -> None:
        """A write not worth a commit of its own: it goes with the next."""
        self._deferred.append(write)

    async def flush(self) -> None:
        """Wait for everything handed over so far."""
        if self._deferred or self._committing:
            await self.commit([])

    async def empty_write_ahead_log(self) -> bool:
        """False while someone is reading it."""
        async with self._in_use:
            ((busy, _, _),) = await self.db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    async def _commit_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
                async with self._in_use:
                    await self._commit_batch(batch)
        finally:
            self._committing = None

    async def _commit_batch(self, batch: list[_Waiter]) -> None:
        deferred, self._deferred = self._deferred, []
        failure = await self._attempt([deferred, *(each.writes for each in batch)])
        if failure:
            self._deferred[:0] = deferred
        # One bad or oversized write must not fail the others. A lock would only fail each, slowly.
        try_apart = failure and len(batch) > 1 and not _is_locked(failure)
        for writes, done in batch:
            own_failure = await self._attempt([writes]) if try_apart else failure
            if done.done():
                continue
            if own_failure and writes:
                done.set_exception(own_failure)
            else:
                done.set_result(None)

    async def _attempt(self, lists: list[list[Write]]) -> Exception | None:
        """SQLite would wait for another program's lock afresh at each statement, so this waits once."""
        failure = await self._transact(lists)
        return await self._transact(lists, wait=True) if _is_locked(failure) else failure

    async def _wait_for_lock(self) -> None:
        try:
            await self.db.executescript(f"PRAGMA busy_timeout = {_WAIT_FOR_LOCK_MS}; BEGIN IMMEDIATE;")
        finally:
            await self.db.execute_fetchall("PRAGMA busy_timeout = 0")

    async def _transact(self, lists: list[list[Write]], *, wait: bool = False) -> Exception | None:
        """The statements go to the database's thread together, and the first begins the transaction."""
        try:
            if wait:
                await self._wait_for_lock()
            statements = (self.db.executemany(*each) for each in _by_statement(lists))
            for outcome in await asyncio.gather(*statements, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome
            await self.db.commit()
        except Exception as error:
            with suppress(sqlite3.Error):
                await self.db.rollback()
            return NotSaved(error) if isinstance(error, sqlite3.Error) else error
        return None
