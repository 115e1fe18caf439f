"""The message that shows each scene, so that it can be edited in place."""

from typing import NamedTuple

from cachetools import LRUCache

from data import repository as sql
from data.store import Store


class Message(NamedTuple):
    channel: int
    message: int


class Boards:
    def __init__(self, store: Store) -> None:
        self._store = store
        # That a scene has none is remembered too, since every action there asks.
        self._known: LRUCache[tuple[int, int], Message | None] = LRUCache(5000)

    async def get(self, campaign: int, scene: int) -> Message | None:
        if (campaign, scene) in self._known:
            return self._known[campaign, scene]
        rows = list(await self._store.db.execute_fetchall(sql.BOARD, (campaign, scene)))
        return self._known.setdefault((campaign, scene), Message(*rows[0]) if rows else None)

    async def put(self, campaign: int, scene: int, channel: int, message: int) -> None:
        await self._store.writer.commit([(sql.PUT_BOARD, (campaign, scene, channel, message))])
        self._known[campaign, scene] = Message(channel, message)

    async def drop(self, campaign: int, scene: int) -> None:
        await self._store.writer.commit([(sql.DROP_BOARD, (campaign, scene))])
        self._known[campaign, scene] = None
