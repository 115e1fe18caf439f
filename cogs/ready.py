"""/ready."""

from cogs.core import autocomplete as ac
from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from rules.actions.ready import Ready


class ReadyCog(Cog):
    @command(
        weapon=("A weapon or a shield; your last weapon if left out", ac.completer(ac.weapons_and_shields))
    )
    async def ready(
        self,
        ctx: Context,
        weapon: str | None = None,
        ammo: str | None = None,
        character: str | None = None,
    ) -> None:
        """Get a weapon fit to shoot: load it, unjam it or take it off the ground"""
        await ctx.play(Ready(weapon=weapon, ammo=ammo, character=character))
