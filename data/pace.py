"""For each fight with a pace, how long its table has waited for what."""

from typing import NamedTuple

import msgspec

from data import repository as sql
from data.store import Store


class Wait(msgspec.Struct, frozen=True):
    due: int | None
    """When the next step is taken, in seconds since 1970. None if there is no further step."""
    reminded: bool = False


class Pace(msgspec.Struct, frozen=True):
    """One scene's."""

    channel: int
    hours: int
    waits: dict[str, Wait] = {}
    """By the name of the turn or the question."""
    missed: tuple[int, ...] = ()
    """The first of each squad whose turn has lapsed since a person last played here."""
    not_before: int = 0
    """It keeps steps apart when several have fallen due while the bot was down."""

    @property
    def due(self) -> int | None:
        times = [wait.due for wait in self.waits.values() if wait.due is not None]
        return max(min(times), self.not_before) if times else None


class NextDue(NamedTuple):
    campaign: int
    scene: int
    due: int


class Paces:
    """Read from disk each time: a table that plays by post acts a few times a day."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, campaign: int) -> dict[int, Pace]:
        """By scene."""
        rows = await self._store.db.execute_fetchall(sql.PACES, (campaign,))
        return {scene: msgspec.json.decode(body, type=Pace) for scene, body in rows}

    async def put(self, campaign: int, scene: int, pace: Pace) -> None:
        body = msgspec.json.encode(pace).decode()
        await self._store.writer.commit([(sql.PUT_PACE, (campaign, scene, pace.due, body))])

    async def drop(self, campaign: int, scene: int) -> None:
        await self._store.writer.commit([(sql.DROP_PACE, (campaign, scene))])

    async def next_due(self) -> NextDue | None:
        """In any campaign."""
        rows = await self._store.db.execute_fetchall(sql.NEXT_PACE)
        return next((NextDue(*row) for row in rows), None)
