"""/privacy: what is stored about one user, across every campaign, to download or to erase."""

import json

from discord import ButtonStyle

from cogs.cards.card import Button, Card, Tone
from cogs.cards.ids import button_id
from cogs.cards.sheet import seen_sheet
from cogs.core.components import Cog, Control, ids
from cogs.core.context import Context
from cogs.core.options import command
from data.files.character import character_json
from data.files.history import fitted, records
from rules.combat import roster
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.model.combatant import Combatant
from rules.parsing.text import plural


async def _known_in(ctx: Context, campaign: int) -> dict[str, object]:
    game = await ctx.campaigns.as_known(campaign, ctx.actor.user)
    state, viewer, entries = game.base, Viewer.private(game), list[object]()
    async for page in ctx.log.pages(campaign, state.last_entry, by=game.person):
        entries += [each for entry in page if (seen := viewer.entry(entry)) for each in records(state, seen)]
    own = (roster.fighter_of(game, each) for each in state.rows(Combatant) if each.player == game.person)
    return {
        "campaign": state.charter.name,
        "name": game.actor.name,
        "gm": game.gm,
        "characters": [json.loads(character_json(seen_sheet(each), state.book.name)) for each in own],
        "entries": entries,
    }


class DownloadButton(Control, template=ids("download")):
    async def press(self, ctx: Context) -> None:
        user = ctx.actor.user
        found = [await _known_in(ctx, each) for each in await ctx.campaigns.store.with_user(user)]
        data = json.dumps({"format": 1, "user": str(user), "campaigns": found}, ensure_ascii=False).encode()
        file = await fitted("my-data.json", data)
        await ctx.show(Card("Your data", ["This is everything stored about you."], file=file))


class EraseButton(Control, template=ids("erase")):
    async def press(self, ctx: Context) -> None:
        lines = [
            "Your Discord id and name will be erased from **every** campaign, and you will stop "
            "being a GM. This cannot be undone.",
            "Your characters and the log stay with each campaign, tied to nobody; a GM can give a "
            "character to a player. One that took your display name is renamed. "
            "Backups lapse within 30 days.",
        ]
        button = Button("Erase me", button_id(0, "eraseme", ctx.actor.user), ButtonStyle.danger)
        await ctx.show(Card("Erase your data?", lines, Tone.WAITING, rows=[[button]]))


class ConfirmEraseButton(Control, template=ids(r"eraseme:(?P<user>\d+)")):
    async def press(self, ctx: Context, user: str) -> None:
        if int(user) != ctx.actor.user:
            raise Refusal("That button is someone else's. Use /privacy yourself.")
        await ctx.reply.check_not_expired()
        erased = await ctx.campaigns.erase(ctx.actor.user)
        if not erased:
            raise Refusal("Nothing is stored about you.")
        lines = [f"Your id and name are gone from {plural(erased, 'campaign')}."]
        await ctx.show(Card("Erased", lines), in_place=True)


class PrivacyCog(Cog):
    controls = (DownloadButton, EraseButton, ConfirmEraseButton)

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
        if campaigns:
            download = Button("Download", button_id(0, "download"), ButtonStyle.primary)
            card.rows.append([download, Button("Erase", button_id(0, "erase"), ButtonStyle.danger)])
        await ctx.show(card)
