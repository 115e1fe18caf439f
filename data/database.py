"""Opening the database file and bringing it up to date."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from data import backups, erasures, schema
from data import repository as sql
from data.migrate import migrate
from data.repository import Write
from data.schema import Unusable, plainly

log = logging.getLogger(__name__)

T = TypeVar("T")
_WAIT_FOR_LOCK_MS = 1000
_SETTINGS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
    PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"""


def claim(path: Path) -> FileLock:
    """Take the file for this process alone."""
    with plainly(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Resolved, so that two names for one file share a lock.
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False, mode=0o600)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise Unusable(f"Another Bowshot is using {path}; stop it first.") from None
    return lock


def connect(path: Path, *, back_up: bool = True) -> sqlite3.Connection:
    """For writing. An older file is backed up, and then brought up to date."""
    with plainly(path), ExitStack() as on_failure:
        if not path.exists():
            path.touch(mode=0o600)
        version = schema.version_of(path)
        outdated = version < len(schema.migrations())
        if version and outdated and back_up:
            kept = backups.take(path, "before-upgrade")
            log.info("Upgrading; the database as it was is kept for %d days as %s", backups.KEPT.days, kept)
            # Format 1 kept no notes, and its backups may still hold those whom it erased.
            if erased := erasures.in_database(path):
                erasures.note(path, erased)
        db = sqlite3.connect(path, isolation_level="IMMEDIATE", timeout=_WAIT_FOR_LOCK_MS / 1000)
        on_failure.callback(db.close)
        db.executescript(_SETTINGS)
        if outdated:
            migrate(db, version)
        # This also finds out now, and not at the first shot, that a file cannot be written.
        with db:
            db.execute(sql.DROP_UNFINISHED_IMPORTS)
        on_failure.pop_all()
    return db


class WritingConnection(aiosqlite.Connection):
    """aiosqlite's connection, with a whole transaction as one trip to its thread."""

    async def transact(self, writes: list[Write]) -> None:
        """All or none, in the order given."""
        await self._run(_transact, writes)

    async def empty_write_ahead_log(self) -> bool:
        """False while someone is reading it."""
        return await self._run(_empty_write_ahead_log)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        result: T = await self._execute(work, self._conn, *arguments)  # type: ignore[no-untyped-call]
        return result


@asynccontextmanager
async def writing(path: Path) -> AsyncIterator[WritingConnection]:
    """The connection that the bot writes with."""
    # A file that cannot be used is found here: a connection that fails to open leaves its thread running.
    await asyncio.to_thread(lambda: connect(path).close())
    db = WritingConnection(partial(connect, path), iter_chunk_size=1)
    async with db:
        yield db


def _transact(db: sqlite3.Connection, writes: list[Write]) -> None:
    with db:
        for statement, alike in groupby(writes, key=itemgetter(0)):
            db.executemany(statement, [values for _, values in alike])


def _empty_write_ahead_log(db: sqlite3.Connection) -> bool:
    # To wait for a reader would hold up every commit.
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_LOCK_MS}")
    return not busy
