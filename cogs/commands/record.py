"""Looking things up and taking them back: /status, /log, /undo, /help and /privacy."""

from contextlib import suppress
from typing import Literal

from discord import Interaction
from discord.ext.commands import Cog

from cogs import autocomplete as ac
from cogs import browse, privacy
from cogs.cards.card import Card
from cogs.cards.guide import help_card, topics
from cogs.cards.status import status_card
from cogs.command import command, serve
from cogs.visit import Visit
from data.campaigns import NoCampaign
from data.files.history import log_file
from rules.actions.undo import FINAL, UndoEntry
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal


class StatusCog(Cog):
    @command()
    async def status(self, interaction: Interaction) -> None:
        """See who is here, how they are, and what is waiting"""

        async def work(visit: Visit) -> None:
            game = await visit.look()
            latest = await visit.store.log.latest(
                visit.campaign, game.last_entry, game.scene, never=("answer",), count=6
            )
            seen = list(filter(None, map(Viewer.private(game).entry, latest)))
            await visit.show(status_card(game, visit.campaign, seen[:3]))

        await serve(interaction, work)


class LogCog(Cog):
    @command(format="Download all of it as a file")
    async def log(self, interaction: Interaction, format: Literal["json", "csv"] | None = None) -> None:
        """Read the campaign's history"""

        async def as_a_file(visit: Visit) -> None:
            game = await visit.look()
            file = await log_file(
                visit.store.log, visit.campaign, game, Viewer.private(game), format or "json"
            )
            await visit.show(
                Card("The log", ["Oldest first." + " It holds the GM's secrets." * game.gm], file=file)
            )

        await serve(interaction, as_a_file if format else browse.show_log)


class UndoCog(Cog):
    @command(entry=("The number on its card; the last one if left out", ac.entries(shots=False)))
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        """Take an entry back. If dice were rolled, a player needs the GM's approval"""

        async def work(visit: Visit) -> None:
            number = entry
            if number is None:
                game = await visit.look()
                by = 0 if game.gm else game.person
                last = await visit.store.log.latest(
                    visit.campaign, game.last_entry, game.scene, never=(*FINAL, "answer"), by=by
                )
                if not last:
                    raise Refusal("There is nothing here for you to undo.")
                number = last[0].id
            await visit.act(UndoEntry(entry=number))

        await serve(interaction, work)


class HelpCog(Cog):
    @command(topic=("What to read about", ac.completer(ac.help_topics, unset=topics(None))))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        """How to play, and the rules in force"""

        async def work(visit: Visit) -> None:
            game = None
            with suppress(NoCampaign):
                game = await visit.look()
            await visit.show(help_card(game, topic))

        await serve(interaction, work)


class PrivacyCog(Cog):
    @command()
    async def privacy(self, interaction: Interaction) -> None:
        """Get a copy of your data, or have it erased"""
        await serve(interaction, privacy.explain)
