"""/gm homebrew: a preview first, and then all of it or nothing."""

import asyncio

from discord import Attachment

from cogs.cards.card import Card, Tone
from cogs.cards.notices import offer_button
from cogs.cards.text import escape
from cogs.transfer import download
from cogs.visit import Visit
from data.files.spreadsheet import catalogue_csv, read_homebrew
from rules.actions.action import play
from rules.actions.homebrew import Brew
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.game import Game
from rules.parsing.stats import read_fields


async def homebrew(
    visit: Visit,
    name: str | None,
    line: str | None,
    like: str | None,
    file: Attachment | None,
    remove: str | None,
) -> None:
    game = await visit.look()
    game.need_gm(Brew.gm_only)
    if not (name or line or like or file or remove):
        lines = [
            "Edit this in a spreadsheet and upload it with the file option. Rows that you leave "
            "alone change nothing."
        ]
        await visit.show(Card("The catalogue", lines, file=("catalogue.csv", catalogue_csv(game))))
        return
    if file and (name or line or like):
        raise Refusal("Give either a file or one typed entry, not both.")

    # Read again when it is applied, so that an offer nobody takes up holds no file in memory.
    async def read(game: Game) -> Brew:
        if file:
            data = await download(file, limits.UPLOAD)
            return Brew(rows=await asyncio.to_thread(read_homebrew, data, game.book), remove=remove)
        cells = ({"name": name} if name else {}) | read_fields(line or "", game.ruleset.item.model_fields)
        return Brew(rows=((0, cells),) if cells or like else (), like=like, remove=remove)

    async def apply(later: Visit) -> None:
        await later.act(await read(await later.look()))

    brew = await read(game)
    rehearsal = await asyncio.to_thread(play, game, brew) if brew.heavy(game) else play(game, brew)
    button = offer_button("Apply", visit.campaign, visit.road.offer(visit, apply))
    lines = [escape(each.text) for each in rehearsal.entry.lines]
    await visit.show(
        Card("Preview", lines, Tone.WAITING, footer="Nothing changes until you press Apply.", rows=[[button]])
    )
