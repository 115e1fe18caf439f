"""/strike."""

from cogs.core.autocomplete import completer
from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import equipment
from rules.actions.deeds.strike import Strike


class StrikeCog(Cog):
    @command(
        weapon=(
            "The last that you struck with, or your sidearm, if left out",
            completer(equipment.melee_weapons),
        )
    )
    async def strike(
        self,
        ctx: Context,
        target: str,
        weapon: str | None = None,
        mode: str | None = None,
        at: str | None = None,
        modifier: int | None = None,
        unaware: bool = False,
        roll: int | None = None,
        note: str | None = None,
        character: str | None = None,
    ) -> None:
        """Make one melee attack"""
        await ctx.play(
            Strike(
                target=target,
                weapon=weapon,
                mode=mode,
                at=at,
                modifier=modifier,
                unaware=unaware,
                roll=roll,
                note=note,
                character=character,
            )
        )
