"""Durable writes. Actions that are waiting when the disk comes free are committed together."""

import asyncio
import sqlite3
from typing import NamedTuple

from data.database import WritingConnection
from data.repository import Write
from data.schema import code_of

_BATCH = 64
"""Actions in one commit. With no limit they would all wait on the disk at once, and the loop stand idle."""


class NotSaved(Exception):
    """The database refused a write, and none of it was applied."""

    def __init__(self, error: sqlite3.Error) -> None:
        super().__init__(str(error))
        self.code = code_of(error)


class _Waiter(NamedTuple):
    writes: list[Write]
    done: asyncio.Future[None]


def _is_locked(failure: BaseException | None) -> bool:
    return isinstance(failure, NotSaved) and failure.code == sqlite3.SQLITE_BUSY


class Writer:
    """It has a connection of its own, so that no read waits for the disk."""

    def __init__(self, db: WritingConnection) -> None:
        self.db = db
        self._waiting: list[_Waiter] = []
        self._deferred: list[Write] = []
        self._committing: asyncio.Task[None] | None = None

    def commit(self, writes: list[Write]) -> asyncio.Future[None]:
        """Resolves once the writes are on disk, all or none, after those that were handed over earlier.

        They go ahead even if it is cancelled.
        """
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

    async def _commit_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
                await self._commit_batch(batch)
        finally:
            self._committing = None

    async def _commit_batch(self, batch: list[_Waiter]) -> None:
        deferred, self._deferred = self._deferred, []
        failure = await self._attempt([*deferred, *(write for each in batch for write in each.writes)])
        if failure:
            self._deferred[:0] = deferred
        # One bad or oversized write must not fail the others. A lock would only fail each, slowly.
        try_apart = failure and len(batch) > 1 and not _is_locked(failure)
        for writes, done in batch:
            own_failure = await self._attempt(writes) if try_apart else failure
            if done.done():
                continue
            if own_failure and writes:
                done.set_exception(own_failure)
            else:
                done.set_result(None)

    async def _attempt(self, writes: list[Write]) -> Exception | None:
        try:
            await self.db.transact(writes)
        except Exception as error:
            return NotSaved(error) if isinstance(error, sqlite3.Error) else error
        return None
