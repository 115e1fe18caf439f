"""/test and /roll."""

from cogs.core.autocomplete import completer
from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import rulebook
from rules.actions.table.rolls import Roll, SkillTest


class DiceCog(Cog):
    @command(skill=("A skill or an attribute", completer(rulebook.skills)))
    async def test(self, ctx: Context, skill: str, modifier: int = 0, character: str | None = None) -> None:
        """Test any skill or attribute from the sheet"""
        await ctx.play(SkillTest(skill=skill, modifier=modifier, character=character))

    @command(dice="Such as 2d6 + d4 - 1", private="Only you are shown it, though the GM's log has it")
    async def roll(self, ctx: Context, dice: str, note: str | None = None, private: bool = False) -> None:
        """Roll any dice"""
        await ctx.play(Roll(dice, note, private))
