"""/test."""

from cogs.core import autocomplete as ac
from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from rules.actions.health import SkillTest


class SkillCog(Cog):
    @command(skill=("A skill or an attribute", ac.completer(ac.skills)))
    async def test(self, ctx: Context, skill: str, modifier: int = 0, character: str | None = None) -> None:
        """Test any skill or attribute from the sheet"""
        await ctx.play(SkillTest(skill=skill, modifier=modifier, character=character))
