"""The pictures of battle maps, which are kept by key outside the rows and the log.

A row, an entry or a stored step uses a picture by having its key in a field called `picture`, at any depth.
"""

import asyncio
import hashlib
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from data import repository as sql
from data import schema
from data.repository import Write
from data.store import Store
from rules.actions.play import Done
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.engine.stored import encode

_FIELD = '"picture":"'
_KEY = re.compile(_FIELD.encode() + rb'([^"]+)"')
_UNUSED_FOR_DAYS = 1 / 24
"""An upload is stored a moment before the step that uses it, so a new one is not yet unused."""


def key_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:32]


def keys_in(value: object) -> set[str]:
    """Of the pictures that a stored value uses, or a list of them."""
    return _keys_in_json([encode(value)])


def _keys_in_json(bodies: Iterable[bytes]) -> set[str]:
    return {key.decode() for body in bodies for key in _KEY.findall(body)}


def _keys_found_by(db: sqlite3.Connection, query: str, campaign: int) -> set[str]:
    values = {"campaign": campaign, "field": _FIELD, "reach": limits.UNDO_REACH}
    return _keys_in_json(body for (body,) in db.execute(query, values))


def keys_in_use(db: sqlite3.Connection, campaign: int) -> set[str]:
    """Of the pictures that the campaign's rows use, or that an undo could bring back."""
    in_rows = _keys_found_by(db, sql.ROWS_WITH_FIELD, campaign)
    return in_rows | _keys_found_by(db, sql.UNDOABLE_ENTRIES_WITH_FIELD, campaign)


def _unused(database: Path) -> Iterator[tuple[int, str]]:
    with schema.reading(database) as db:
        # One snapshot, so that a picture on its way from a step to a row is seen in one of them.
        db.execute("BEGIN")
        for (campaign,) in db.execute(sql.CAMPAIGNS_WITH_PICTURES).fetchall():
            used = keys_in_use(db, campaign) | _keys_found_by(db, sql.STEPS_WITH_FIELD, campaign)
            yield from (
                (campaign, key) for (key,) in db.execute(sql.PICTURE_KEYS, (campaign,)) if key not in used
            )


class Pictures:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, campaign: int, key: str) -> bytes | None:
        rows = await self._store.db.execute_fetchall(sql.PICTURE, (campaign, key))
        return next((row[0] for row in rows), None)

    async def used_by(self, campaign: int, value: object) -> dict[str, bytes]:
        """By key, the pictures that a stored value uses."""
        keys = sorted(await asyncio.to_thread(keys_in, value))
        return {key: jpeg for key in keys if (jpeg := await self.get(campaign, key))}

    async def _keys(self, campaign: int) -> list[str]:
        """The most recently used first."""
        return [row[0] for row in await self._store.db.execute_fetchall(sql.PICTURE_KEYS, (campaign,))]

    async def keep(self, campaign: int, jpeg: bytes) -> str:
        """Store a picture for an action to use, and return its key.

        Only so many that no row uses are kept, for previews and for undo. The oldest of those makes room.
        """
        key, live = key_of(jpeg), self._store.live(campaign)
        async with live.lock:
            state = await self._store.locked_state(live)
            in_rows = await asyncio.to_thread(lambda: keys_in([*state.all_rows()]))
            spare = [each for each in await self._keys(campaign) if each not in in_rows and each != key]
            writes: list[Write] = [
                (sql.DROP_PICTURE, (campaign, each)) for each in spare[limits.PICTURES - 1 :]
            ]
            await self._store.writer.commit([*writes, (sql.PUT_PICTURE, (campaign, key, jpeg))])
        return key

    async def writes_for(self, campaign: int, done: Done) -> list[Write]:
        """Note the pictures that an action took up or put down. It is refused if it cannot have them."""
        before = keys_in([each.before for each in done.written])
        after = keys_in([each.after for each in done.written])
        if added := after - before:
            if not added <= set(await self._keys(campaign)):
                raise Refusal("The picture of that map is no longer kept. Upload the file again.")
            in_rows = await asyncio.to_thread(lambda: keys_in([*done.campaign.all_rows()]))
            if len(in_rows) > limits.PICTURES:
                raise OverLimit(
                    f"A campaign's maps and saved encounters can have {limits.PICTURES} pictures. "
                    "Make room with /map clear or /encounter delete."
                )
        return [(sql.TOUCH_PICTURE, (campaign, key)) for key in before ^ after]

    async def delete_unused(self) -> None:
        """In every campaign."""
        unused = await asyncio.to_thread(list, _unused(self._store.path))
        await self._store.writer.commit(
            [(sql.DROP_OLD_PICTURE, (*each, _UNUSED_FOR_DAYS)) for each in unused]
        )
