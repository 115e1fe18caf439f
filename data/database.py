"""Opening the database file and bringing it up to date."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from data import backups, erasures, schema
from data import repository as sql
from data.migrate import migrate
from data.schema import Unusable, plainly
from data.writer import transact

_WAIT_MS = 1000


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
    """The connection that writes. An older file is backed up, and then brought up to date."""
    with plainly(path), ExitStack() as on_failure:
        if not path.exists():
            path.touch(mode=0o600)
        version = schema.version_of(path)
        outdated = version < len(schema.migrations())
        if version and outdated and back_up:
            backups.take(path, "before-upgrade")
            # Format 1 kept no notes, and its backups may still hold those whom it erased.
            if erased := erasures.in_database(path):
                erasures.note(path, erased)
        db = sqlite3.connect(path, isolation_level=None, timeout=_WAIT_MS / 1000, check_same_thread=False)
        on_failure.callback(db.close)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"
        )
        if outdated:
            migrate(db, version)
        # This also finds out now, and not at the first shot, that a file cannot be written.
        transact(db, [(sql.DROP_UNFINISHED_IMPORTS, ())])
        on_failure.pop_all()
    return db


def empty_write_ahead_log(db: sqlite3.Connection) -> bool:
    """False while someone is reading it. It does not wait for them, since every commit would wait too."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {_WAIT_MS}")
    return not busy
