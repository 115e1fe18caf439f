"""/aim."""

from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from rules.actions.deeds.aim import TakeAim


class AimCog(Cog):
    @command(ap="Action points to spend on a steadier shot", stop="Give up the aim")
    async def aim(
        self,
        ctx: Context,
        at: str | None = None,
        ap: int | None = None,
        stop: bool = False,
        character: str | None = None,
    ) -> None:
        """Hold an aim for your next shot"""
        await ctx.play(TakeAim(at=at, ap=ap, stop=stop, character=character))
