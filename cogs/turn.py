"""/turn, and the buttons on a turn's card."""

from cogs.cards.turn import turn_card
from cogs.core.components import Control, GroupCog, ids
from cogs.core.context import Context
from cogs.core.options import PEOPLE, command
from rules.actions.health import ShakeItOff, rally_button
from rules.actions.turn import NextTurn, SetOrder, turn_button


class NextTurnButton(Control, template=ids(r"turn:(?P<as_of>\d+)")):
    async def press(self, ctx: Context, as_of: str) -> None:
        await ctx.play(NextTurn(once=turn_button(int(as_of), (await ctx.game()).scene)))


class ShakeItOffButton(Control, template=ids(r"rally:(?P<who>\d+):(?P<as_of>\d+)")):
    async def press(self, ctx: Context, who: str, as_of: str) -> None:
        await ctx.play(ShakeItOff(int(who), once=rally_button(int(as_of), int(who))))


class TurnCog(GroupCog, group_name="turn", group_description="An advisory turn order"):
    controls = (NextTurnButton, ShakeItOffButton)

    @command("next")
    async def next_turn(self, ctx: Context) -> None:
        """Pass the turn on, and ping whoever is next"""
        await ctx.play(NextTurn())

    @command()
    async def show(self, ctx: Context) -> None:
        """See the order, and whose turn it is"""
        await ctx.show(turn_card(await ctx.game(), ctx.campaign))

    @command(names=("Who goes first, with commas between. Left out, the order is by initiative", PEOPLE))
    async def order(self, ctx: Context, names: str | None = None) -> None:
        """GM: set the order"""
        await ctx.play(SetOrder(names=names))
