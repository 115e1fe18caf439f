"""Copies of the database, in a folder beside it: one a day, kept for 30 days."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from data import schema
from data.schema import Unusable, plainly

KEPT = timedelta(days=30)
CHECK_EVERY = timedelta(hours=1)
_DAY = timedelta(days=1)
_REPLACED = "replaced"
_UNREADABLE = "unreadable"
_STAMP = "%Y%m%dT%H%M%S.%fZ"


def folder_of(database: Path) -> Path:
    return database.resolve().parent / "backups"


def _new_name(database: Path, reason: str, now: datetime | None = None) -> Path:
    folder = folder_of(database)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{database.resolve().stem}-{now or datetime.now(UTC):{_STAMP}}-{reason}.db"


def dated(database: Path) -> list[tuple[datetime, Path]]:
    """This database's files in the folder, oldest first. The date is the name's, which copying keeps."""
    folder = folder_of(database)
    name = re.compile(rf"{re.escape(database.resolve().stem)}-(\d{{8}}T\d{{6}}\.\d{{6}}Z)-[a-z-]+\.db.*")
    files = folder.iterdir() if folder.is_dir() else ()
    return sorted(
        (datetime.fromisoformat(found[1]), file) for file in files if (found := name.fullmatch(file.name))
    )


def copies(database: Path) -> list[Path]:
    """Oldest first, without any that is half written."""
    return [file for _, file in dated(database) if file.suffix == ".db"]


def restorable(database: Path) -> list[Path]:
    """Without what a restore replaced, which was most likely replaced for a fault."""
    set_aside = (f"-{_REPLACED}.db", f"-{_UNREADABLE}.db")
    return [file for file in copies(database) if not file.name.endswith(set_aside)]


def check_not_lost(database: Path) -> None:
    """An empty database beside backups would be backed up in its turn, and the real ones would lapse."""
    with plainly(database):
        files = dated(database)
        if files and not (database.exists() and schema.version_of(database)):
            raise Unusable(
                f"There is no database at {database}, but {folder_of(database)} has backups of one; "
                "check the path, use `bowshot restore`, or start with nothing by `bowshot run --fresh`."
            )


def copy(source: Path, to: Path) -> None:
    """One moment's state as a single file, even while the bot writes. It appears only once it is verified."""
    schema.check_filled(source)
    if not to.parent.is_dir():
        raise Unusable(f"There is no folder {to.parent}.")
    partial = to.with_name(f"{to.name}.partial")
    with plainly(to):
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with schema.reading(source) as db, closing(sqlite3.connect(partial)) as out:
                db.backup(out)
                out.execute("PRAGMA journal_mode = DELETE")
            try:
                sound = not schema.damage(partial)
            except Unusable:
                sound = False
            if not sound:
                raise Unusable(f"{source} is damaged, so it was not copied.")
            partial.replace(to)
        finally:
            partial.unlink(missing_ok=True)


def take(database: Path, reason: str, now: datetime | None = None) -> Path:
    schema.check_filled(database)
    with plainly(database):
        to = _new_name(database, reason, now)
    copy(database, to)
    return to


def set_aside(database: Path) -> Path:
    """Keep a database that is about to be replaced, whatever state it is in."""
    try:
        return take(database, _REPLACED)
    except Unusable:
        to = _new_name(database, _UNREADABLE)
        for suffix in ("", "-wal"):
            if (file := Path(f"{database}{suffix}")).exists():
                Path(f"{to}{suffix}").touch(mode=0o600)
                shutil.copyfile(file, f"{to}{suffix}")
        return to


def rotate(database: Path, now: datetime | None = None) -> Path | None:
    """Take the day's backup if it is due. Old ones go only after that, so a failure never leaves none."""
    now = now or datetime.now(UTC)
    with plainly(database):
        files = dated(database)
        fresh = any(file.name.endswith("-daily.db") and now - _DAY < when <= now for when, file in files)
        made = None if fresh else take(database, "daily", now)
        for when, file in files:
            # One that would pass the limit before the next look goes now.
            if now + CHECK_EVERY - when > KEPT:
                file.unlink()
    return made
