"""Erasing a person from one campaign: from its state, and their display name from its whole log."""

import asyncio
from collections.abc import Iterable

from data import records
from data import repository as sql
from data.renaming import renamed_entry
from data.repository import Write
from data.store import Live, Store
from data.traces import Traces
from rules.actions.people.erase import Erase, Renaming
from rules.actions.play import play
from rules.model.combatant import Combatant
from rules.model.game import Game
from rules.model.log import Entry


async def erase_person(store: Store, live: Live, game: Game) -> None:
    """With the campaign's lock held. If it stops part of the way, doing it again finishes it."""
    log, last, traces = store.log, game.last_entry, Traces(game)
    async for page in log.pages(live.id, last):
        await asyncio.to_thread(traces.read, page)
    named, reworded = traces.named, await asyncio.to_thread(traces.reworded)

    done = play(game, Erase(tuple(each.seen_as() for each in named), reworded))
    renamed = {each.id for each in game.base.rows(Combatant) if each.named_for == game.person}
    now = {each.id: each.name for each in game.rows(Combatant) if each.id in renamed}
    renaming, sources = Renaming(named, now, reworded), traces.sources(reworded)
    # The entries that say what the name was go last, with the person, so that a second try can find it.
    held_back: list[Entry] = []

    def rewrite(page: Iterable[Entry]) -> tuple[list[Entry], list[Write]]:
        changed: list[Entry] = []
        for new in filter(None, (renamed_entry(renaming, entry) for entry in page)):
            (held_back if new.id in sources else changed).append(new)
        return changed, [records.rewrite(live.id, entry) for entry in changed]

    if named or reworded:
        async for page in log.pages(live.id, last):
            changed, writes = await asyncio.to_thread(rewrite, page)
            log.forget(live.id, changed)
            await store.writer.commit(writes)

    done = done._replace(entry=renamed_entry(renaming, done.entry) or done.entry, rewritten=tuple(held_back))
    writes = records.action_writes(live.id, done)
    if named or reworded:
        writes.append((sql.DROP_CAMPAIGN_STEPS, (live.id,)))
    await store.commit(live, done, writes)
