"""/turn, and the board's own buttons."""

from cogs.cards.board import board_card, has_no_encounter
from cogs.core.components import Control, GroupCog, ids
from cogs.core.context import Context
from cogs.core.options import PEOPLE, command
from cogs.panel import PANEL_CONTROLS
from rules.actions.effects.health import ShakeItOff, rally_button
from rules.actions.turns.order import NextTurn, SetOrder, turn_button
from rules.engine.errors import NothingToDo


class NextTurnButton(Control, template=ids(r"turn:(?P<as_of>\d+)")):
    async def press(self, ctx: Context, as_of: str) -> None:
        await ctx.play(NextTurn(once=turn_button(int(as_of), (await ctx.game()).scene)))


class ShakeItOffButton(Control, template=ids(r"rally:(?P<who>\d+):(?P<as_of>\d+)")):
    async def press(self, ctx: Context, who: str, as_of: str) -> None:
        await ctx.play(ShakeItOff(int(who), once=rally_button(int(as_of), int(who))))


async def _post_board(ctx: Context) -> None:
    game = await ctx.game()
    if has_no_encounter(game):
        raise NothingToDo(
            "Nobody is in an encounter here yet. A GM starts one with /npc add and /turn order."
        )
    await ctx.reply.check_not_expired()
    await ctx.boards.post(ctx.reply, ctx.campaign, game)


class BoardButton(Control, template=ids("board")):
    async def press(self, ctx: Context) -> None:
        await _post_board(ctx)


class OrderPageButton(Control, template=ids(r"order:(?P<page>\d+)")):
    async def press(self, ctx: Context, page: str) -> None:
        """The channel's board stays on its first page, whoever reads on."""
        card = board_card(await ctx.game(), ctx.campaign, int(page), private=True)
        await ctx.show(card, in_place=ctx.reply.on_private_card)


class TurnCog(GroupCog, group_name="turn", group_description="An advisory turn order"):
    controls = (NextTurnButton, ShakeItOffButton, BoardButton, OrderPageButton, *PANEL_CONTROLS)

    @command("next")
    async def next_turn(self, ctx: Context) -> None:
        """Pass the turn on, and ping whoever is next"""
        await ctx.play(NextTurn())

    @command()
    async def show(self, ctx: Context) -> None:
        """See the order, and whose turn it is"""
        await ctx.show(board_card(await ctx.game(), ctx.campaign, private=True))

    @command()
    async def board(self, ctx: Context) -> None:
        """Bring the board to the foot of the channel"""
        await _post_board(ctx)

    @command(names=("Who goes first, with commas between. Left out, the order is by initiative", PEOPLE))
    async def order(self, ctx: Context, names: str | None = None) -> None:
        """GM: set the order, and start the first round"""
        await ctx.play(SetOrder(names=names))
