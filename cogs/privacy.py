"""/privacy: what is stored about one user, across every campaign, to download or to erase."""

import asyncio
import json
from contextlib import closing

from discord import ButtonStyle

from cogs.cards import presses
from cogs.cards.card import Button, Card, Tone
from cogs.cards.sheet import seen_sheet
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.options import command
from data.files.character import character_json
from data.files.download import Download
from data.files.history import write_log
from rules.combat import roster
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.model.combatant import Combatant
from rules.model.game import Game
from rules.parsing.text import plural


def _about(game: Game) -> bytes:
    own = (roster.fighter_of(game, each) for each in game.rows(Combatant) if each.player == game.person)
    fields = {
        "campaign": game.charter.name,
        "name": game.actor.name,
        "gm": game.gm,
        "characters": [json.loads(character_json(seen_sheet(each), game.book.name)) for each in own],
    }
    return json.dumps(fields, ensure_ascii=False).encode()


async def _data_file(ctx: Context, user: int) -> tuple[str, bytes]:
    with closing(Download("my-data.json")) as out:
        out.write(b'{"format": 1, "user": "%d", "campaigns": [' % user)
        for number, campaign in enumerate(await ctx.campaigns.store.with_user(user)):
            game = await ctx.campaigns.as_known(campaign, user)
            about = await asyncio.to_thread(_about, game)
            out.write((b",\n" if number else b"\n") + about.removesuffix(b"}") + b', "entries": [')
            own_entries = ctx.log.pages(campaign, game.last_entry, by=game.person)
            await write_log(out, own_entries, game.base, Viewer.private(game), "json")
            out.write(b"]}")
        out.write(b"]}\n")
    return out.file()


class PrivacyCog(Cog):
    @command()
    async def privacy(self, ctx: Context) -> None:
        """Get a copy of your data, or have it erased"""
        campaigns = await ctx.campaigns.store.with_user(ctx.actor.user)
        card = Card(
            "Your data",
            [
                "Bowshot keeps your Discord id and display name, your characters, and a log of the commands "
                "you gave it, in each campaign where you have played. It cannot read your messages.",
                f"You are in **{plural(len(campaigns), 'campaign')}**.",
            ],
        )
        erase = Button("Erase", presses.Erase(), ButtonStyle.danger)
        if campaigns:
            card.rows.append([Button("Download", presses.Download(), ButtonStyle.primary), erase])
        elif await ctx.campaigns.in_backups(ctx.actor.user):
            card.lines.append("A backup still has you. Erase, and restoring it will not bring you back.")
            card.rows.append([erase])
        await ctx.show(card)

    @pressed(presses.Download)
    async def download_button(self, ctx: Context, press: presses.Download) -> None:
        async with ctx.log.reading_whole(ctx.actor.user):
            file = await _data_file(ctx, ctx.actor.user)
        line = "Your id, names, characters and log entries, without the GM's secrets."
        await ctx.show(Card("Your data", [line], file=file))

    @pressed(presses.Erase)
    async def erase_button(self, ctx: Context, press: presses.Erase) -> None:
        lines = [
            "Your Discord id and name will be erased from **every** campaign, and you will stop "
            "being a GM. This cannot be undone.",
            "Your characters and the log stay with each campaign, tied to nobody; a GM can give a "
            "character to a player. One that took your display name is renamed. "
            "Backups lapse within 30 days.",
        ]
        button = Button("Erase me", presses.ConfirmErase(ctx.actor.user), ButtonStyle.danger)
        await ctx.show(Card("Erase your data?", lines, Tone.WAITING, rows=[[button]]))

    @pressed(presses.ConfirmErase)
    async def confirm_erase_button(self, ctx: Context, press: presses.ConfirmErase) -> None:
        if press.user != ctx.actor.user:
            raise Refusal("That button is someone else's. Use /privacy yourself.")
        await ctx.reply.check_not_expired()
        erased = await ctx.campaigns.erase(ctx.actor.user)
        if not erased:
            raise Refusal("Nothing is stored about you.")
        lines = [f"Your id and name are gone from {plural(erased, 'campaign')}."]
        await ctx.show(Card("Erased", lines), in_place=True)
