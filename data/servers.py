"""Which servers have removed the bot, and deleting what they left behind."""

import json
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from data import backups, database, erasures, schema
from data import repository as sql
from data.repository import Write


class Departed(NamedTuple):
    server: int
    left_on: str
    campaigns: list[str]


def joined(servers: list[int]) -> list[Write]:
    return [(sql.SERVER_JOINED, (server,)) for server in servers]


def left(server: int) -> list[Write]:
    return [(sql.SERVER_LEFT, (server,)), (sql.DROP_EMPTY_SERVERS, ())]


def roll_call(present: list[int], shard: int, shards: int) -> list[Write]:
    """Whoever is missing from a shard's full list removed the bot while it was offline."""
    return [(sql.SHARD_LEFT, (shards, shard)), *joined(present), (sql.DROP_EMPTY_SERVERS, ())]


def departed(path: Path, days: int) -> list[Departed]:
    """Those that have been gone for at least this many days."""
    schema.check_filled(path)
    with schema.reading(path) as db:
        rows = db.execute(sql.DEPARTED_SERVERS, (days,))
        return [Departed(server, day, json.loads(names)) for server, day, names in rows]


def purge(path: Path, servers: Collection[int]) -> tuple[int, Path]:
    """Returns how many campaigns went, and the backup taken first. The caller has claimed the file."""
    backup = backups.take(path, "before-purge")
    with schema.plainly(path), closing(database.connect(path)) as db, db:
        deleted = [campaign for each in servers for (campaign,) in db.execute(sql.PURGE_SERVER, (each,))]
        erasures.note(path, [(campaign, erasures.PURGED) for campaign in deleted])
        db.execute(sql.DROP_EMPTY_SERVERS)
        db.execute(sql.DROP_ORPHANED_STEPS)
    return len(deleted), backup
