"""/recover, and its button on the card that ends an encounter."""

from cogs.core import autocomplete as ac
from cogs.core.components import Cog, Control, ids
from cogs.core.context import Context
from cogs.core.options import command
from rules.actions.recover import Recover


class RecoverButton(Control, template=ids("recover")):
    async def press(self, ctx: Context) -> None:
        await ctx.play(Recover(everyone=(await ctx.game()).gm))


class RecoverCog(Cog):
    controls = (RecoverButton,)

    @command(
        everyone="GM: recover for every character",
        item=("GM: a thrown weapon to pick up in the middle of a fight", ac.completer(ac.held_items)),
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
