"""Durable writes. Actions that are waiting when the disk comes free are committed together."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from data.repository import Write
from data.schema import code_of

T = TypeVar("T")
_Waiter = tuple[list[Write], asyncio.Future[None]]
_BATCH = 64
"""Actions in one commit. With no limit they would all wait on the disk at once, and the loop stand idle."""


class NotSaved(Exception):
    """The database refused a write, and none of it was applied."""

    def __init__(self, error: sqlite3.Error) -> None:
        super().__init__(str(error))
        self.code = code_of(error)


def execute_all(db: sqlite3.Connection, writes: Iterable[Write]) -> None:
    for statement, run in groupby(writes, key=itemgetter(0)):
        db.executemany(statement, [values for _, values in run])


def transact(db: sqlite3.Connection, writes: Iterable[Write]) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        execute_all(db, writes)


class Writer:
    """It has a connection and a thread of its own: a commit is one trip there, and no read waits for it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Waiter] = []
        self._deferred: list[Write] = []
        self._loop = asyncio.get_running_loop()
        self._committing = False

    def run(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """On the writer's thread, between two commits."""
        return self._loop.run_in_executor(self._thread, work, self._db)

    def commit(self, writes: list[Write]) -> asyncio.Future[None]:
        """Resolves once the writes are on disk, all or none. They go ahead even if it is cancelled."""
        done = self._loop.create_future()
        self._waiting.append((writes, done))
        if not self._committing:
            self._start_batch()
        return done

    def defer(self, write: Write) -> None:
        """A write not worth a commit of its own: it goes with the next."""
        self._deferred.append(write)

    async def flush(self) -> None:
        """Wait for everything handed over so far."""
        if self._deferred or self._committing:
            await self.commit([])

    async def close(self) -> None:
        await self.flush()
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()

    def _start_batch(self) -> None:
        batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
        deferred, self._deferred = self._deferred, []
        self._thread.submit(self._commit_batch, batch, deferred)
        self._committing = True

    def _commit_batch(self, batch: list[_Waiter], deferred: list[Write]) -> None:
        """On the writer's thread."""
        failure = self._attempt([*deferred, *(each for writes, _ in batch for each in writes)])
        # One bad or oversized write must not fail the others. A lock would only fail each, slowly.
        if failure and len(batch) > 1 and getattr(failure, "code", 0) != sqlite3.SQLITE_BUSY:
            failures = [self._attempt(writes) for writes, _ in batch]
        else:
            failures = [failure if writes else None for writes, _ in batch]
        self._loop.call_soon_threadsafe(self._finish_batch, batch, failures, deferred if failure else [])

    def _attempt(self, writes: list[Write]) -> Exception | None:
        try:
            if writes:
                transact(self._db, writes)
        except Exception as error:
            return NotSaved(error) if isinstance(error, sqlite3.Error) else error
        return None

    def _finish_batch(
        self, batch: list[_Waiter], failures: list[Exception | None], still_deferred: list[Write]
    ) -> None:
        self._committing = False
        self._deferred[:0] = still_deferred
        for (_, done), failure in zip(batch, failures, strict=True):
            if done.done():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
        if self._waiting:
            self._start_batch()
