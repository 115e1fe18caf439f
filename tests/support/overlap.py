"""Interactions that arrive together. simcord runs one at a time, so they are held back and let go at once."""

from contextlib import asynccontextmanager
from unittest.mock import patch


@asynccontextmanager
async def all_at_once(table, deliveries=1):
    """What is done inside reaches the bot on leaving. A Reply is read afresh, so it fills in then."""
    backend, held = table.env.backend, []
    with patch.object(backend, "emit", lambda *event: held.append(event)):
        yield
    assert held
    for event in held:
        for _ in range(deliveries):
            backend.emit(*event)
    await table.env.settle()
