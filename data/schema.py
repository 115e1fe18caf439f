"""What makes a file a Bowshot database that this version can open."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

_APPLICATION = int.from_bytes(b"Bows")
_DAMAGED = "is damaged or is not a database; `bowshot restore` brings a backup back"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program; close that program and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: "needs more room than the disk has; free some and try again",
}


class Unusable(Exception):
    """The database cannot be used. The message is one plain sentence for the operator."""


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 for an error of Python's own."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def plainly(path: Path) -> Iterator[None]:
    """Turn a failure of SQLite or of the disk into a sentence."""
    try:
        yield
    except sqlite3.Error as error:
        cause = _CAUSES.get(code_of(error), f"cannot be used: {error}")
        raise Unusable(f"{path} {cause}.") from None
    except OSError as error:
        raise Unusable(f"{error.filename or path} cannot be used: {error.strerror}.") from None


def migrations() -> list[str]:
    """In order. A file's user_version is the number of them that it has had."""
    scripts = sorted(files("data").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in scripts if file.name.endswith(".sql")]


def read_only(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=ro"


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that changes nothing, and is safe beside a running bot."""
    with plainly(path):
        if path.is_dir():
            raise Unusable(f"{path} is a folder; name a file.")
        if not path.exists():
            raise Unusable(f"There is no database at {path}.")
        with closing(sqlite3.connect(read_only(path), uri=True, timeout=1)) as db:
            yield db


def version_of(path: Path) -> int:
    """0 for an empty file. Another program's database is refused, and so is a newer Bowshot's."""
    with reading(path) as db:
        version, application, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    if version > len(migrations()):
        raise Unusable(f"{path} was written by a newer Bowshot, and was left untouched; upgrade to open it.")
    if tables and application != _APPLICATION:
        raise Unusable(f"{path} is not a Bowshot database, and was left untouched.")
    return int(version)


def check_filled(path: Path) -> None:
    if not version_of(path):
        raise Unusable(f"{path} is empty.")


def damage(path: Path) -> list[str]:
    """What SQLite finds wrong with the file. It reads all of it."""
    with reading(path) as db:
        found = [" ".join(text.split()) for (text,) in db.execute("PRAGMA integrity_check(5)")]
        orphans = {row[0] for row in db.execute("PRAGMA foreign_key_check")}
    return [each for each in found if each != "ok"] + [
        f"The table {table} has rows that belong to no campaign" for table in sorted(orphans)
    ]
