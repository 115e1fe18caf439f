"""/move and /cover."""

from typing import Literal

from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import PEOPLE, command
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover


class MoveCog(Cog):
    @command(
        to=("Whom to close with, or a position: 120 along a line, or 120 15", PEOPLE),
        by="A step from where you are: -30, or 10 5",
    )
    async def move(
        self,
        ctx: Context,
        to: str | None = None,
        by: str | None = None,
        character: str | None = None,
    ) -> None:
        """Take a position, so that distances work themselves out"""
        await ctx.play(MoveTo(to=to, by=by, character=character))

    @command(height="It lasts until you move")
    async def cover(
        self, ctx: Context, height: Literal["low", "high", "none"], character: str | None = None
    ) -> None:
        """Get behind cover, or leave it"""
        await ctx.play(TakeCover(height, character))
