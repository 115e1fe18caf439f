"""Campaigns in a database, with no Discord."""

import gzip
from contextlib import asynccontextmanager
from random import Random

from data.campaigns import Campaigns
from data.files.upload import FORMAT
from data.store import Store
from rules.engine.stored import encode


@asynccontextmanager
async def opened(path):
    store = Store(path)
    await store.open()
    try:
        yield Campaigns(store, Random(0))
    finally:
        await store.close()


def exported(game):
    """A Playthrough as /gm export would give it."""
    state = game.state
    head = {
        "format": FORMAT,
        "ruleset": state.book.name,
        "scene": game.view().scene,
        "last_entry": state.last_entry,
        "rows": [*state.all_rows()],
    }
    return gzip.compress(b"\n".join(map(encode, (head, *game.log.values()))))
