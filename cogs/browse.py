"""Reading the log for a viewer. Commands and their paging buttons share these."""

from cogs.cards.details import details_card
from cogs.cards.history import PAGE, history_card, log_card
from cogs.cards.sheet import sheet_of
from cogs.visit import Visit
from rules.combat.visibility import SeenEntry, Viewer
from rules.engine.errors import NoEntry
from rules.model.game import Game

_SKIPPED = 500
"""How many secret entries in a row are passed over before a page is given up as it is."""


async def seen_entry(visit: Visit, entry: int, viewer: Viewer) -> SeenEntry:
    found = (await visit.store.log.get(visit.campaign, [entry])).get(entry)
    seen = viewer.entry(found) if found else None
    if not seen:
        raise NoEntry(entry)
    return seen


async def recent(visit: Visit, game: Game, count: int, before: int = 0) -> list[SeenEntry]:
    viewer, found = Viewer.private(game), list[SeenEntry]()
    start = before = before or game.last_entry + 1
    while len(found) < count and start - before < _SKIPPED:
        page = await visit.store.log.before(visit.campaign, before, count if before == start else 50)
        if not page:
            break
        found += filter(None, map(viewer.entry, page))
        before = page[-1].id
    return found[:count]


async def show_log(visit: Visit, before: int = 0, *, in_place: bool = False) -> None:
    game = await visit.look()
    await visit.show(
        log_card(game, visit.campaign, await recent(visit, game, PAGE, before)), in_place=in_place
    )


async def show_history(
    visit: Visit, character: str | None, before: int = 0, *, in_place: bool = False
) -> None:
    game = await visit.look()
    seen = sheet_of(game, character)
    entries = await visit.store.log.of_quiver(visit.campaign, seen.fighter.who.id, before or game.entry, PAGE)
    await visit.show(history_card(game, visit.campaign, seen, entries), in_place=in_place)


async def show_details(visit: Visit, entry: int, page: int, *, in_place: bool = False) -> None:
    game = await visit.look()
    seen = await seen_entry(visit, entry, Viewer.private(game))
    await visit.show(details_card(game, visit.campaign, seen, page), in_place=in_place)
