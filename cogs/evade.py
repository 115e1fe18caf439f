"""/evade."""

from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from rules.actions.deeds.evade import Evade


class EvadeCog(Cog):
    @command(stop="Stop evading")
    async def evade(self, ctx: Context, stop: bool = False, character: str | None = None) -> None:
        """Commit to evading, which hinders everyone who shoots at you"""
        await ctx.play(Evade(stop=stop, character=character))
