"""Putting a backup in the database's place, without bringing back the erased or an entry's number."""

import asyncio
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from data import backups, database, erasures, records, schema
from data import repository as sql
from data.boards import RESTORED, TurnMessage
from data.campaigns import Campaigns
from data.repository import Write
from data.schema import Unusable, plainly
from data.store import Store
from data.writer import NotSaved
from rules.model.campaign import Skipped

UNKNOWN_ENTRIES = 10_000
"""Far more than a campaign plays between two backups."""


class Restored(NamedTuple):
    replaced: Path | None
    """Where the database that it replaced is kept."""
    without_people: int
    """How many campaigns came back with everyone in them erased."""


def restore(path: Path, backup: Path) -> Restored:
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
        with closing(database.connect(incoming, back_up=False)) as db, db:
            for write in [(sql.DROP_ALL_STEPS, ()), *_skip_used_numbers(path, incoming)]:
                db.execute(*write)
        lapsed = _erase_everyone_in_lapsed(path, incoming)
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
    return Restored(kept, lapsed)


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
    copies = [_last_entries(file) for file in backups.copies(replaced)]
    writes: list[Write] = []
    for campaign, last in _last_entries(incoming).items():
        highest = max([last, known.get(campaign, 0), *(each.get(campaign, 0) for each in copies)])
        if campaign not in known:
            highest += UNKNOWN_ENTRIES
        if highest > last:
            writes += records.row_writes(campaign, [Skipped(last + 1, highest)])
            writes.append((sql.SET_LAST_ENTRY, (highest, campaign)))
            writes += _take_over_messages(replaced, campaign, highest)
    return writes


def _take_over_messages(replaced: Path, campaign: int, last_entry: int) -> list[Write]:
    """Its channels show play that the backup lacks, so the bot must put them right when it starts."""
    writes: list[Write] = []
    with suppress(Unusable), schema.reading(replaced) as db:
        writes += [(sql.PUT_BOARD, (campaign, *row)) for row in db.execute(sql.BOARDS, (campaign,))]
        for scene, *row in db.execute(sql.TURN_MESSAGES, (campaign,)):
            shown = TurnMessage(*row)
            if shown.as_of >= last_entry:
                shown = shown._replace(digest=RESTORED)
            writes.append((sql.PUT_TURN_MESSAGE, (campaign, scene, *shown)))
    return [*writes, (sql.DOUBT_BOARDS, (campaign,)), (sql.DOUBT_TURN_MESSAGES, (campaign,))]


def _erase_everyone_in_lapsed(replaced: Path, incoming: Path) -> int:
    """Once a purged campaign has left the backups folder too, /privacy cannot find its people to note them.

    Any of them may have asked since, so a copy that was kept elsewhere brings none of them back.
    """
    lapsed = {campaign for campaign, person in erasures.noted(replaced) if person == erasures.PURGED}
    lapsed &= _last_entries(incoming).keys()
    for file in (replaced, *backups.copies(replaced)):
        lapsed -= _last_entries(file).keys()
    if lapsed:
        with schema.reading(incoming) as db:
            erasures.note(replaced, [row[:2] for row in db.execute(sql.PEOPLE) if row[0] in lapsed])
    return len(lapsed)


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
