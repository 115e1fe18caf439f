"""/test and /roll."""

from cogs.core.autocomplete import completer
from cogs.core.components import Cog
from cogs.core.context import Context
from cogs.core.options import PEOPLE, command
from cogs.core.suggestions import rulebook
from rules.actions.table.rolls import Roll
from rules.actions.table.testing import SkillTest


class DiceCog(Cog):
    @command(
        skill=("A skill or an attribute", completer(rulebook.skills)),
        against=("Who opposes it: someone, a group, or a list", PEOPLE),
        their_skill=(
            "What they test. Left out, the same skill; in mastery, Stealth meets Awareness",
            completer(rulebook.skills),
        ),
        private="GM: roll unseen by the players",
    )
    async def test(
        self,
        ctx: Context,
        skill: str,
        modifier: int = 0,
        character: str | None = None,
        against: str | None = None,
        their_skill: str | None = None,
        private: bool = False,
    ) -> None:
        """Test any skill or attribute from the sheet, alone or against someone"""
        await ctx.play(SkillTest(skill, modifier, character, against, their_skill, private))

    @command(
        dice="Such as 2d6+1, 4d6kh3, 3d6!, (2d6+1)*2, 6#3d6 or 1d20+5 perception",
        private="Only you are shown it, though the GM's log has it",
    )
    async def roll(self, ctx: Context, dice: str, note: str | None = None, private: bool = False) -> None:
        """Roll any dice"""
        await ctx.play(Roll(dice, note, private))
