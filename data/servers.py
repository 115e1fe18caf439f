"""Which servers have removed the bot, and deleting what they left behind."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from data import database, schema
from data.writer import Write, write


class Departed(NamedTuple):
    server: int
    left_on: str
    campaigns: list[str]


def joined(servers: list[int]) -> Write:
    return write("joined", 0, json.dumps(servers))


def left(server: int) -> Write:
    return write("left", 0, server)


def roll_call(present: list[int], shard: int, shards: int) -> list[Write]:
    """Whoever is missing from a shard's full list removed the bot while it was offline."""
    return [write("left", 0, None, shard, shards), joined(present)]


def departed(path: Path, days: int = 0) -> list[Departed]:
    """Those that have been gone for at least this many days."""
    query = (
        "SELECT guild, left_on, json_group_array(name) FROM servers JOIN campaigns ON guild = servers.id "
        "WHERE julianday('now') - julianday(left_on) >= ? GROUP BY guild ORDER BY left_on, guild"
    )
    schema.check_filled(path)
    with schema.reading(path) as db:
        return [Departed(server, day, json.loads(names)) for server, day, names in db.execute(query, (days,))]


async def purge(path: Path, servers: Collection[int]) -> int:
    """Returns how many campaigns went. The caller has claimed the file."""
    gone = "SELECT id FROM servers WHERE left_on IS NOT NULL AND id IN (SELECT value FROM json_each(?))"
    ids = (json.dumps([*servers]),)
    db = await database.connect(path)
    try:
        with schema.plainly(path):
            await db.execute("BEGIN IMMEDIATE")
            deleted = await db.execute(f"DELETE FROM campaigns WHERE guild IN ({gone})", ids)
            await db.execute(f"DELETE FROM servers WHERE id IN ({gone})", ids)
            await db.commit()
        return deleted.rowcount
    finally:
        await db.close()
