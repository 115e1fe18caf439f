"""/encounter."""

import asyncio

from discord import Attachment

from cogs.cards import presses
from cogs.cards.card import Card
from cogs.cards.library import encounters_card, saved_encounter_card
from cogs.cards.party import SavedEncounterMenu
from cogs.core import steps
from cogs.core.autocomplete import completer
from cogs.core.components import GroupCog, pressed
from cogs.core.context import Context
from cogs.core.forecasting import show_forecast
from cogs.core.inputs import download
from cogs.core.options import command
from cogs.core.suggestions import prepared
from data.files.adventure import adventure_json, read_adventure
from rules.actions.encounters.adventure import ImportAdventure, adventure_of
from rules.actions.encounters.save import DeleteEncounter, SaveEncounter
from rules.actions.encounters.start import StartEncounter
from rules.engine import limits
from rules.engine.steps import Step
from rules.model.library import saved_encounter

_SAVED = completer(prepared.saved_encounters)
_WHICH = ("A saved encounter", _SAVED)


async def _show(ctx: Context, name: str) -> None:
    game = await ctx.game()
    saved = saved_encounter(game, name)
    start = await steps.offer(ctx, Step("Start it here", (StartEncounter(saved.name),)))
    await ctx.show(saved_encounter_card(game, saved, start))


class EncounterCog(GroupCog, group_name="encounter", group_description="GM: encounters prepared beforehand"):
    @command(
        name=("What to call it; only GMs see this. A name in use is replaced", _SAVED),
        party="Where the party starts, such as 0 or 30 10. Left out: where they stand here, or else at 0",
    )
    async def save(self, ctx: Context, name: str, party: str | None = None) -> None:
        """Save this channel's NPCs, positions, cover and standing modifiers"""
        await ctx.play(SaveEncounter(name, party))

    @command(name=_WHICH)
    async def start(self, ctx: Context, name: str) -> None:
        """Set a saved encounter up here, place the party and begin the turns"""
        await ctx.play(StartEncounter(name))

    @command("list")
    async def list_saved(self, ctx: Context) -> None:
        """List the saved encounters, privately"""
        await ctx.show(encounters_card(await ctx.game()))

    @command(name=_WHICH)
    async def show(self, ctx: Context, name: str) -> None:
        """See who is in a saved encounter and where, privately"""
        await _show(ctx, name)

    @command(name=("A saved encounter; this channel's as it stands if left out", _SAVED))
    async def forecast(self, ctx: Context, name: str | None = None) -> None:
        """Play a fight many times against the party, privately, to see how it is likely to go"""
        await show_forecast(ctx, name)

    @command(name=_WHICH)
    async def delete(self, ctx: Context, name: str) -> None:
        """Delete a saved encounter"""
        await ctx.play(DeleteEncounter(name))

    @command(name=("Only this encounter; every saved NPC and encounter if left out", _SAVED))
    async def export(self, ctx: Context, name: str | None = None) -> None:
        """Download saved NPCs and encounters, with the homebrew that they need"""
        adventure = adventure_of(await ctx.game(), name)
        pictures = await ctx.campaigns.pictures.used_by(ctx.campaign, adventure)
        data = await asyncio.to_thread(adventure_json, adventure, pictures)
        lines = ["Any GM who plays by these rules can upload it with `/encounter import`."]
        await ctx.show(Card("The adventure", lines, file=("adventure.json", data)))

    @command("import", file="A file from /encounter export")
    async def import_file(self, ctx: Context, file: Attachment) -> None:
        """Upload saved NPCs and encounters. You see what would change first"""
        (await ctx.game()).need_gm(ImportAdventure.gm_only)
        data = await download(file, limits.ADVENTURE_UPLOAD)
        adventure, pictures = await asyncio.to_thread(read_adventure, data)
        for jpeg in pictures:
            await ctx.campaigns.pictures.keep(ctx.campaign, jpeg)
        await steps.preview(ctx, ImportAdventure(adventure))

    @pressed(SavedEncounterMenu)
    async def saved_encounter_menu(self, ctx: Context, press: SavedEncounterMenu) -> None:
        """It is shown first, so that a slip of the thumb reveals nothing to the players."""
        await _show(ctx, ctx.picked[0])

    @pressed(presses.EncountersPage)
    async def encounters_page_button(self, ctx: Context, press: presses.EncountersPage) -> None:
        await ctx.show(encounters_card(await ctx.game(), press.page), in_place=True)
