"""/move."""

from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from rules.actions.stance import Move


class MoveCog(Cog):
    @command(to="A position: 120 along a line, or 120 15", by="A step from where you are: -30, or 10 5")
    async def move(
        self,
        ctx: Context,
        to: str | None = None,
        by: str | None = None,
        character: str | None = None,
    ) -> None:
        """Take a position, so that distances work themselves out"""
        await ctx.play(Move(to=to, by=by, character=character))
