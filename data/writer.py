"""Durable writes. Actions that are waiting when the disk comes free are committed together."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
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
        self._task: asyncio.Task[None] | None = None

    def run(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """On the writer's thread, between two commits."""
        return asyncio.get_running_loop().run_in_executor(self._thread, work, self._db)

    def commit(self, writes: list[Write]) -> asyncio.Future[None]:
        """Resolves once the writes are on disk, all or none. They go ahead even if it is cancelled."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return done

    def defer(self, write: Write) -> None:
        """A write not worth a commit of its own: it goes with the next."""
        self._deferred.append(write)

    async def flush(self) -> None:
        """Wait for everything handed over so far."""
        if self._deferred or self._task:
            await self.commit([])

    async def close(self) -> None:
        await self.flush()
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
                await self._commit(batch)
        finally:
            self._task = None

    async def _commit(self, batch: list[_Waiter]) -> None:
        deferred, self._deferred = self._deferred, []
        failure: Exception | None = None
        try:
            if writes := [*deferred, *(each for writes, _ in batch for each in writes)]:
                await self.run(partial(transact, writes=writes))
        except Exception as error:
            failure = NotSaved(error) if isinstance(error, sqlite3.Error) else error
            self._deferred += deferred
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
