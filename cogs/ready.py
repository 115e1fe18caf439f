"""/ready."""

from cogs.core.autocomplete import completer
from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import equipment
from rules.actions.deeds.ready import Ready


class ReadyCog(Cog):
    @command(
        weapon=("A weapon or a shield; your last weapon if left out", completer(equipment.gear_to_ready))
    )
    async def ready(
        self,
        ctx: Context,
        weapon: str | None = None,
        ammo: str | None = None,
        character: str | None = None,
    ) -> None:
        """Load a weapon, unjam it, take it in hand or pick it up"""
        await ctx.play(Ready(weapon=weapon, ammo=ammo, character=character))
