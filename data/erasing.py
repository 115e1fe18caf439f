"""Erasing a person from one campaign: from its state, and their display name from its whole log."""

import asyncio
from collections.abc import Iterable

from data import records
from data import repository as sql
from data.renaming import renamed_entry
from data.repository import Write
from data.store import Live, Store
from rules.actions.people.erase import Erase, Renaming, named_for
from rules.actions.play import play
from rules.model.combatant import Combatant
from rules.model.game import Game
from rules.model.log import Entry


async def erase_person(store: Store, live: Live, game: Game) -> None:
    """With the campaign's lock held. If it stops part of the way, doing it again finishes it."""
    log, person, last = store.log, game.person, game.last_entry
    named = {each for each in game.rows(Combatant) if each.named_for == person}
    namings: dict[int, Entry] = {}
    async for page in log.pages(live.id, last, by=person):
        for entry in await asyncio.to_thread(list, page):
            if found := set(named_for(person, entry)):
                named |= found
                namings[entry.id] = entry

    done = play(game, Erase(tuple(each.seen_as() for each in named)))
    renamed = {each.id for each in game.base.rows(Combatant) if each.named_for == person}
    renaming = Renaming(named, {each.id: each.name for each in game.rows(Combatant) if each.id in renamed})

    def rewrite(page: Iterable[Entry]) -> tuple[list[Entry], list[Write]]:
        changed = [new for entry in page if (new := renamed_entry(renaming, entry))]
        return changed, [records.rewrite(live.id, entry) for entry in changed]

    if named:
        async for page in log.pages(live.id, last):
            changed, writes = await asyncio.to_thread(rewrite, (e for e in page if e.id not in namings))
            log.forget(live.id, changed)
            await store.writer.commit(writes)

    # The entries that say what the name was go last, with the person, so that a second try can find it.
    changed, _ = rewrite([*namings.values()])
    done = done._replace(entry=renamed_entry(renaming, done.entry) or done.entry, rewritten=tuple(changed))
    writes = records.action_writes(live.id, done)
    if named:
        writes.append((sql.DROP_CAMPAIGN_STEPS, (live.id,)))
    await store.commit(live, done, writes)
