"""/turn, and the board's own buttons."""

from cogs.cards import presses
from cogs.cards.board import board_card, has_no_encounter
from cogs.cards.card import Card
from cogs.core import large_cards
from cogs.core.components import GroupCog, pressed
from cogs.core.context import Context
from cogs.core.options import PEOPLE, command
from cogs.core.scenes import SceneKey
from rules.actions.effects.health import ShakeItOff, rally_button
from rules.actions.turns.order import NextTurn, SetOrder, turn_button
from rules.actions.turns.taking_part import JoinFight, LeaveFight
from rules.engine.errors import NothingToDo, Stale


async def _post_board(ctx: Context) -> None:
    game = await ctx.game()
    if has_no_encounter(game):
        raise NothingToDo(
            "Nobody is in an encounter here yet. A GM starts one with /npc add and /turn order."
        )
    await ctx.reply.check_not_expired()
    await ctx.publisher.upkeep.post_board(SceneKey(ctx.campaign, game.scene), ctx.reply)


async def _private_board(ctx: Context, page: int = 0) -> Card:
    game = await ctx.game()
    return await large_cards.make(game, lambda: board_card(game, page, private=True))


class TurnCog(GroupCog, group_name="turn", group_description="The turn order, and who is in the fight"):
    @pressed(presses.LeaveOut)
    async def leave_out_button(self, ctx: Context, press: presses.LeaveOut) -> None:
        game = await ctx.game()
        if press.encounter != game.encounter_of(game.scene):
            raise Stale("That fight is over. /turn leave takes a character out of this one.")
        if not (press.who or ctx.picked):
            raise NothingToDo("That is nobody. Choose whom to leave out.")
        await ctx.play(LeaveFight(press.who or tuple(map(int, ctx.picked))))

    @command("next")
    async def next_turn(self, ctx: Context) -> None:
        """Pass the turn on, and ping whoever is next"""
        await ctx.play(NextTurn())

    @command()
    async def show(self, ctx: Context) -> None:
        """See the order, and whose turn it is"""
        await ctx.show(await _private_board(ctx))

    @command()
    async def board(self, ctx: Context) -> None:
        """Bring the board to the foot of the channel"""
        await _post_board(ctx)

    @command(names=("Who goes first, with commas between. Left out, the order is by initiative", PEOPLE))
    async def order(self, ctx: Context, names: str | None = None) -> None:
        """GM: set the order, and start the first round"""
        await ctx.play(SetOrder(names=names))

    @pressed(presses.NextTurn)
    async def next_turn_button(self, ctx: Context, press: presses.NextTurn) -> None:
        await ctx.play(NextTurn(once=turn_button(press.as_of, (await ctx.game()).scene)))

    @pressed(presses.ShakeItOff)
    async def shake_it_off_button(self, ctx: Context, press: presses.ShakeItOff) -> None:
        await ctx.play(ShakeItOff(press.who, once=rally_button(press.as_of, press.who)))

    @pressed(presses.PostBoard)
    async def board_button(self, ctx: Context, press: presses.PostBoard) -> None:
        await _post_board(ctx)

    @pressed(presses.OrderPage)
    async def order_page_button(self, ctx: Context, press: presses.OrderPage) -> None:
        """The channel's board stays on its first page, whoever reads on."""
        card = await _private_board(ctx, press.page)
        await ctx.show(card, in_place=ctx.reply.on_private_card)

    @command()
    async def join(self, ctx: Context, character: str | None = None) -> None:
        """Enter the fight in this channel, leaving any other"""
        await ctx.play(JoinFight(character))

    @command()
    async def leave(self, ctx: Context, character: str | None = None) -> None:
        """Take a character out of the fight and its order"""
        await ctx.play(LeaveFight(character))
