"""/log and /undo, and the buttons that show an entry."""

import asyncio
from functools import partial
from typing import Literal

from cogs.cards import presses
from cogs.cards.card import Card
from cogs.cards.details import details_card
from cogs.cards.history import PAGE, log_card
from cogs.core import large_cards
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import stored
from data.files.history import log_file
from rules.actions.action import final_kinds
from rules.actions.deeds.asking import AskedToAllow
from rules.actions.rulings.undo import UndoEntry
from rules.actions.table.resume import Resumed
from rules.combat.seen import SeenEntry
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.model.log import Entry

_SKIPPED = 500
"""How many secret entries in a row are passed over before a page is given up as it is."""


def _seen(viewer: Viewer, entries: list[Entry]) -> list[SeenEntry]:
    return list(filter(None, map(viewer.entry, entries)))


async def _log_page(ctx: Context, before: int = 0) -> Card:
    game = await ctx.game()
    viewer, found, read = Viewer.private(game), list[SeenEntry](), list[Entry]()
    start = before = before or game.last_entry + 1
    while len(found) < PAGE and start - before < _SKIPPED:
        page = await ctx.log.before(ctx.campaign, before, PAGE if before == start else 50)
        if not page:
            break
        found += await large_cards.make(game, partial(_seen, viewer, page), page)
        read += page
        before = page[-1].id
    return await large_cards.make(game, lambda: log_card(game, found[:PAGE]), read)


def _why_it_stands(entry: Entry) -> str:
    if any(isinstance(each, Resumed) for each in entry.events):
        return f"The last thing you did was /gm resume (#{entry.id}), which cannot be undone."
    if any(isinstance(each, AskedToAllow) for each in entry.events):
        return (
            f"The last thing you did was to ask the GM (#{entry.id}), and only they can take back what "
            "came of it."
        )
    return ""


async def _last_to_undo(ctx: Context) -> int:
    game = await ctx.game()
    by = 0 if game.gm else game.person
    found = await ctx.log.latest(ctx.campaign, game.last_entry, game.scene, never=final_kinds(), by=by)
    if not found:
        raise Refusal("There is nothing here for you to undo.")
    last = found[0]
    own_final = await ctx.log.latest(
        ctx.campaign, game.last_entry, game.scene, kinds=("request", "resume", "setup"), by=game.person
    )
    for later in own_final:
        if later.id > last.id and (why := _why_it_stands(later)):
            raise Refusal(f"{why} To undo what you did before, give its number: {last.id}.")
    # To anyone else at the table, a player's defence or shock is part of the attack.
    if last.kind == "answer" and last.by != game.person and last.amended:
        return last.refers
    return last.id


class HistoryCog(Cog):
    @command(entry=("The number on its card; the last one if left out", stored.entries(shots=False)))
    async def undo(self, ctx: Context, entry: int | None = None) -> None:
        """Take an entry back. If dice were rolled, a player needs the GM's approval"""
        number = await _last_to_undo(ctx) if entry is None else entry
        await ctx.play(UndoEntry(number, unnumbered=entry is None))

    @command(format="Download all of it as a file")
    async def log(self, ctx: Context, format: Literal["json", "csv"] | None = None) -> None:
        """Read the campaign's history"""
        if format is None:
            await ctx.show(await _log_page(ctx))
            return
        game = await ctx.game()
        file = await log_file(ctx.log, ctx.campaign, game, Viewer.private(game), format)
        about = "Oldest first. It holds the GM's secrets." if game.gm else "Oldest first."
        await ctx.show(Card("The log", [about], file=file))

    @pressed(presses.LogPage)
    async def log_page_button(self, ctx: Context, press: presses.LogPage) -> None:
        await ctx.show(await _log_page(ctx, press.before), in_place=True)

    @pressed(presses.Details, presses.DetailsPage)
    async def details_button(self, ctx: Context, press: presses.Details) -> None:
        game = await ctx.game()
        seen = await ctx.seen_entry(press.entry, Viewer.private(game))
        card = await asyncio.to_thread(details_card, game, seen, press.page)
        await ctx.show(card, in_place=isinstance(press, presses.DetailsPage))

    @pressed(presses.Post)
    async def post_button(self, ctx: Context, press: presses.Post) -> None:
        await ctx.publisher.post_entry(ctx.reply, await ctx.game(), press.entry)
