"""Next steps: what a private button will do, kept on disk so that it outlives a restart."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from data import repository as sql
from data.repository import Write
from data.store import Store
from rules.engine.errors import Refusal

STEPS_PER_USER = 100
DAYS_KEPT = 30


class Step(NamedTuple):
    user: int
    campaign: int
    body: bytes


class StepGone(Refusal):
    def __init__(self) -> None:
        super().__init__("That button has been used, or is too old. Run the command again.")


class Steps:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._in_use: set[str] = set()

    async def save_step(self, user: int, campaign: int, body: bytes) -> str:
        token = secrets.token_urlsafe(9)
        await self._store.writer.commit(
            [(sql.ADD_STEP, (token, user, campaign, body)), (sql.KEEP_NEWEST_STEPS, (user, STEPS_PER_USER))]
        )
        return token

    async def load_step(self, token: str) -> Step | None:
        for row in await self._store.db.execute_fetchall(sql.STEP, (token,)):
            return Step(*row)
        return None

    @asynccontextmanager
    async def using(self, token: str) -> AsyncIterator[Write]:
        """For one caller at a time. The step is used up if they commit the write that this gives."""
        if token in self._in_use:
            raise StepGone
        self._in_use.add(token)
        try:
            if not await self.load_step(token):
                raise StepGone
            yield sql.DROP_STEP, (token,)
        finally:
            self._in_use.remove(token)
