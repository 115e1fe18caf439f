"""Opening the database file and bringing it up to date."""

from importlib.resources import files
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout


class Unusable(Exception):
    """The database cannot be used. The message is one plain sentence for the operator."""


def migrations() -> list[str]:
    """Each script carries its own transaction and sets user_version to its number."""
    scripts = sorted(files("data").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in scripts if file.name.endswith(".sql")]


def claim(path: Path) -> FileLock:
    """Take the file for this process alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock", thread_local=False, mode=0o600)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Unusable(f"Another Bowshot is using {path}; stop it first.") from None
    if not path.exists():
        path.touch(mode=0o600)
    return lock


async def connect(path: Path) -> aiosqlite.Connection:
    db = await aiosqlite.connect(path, isolation_level=None, timeout=1)
    try:
        ((version,),) = await db.execute_fetchall("PRAGMA user_version")
        scripts = migrations()
        if version > len(scripts):
            raise Unusable(
                f"{path} was written by a newer Bowshot, and was left untouched; upgrade to open it."
            )
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;"
        )
        for script in scripts[version:]:
            await db.executescript(script)
    except BaseException:
        await db.close()
        raise
    return db
