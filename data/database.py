"""Opening the database file and bringing it up to date."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from data import backups, erasures, schema
from data import repository as sql
from data.migrate import migrate
from data.schema import Unusable, plainly

log = logging.getLogger(__name__)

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
    """For writing before the bot runs. An older file is backed up, and then brought up to date."""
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
        db = sqlite3.connect(path, isolation_level="IMMEDIATE", timeout=1)
        on_failure.callback(db.close)
        db.executescript(_SETTINGS)
        if outdated:
            migrate(db, version)
        # This also finds out now, and not at the first shot, that a file cannot be written.
        with db:
            db.execute(sql.DROP_UNFINISHED_IMPORTS)
        on_failure.pop_all()
    return db


class _ClosingCursors(sqlite3.Connection):
    """aiosqlite hands a cursor to the event loop's thread, which may drop it at any later moment.

    An open cursor resets its statement when it is dropped, and the next batch may be running that statement.
    """

    def executemany(self, statement: str, values: Iterable[Any], /) -> sqlite3.Cursor:
        with closing(super().executemany(statement, values)) as cursor:
            return cursor


@asynccontextmanager
async def writing(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The connection that the bot writes with. It waits for a lock only when the writer tells it to."""
    await asyncio.to_thread(lambda: connect(path).close())
    async with aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=1, factory=_ClosingCursors) as db:
        with plainly(path):
            await db.executescript(f"{_SETTINGS} PRAGMA busy_timeout = 0;")
        yield db
