"""/quiver."""

from discord import Interaction
from discord.ext.commands import GroupCog

from cogs import autocomplete as ac
from cogs.browse import show_history
from cogs.cards.sheet import quiver_card, sheet_of
from cogs.command import READABLE, act, command, serve, show
from rules.actions.quiver import Give, Repair, Restock

_ANY = ("Ammunition or a thrown weapon", ac.completer(ac.quiver_items))
_HELD = ("Something in the quiver", ac.completer(ac.held_items))
_DAMAGED = "Count the damaged ones instead of the serviceable"


class QuiverCog(GroupCog, group_name="quiver", group_description="Ammunition and thrown weapons"):
    @command(character=READABLE)
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        """See what is serviceable, loaded, damaged and on the field"""
        await show(interaction, lambda game: quiver_card(sheet_of(game, character)))

    @command(item=_ANY, damaged=_DAMAGED)
    async def add(
        self,
        interaction: Interaction,
        item: str,
        count: int,
        damaged: bool = False,
        character: str | None = None,
    ) -> None:
        """Put some in"""
        await act(
            interaction, Restock(how="add", item=item, count=count, damaged=damaged, character=character)
        )

    @command(item=_HELD, damaged=_DAMAGED)
    async def remove(
        self,
        interaction: Interaction,
        item: str,
        count: int,
        damaged: bool = False,
        character: str | None = None,
    ) -> None:
        """Take some out"""
        await act(
            interaction, Restock(how="remove", item=item, count=count, damaged=damaged, character=character)
        )

    @command(item=_ANY, damaged=_DAMAGED)
    async def set(
        self,
        interaction: Interaction,
        item: str,
        count: int,
        damaged: bool = False,
        character: str | None = None,
    ) -> None:
        """Say how many there are, not counting any loaded or on the field"""
        await act(
            interaction, Restock(how="set", item=item, count=count, damaged=damaged, character=character)
        )

    @command(to=("Who gets them", ac.completer(ac.targets)), item=_HELD)
    async def give(
        self, interaction: Interaction, to: str, item: str, count: int, character: str | None = None
    ) -> None:
        """Hand some to someone else"""
        await act(interaction, Give(to=to, item=item, count=count, character=character))

    @command(
        item=("Everything damaged if left out", ac.completer(ac.damaged_items)),
        hours="The time you have; all it takes if left out",
    )
    async def repair(
        self,
        interaction: Interaction,
        item: str | None = None,
        hours: float | None = None,
        character: str | None = None,
    ) -> None:
        """Mend damaged shafts, or a damaged launcher"""
        await act(interaction, Repair(item=item, hours=hours, character=character))

    @command(character=READABLE)
    async def history(self, interaction: Interaction, character: str | None = None) -> None:
        """See where every shaft went"""
        await serve(interaction, lambda visit: show_history(visit, character))
