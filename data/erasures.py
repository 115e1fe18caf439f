"""Who has been erased, noted outside the database so that a restore can erase them again.

A line is a campaign's id and a person's number in it. Neither says who the person was. The person 0
marks a campaign that was purged.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from data import backups, schema
from data import repository as sql

PURGED = 0


def _file(database: Path) -> Path:
    return backups.folder_of(database) / f"{database.resolve().stem}-erasures.txt"


def note(database: Path, people: Iterable[tuple[int, int]]) -> None:
    file = _file(database)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    file.touch(mode=0o600)
    with file.open("a", encoding="ascii") as out:
        # The newline comes first, so that a line cut short by a crash spoils no other.
        out.writelines(f"\n{campaign} {person};" for campaign, person in people)
        out.flush()
        os.fsync(out.fileno())


def noted(database: Path) -> set[tuple[int, int]]:
    file = _file(database)
    lines = re.findall(rb"(\d+) (\d+);", file.read_bytes()) if file.exists() else []
    return {(int(campaign), int(person)) for campaign, person in lines}


def in_database(database: Path) -> set[tuple[int, int]]:
    with schema.reading(database) as db:
        return {(campaign, person) for campaign, person, user in db.execute(sql.PEOPLE) if not user}


def in_backups(database: Path, user: int) -> set[tuple[int, int]]:
    """Wherever a restore would bring a user back, even in a campaign that the database no longer has."""
    found: set[tuple[int, int]] = set()
    for file in backups.copies(database):
        # One that cannot be read cannot be restored either.
        with suppress(schema.Unusable), schema.reading(file) as db:
            found.update(db.execute(sql.USER_AS_PEOPLE, (user,)))
    return found - noted(database)
