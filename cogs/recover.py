"""/recover and /loot, and their buttons on the card that ends an encounter."""

from cogs.cards import presses
from cogs.core.acting import play_as_someone
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import equipment
from rules.actions.gear.loot import Loot
from rules.actions.gear.recover import Recover


class RecoverCog(Cog):
    @command(
        everyone="GM: recover for every character",
        item=("GM: a thrown weapon to pick up in the middle of a fight", completer(equipment.held_items)),
        count="How many of that item; one if left out",
    )
    async def recover(
        self,
        ctx: Context,
        character: str | None = None,
        everyone: bool = False,
        item: str | None = None,
        count: int | None = None,
    ) -> None:
        """Gather your spent shafts after an encounter"""
        await ctx.play(Recover(character=character, everyone=everyone, item=item, count=count))

    @command(
        item=("The ammunition that you can use, if left out", completer(equipment.loot)),
        count="How many; all of them if left out",
    )
    async def loot(
        self, ctx: Context, item: str | None = None, count: int | None = None, character: str | None = None
    ) -> None:
        """Take ammunition, weapons or armour from the fallen, after a fight that you won"""
        await ctx.play(Loot(item, count, character))

    @pressed(presses.Recover)
    async def recover_button(self, ctx: Context, press: presses.Recover) -> None:
        gm = (await ctx.game()).gm
        await ctx.play(Recover(everyone=gm, all_mine=not gm))

    @pressed(presses.Loot)
    async def loot_button(self, ctx: Context, press: presses.Loot) -> None:
        await play_as_someone(ctx, Loot(), "Who takes it?")
