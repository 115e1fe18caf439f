"""Putting a backup in the database's place, without bringing back the erased or an entry's number."""

import asyncio
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random

from data import backups, database, erasures, records, schema
from data import repository as sql
from data.campaigns import Campaigns
from data.repository import Write
from data.schema import Unusable, plainly
from data.store import Store
from data.writer import NotSaved, transact
from rules.model.campaign import Skipped

UNKNOWN_ENTRIES = 10_000
"""Far more than a campaign plays between two backups."""


def restore(path: Path, backup: Path) -> Path | None:
    """Returns where the database that it replaces is kept."""
    with ExitStack() as stack:
        stack.callback(database.claim(path).release)
        stack.enter_context(plainly(path))
        path = path.resolve()
        if backup.resolve() == path:
            raise Unusable(f"{backup} is the database itself; name a backup.")
        incoming = path.with_name(f"{path.name}.restoring")
        _delete(incoming, "-wal", "-shm")
        stack.callback(_delete, incoming, "", "-wal", "-shm", ".lock")
        backups.copy(backup, incoming)
        with closing(database.connect(incoming, back_up=False)) as db:
            transact(db, [(sql.DROP_ALL_STEPS, ()), *_skip_used_numbers(path, incoming)])
        try:
            asyncio.run(_erase_again(incoming, _erased(path)))
        except NotSaved as error:
            raise Unusable(f"{incoming} cannot be written: {error}.") from None
        # Only a connection that writes, closing last, folds the write-ahead log into the file.
        database.connect(incoming).close()
        kept = backups.set_aside(path) if path.exists() else None
        # The old write-ahead log would be replayed over the new file.
        _delete(path, "-wal", "-shm", "-journal")
        incoming.replace(path)
    return kept


def _delete(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _last_entries(path: Path) -> dict[int, int]:
    with suppress(Unusable), schema.reading(path) as db:
        return dict(db.execute(sql.LAST_ENTRIES))
    return {}


def _skip_used_numbers(replaced: Path, incoming: Path) -> list[Write]:
    """Cards posted since the backup still carry their numbers, which must never mean another entry."""
    known = _last_entries(replaced)
    copies = [_last_entries(file) for _, file in backups.dated(replaced) if file.suffix == ".db"]
    writes: list[Write] = []
    for campaign, last in _last_entries(incoming).items():
        highest = max([last, known.get(campaign, 0), *(each.get(campaign, 0) for each in copies)])
        if campaign not in known:
            highest += UNKNOWN_ENTRIES
        if highest > last:
            writes += records.row_writes(campaign, [Skipped(last + 1, highest)])
            writes.append((sql.SET_LAST_ENTRY, (highest, campaign)))
    return writes


def _erased(replaced: Path) -> set[tuple[int, int]]:
    people = erasures.noted(replaced)
    # The database also knows of erasures that are older than the notes.
    with suppress(Unusable):
        people |= erasures.in_database(replaced)
    return people


async def _erase_again(path: Path, erased: set[tuple[int, int]]) -> None:
    store = Store(path)
    await store.open()
    try:
        campaigns = Campaigns(store, Random())
        for campaign, person, user in await store.db.execute_fetchall(sql.PEOPLE):
            if user and (campaign, person) in erased:
                await campaigns.erase_from(campaign, user)
    finally:
        await store.close()
