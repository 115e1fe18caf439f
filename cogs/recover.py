"""/recover and /loot, and their buttons on the card that ends an encounter."""

from cogs.cards import presses
from cogs.cards.card import ROW, Card, Tone, in_rows, short_name
from cogs.core import steps
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import equipment
from rules.actions.gear.loot import Loot, possible_looters
from rules.actions.gear.recover import Recover
from rules.engine.errors import NothingToDo
from rules.engine.steps import Step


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
        """A player loots for their character. A GM is asked whom it is for."""
        game = await ctx.game()
        if not game.gm:
            await ctx.play(Loot())
            return
        looters = possible_looters(game)[: 2 * ROW]
        if not looters:
            raise NothingToDo("Nothing is left here that anyone on their feet could take.")
        choices = [Step(short_name(each.name), (Loot(character=each.id),)) for each in looters]
        buttons = [await steps.offer(ctx, each) for each in choices]
        lines = ["The command takes anyone, with its character option."]
        await ctx.show(Card("Who takes it?", lines, Tone.WAITING, rows=in_rows(buttons)))
