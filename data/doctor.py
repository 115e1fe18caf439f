"""Checking a database without changing it: the file, its pictures, and every quiver against its history."""

from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path

import aiosqlite
from msgspec import DecodeError

from data import repository as sql
from data import schema
from data.files.soundness import unexplained
from data.pictures import key_of, keys_in
from data.store import load
from rules.model.ammunition import Pile, Place, net
from rules.model.combatant import Combatant
from rules.storage import read_entry


@dataclass
class Findings:
    campaigns: int = 0
    entries: int = 0
    faults: list[str] = field(default_factory=list)


async def examine(path: Path) -> Findings:
    schema.check_filled(path)
    if schema.version_of(path) < len(schema.migrations()):
        raise schema.Unusable(f"{path} is from an older Bowshot; `bowshot run` brings it up to date.")
    found = Findings(faults=[f"The file is damaged: {each}." for each in schema.damage(path)])
    if found.faults:
        return found
    with schema.plainly(path):
        async with aiosqlite.connect(schema.read_only(path), uri=True, isolation_level=None) as db:
            # One snapshot, so that a shot taken meanwhile is seen whole or not at all.
            await db.execute("BEGIN")
            for campaign, server, name in await db.execute_fetchall(sql.ALL_CAMPAIGNS):
                found.campaigns += 1
                where = f"Campaign {name!r} in server {server}"
                try:
                    async for fault in _faults(db, campaign, found):
                        found.faults.append(f"{where}: {fault}.")
                except (DecodeError, KeyError):
                    found.faults.append(f"{where}: a row or a log entry cannot be read.")
    return found


async def _faults(db: aiosqlite.Connection, campaign: int, found: Findings) -> AsyncIterator[str]:
    (state, _), moved, last = await load(db, campaign), Counter[Pile](), 0
    async with db.execute(sql.ALL_ENTRIES, (campaign,)) as rows:
        async for _, body in rows:
            entry = read_entry(body)
            found.entries += 1
            last = entry.id
            moved.update(net(entry.moves))
    if last != (newest := next(state.entry_numbers(), 0)):
        yield f"its log ends at entry {last}, and should end at {newest}"
    missing = keys_in([*state.all_rows()])
    async with db.execute(sql.ALL_PICTURES, (campaign,)) as pictures:
        pictures.iter_chunk_size = 1
        async for key, jpeg in pictures:
            missing.discard(key)
            if key != key_of(jpeg):
                yield f"the picture {key} is damaged; load its map again"
    for key in sorted(missing):
        yield f"the picture {key} is missing; load its map again"
    names = {each.id: each.name for each in state.every(Combatant)}
    for move in unexplained(state, moved):
        pile, side = (move.to, "more") if move.source.place is Place.SUPPLY else (move.source, "fewer")
        owner = names.get(pile.owner, "someone who is gone")
        yield f"{owner} has {move.number:,} {side} {pile.item} ({pile.place}) than the log accounts for"
