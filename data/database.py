"""Opening the database file and bringing it up to date."""

import asyncio
from contextlib import ExitStack
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from data import backups, schema
from data.schema import Unusable, plainly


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


def _pending(path: Path) -> list[str]:
    """The migrations that the file still needs. It is backed up before any of them."""
    if not path.exists():
        path.touch(mode=0o600)
    version = schema.version_of(path)
    scripts = schema.migrations()[version:]
    if version and scripts:
        backups.take(path, "before-upgrade")
    return scripts


async def connect(path: Path) -> aiosqlite.Connection:
    with plainly(path):
        scripts = await asyncio.to_thread(_pending, path)
        db = await aiosqlite.connect(path, isolation_level=None, timeout=1)
        try:
            await db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"
                # A file that cannot be written should be found out now, and not by the first player.
                "BEGIN IMMEDIATE; COMMIT;"
            )
            for script in scripts:
                await db.executescript(script)
        except BaseException:
            await db.close()
            raise
    return db


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the one that it replaces is kept."""
    with ExitStack() as stack:
        stack.callback(claim(path).release)
        stack.enter_context(plainly(path))
        path = path.resolve()
        if backup.resolve() == path:
            raise Unusable(f"{backup} is the database itself; name a backup.")
        incoming = path.with_name(f"{path.name}.restoring")
        stack.callback(incoming.unlink, missing_ok=True)
        backups.copy(backup, incoming)
        kept = backups.set_aside(path) if path.exists() else None
        # The old write-ahead log would be replayed over the new file.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        incoming.replace(path)
    return kept
