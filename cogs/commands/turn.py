"""/turn."""

from discord import Interaction
from discord.ext.commands import GroupCog

from cogs.cards.turn import turn_card
from cogs.command import PEOPLE, act, command, serve
from cogs.visit import Visit
from rules.actions.turn import NextTurn, SetOrder


class TurnCog(GroupCog, group_name="turn", group_description="An advisory turn order"):
    @command("next")
    async def next_turn(self, interaction: Interaction) -> None:
        """Pass the turn on, and ping whoever is next"""
        await act(interaction, NextTurn())

    @command()
    async def show(self, interaction: Interaction) -> None:
        """See the order, and whose turn it is"""

        async def work(visit: Visit) -> None:
            await visit.show(turn_card(await visit.look(), visit.campaign))

        await serve(interaction, work)

    @command(names=("Who goes first, with commas between. Left out, the order is by initiative", PEOPLE))
    async def order(self, interaction: Interaction, names: str | None = None) -> None:
        """GM: set the order"""
        await act(interaction, SetOrder(names=names))
