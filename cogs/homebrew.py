"""The work of /gm homebrew: a preview first, and then all of it or nothing."""

import asyncio

from discord import Attachment

from cogs.cards.card import Card
from cogs.core import steps
from cogs.core.context import Context
from cogs.core.inputs import download
from data.files.spreadsheet import catalogue_csv, read_homebrew
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.parsing.stats import read_fields


async def send_catalogue(ctx: Context) -> None:
    game = await ctx.game()
    game.need_gm(Brew.gm_only)
    lines = [
        "Edit this in a spreadsheet and upload it with the file option. Rows that you leave "
        "alone change nothing."
    ]
    await ctx.show(Card("The catalogue", lines, file=("catalogue.csv", catalogue_csv(game))))


async def preview(
    ctx: Context,
    name: str | None,
    line: str | None,
    like: str | None,
    file: Attachment | None,
    remove: str | None,
) -> None:
    game = await ctx.game()
    game.need_gm(Brew.gm_only)
    if file and (name or line or like):
        raise Refusal("Give either a file or one typed entry, not both.")
    if file:
        data = await download(file, limits.UPLOAD)
        brew = Brew(rows=await asyncio.to_thread(read_homebrew, data, game.book), remove=remove)
    else:
        cells = ({"name": name} if name else {}) | read_fields(line or "", game.book.item.model_fields)
        brew = Brew(rows=(ItemRow(cells),) if cells or like else (), like=like, remove=remove)
    await steps.preview(ctx, brew)
