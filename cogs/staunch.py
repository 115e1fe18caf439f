"""/staunch, its button, and the button that lets time pass."""

from cogs.cards.care import MINUTES
from cogs.core.acting import play_as_someone
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, Control, ids
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.steps import NextStep
from cogs.core.suggestions import people
from rules.actions.effects.health import PassTime, Staunch, Treat, time_button


class StaunchButton(Control, template=ids(r"staunch:(?P<patient>\d+)")):
    async def press(self, ctx: Context, patient: str) -> None:
        simply_stop = NextStep("Just stop it", (Treat(int(patient), "staunch"),))
        await play_as_someone(ctx, Staunch(int(patient)), "Who tries to staunch it?", simply_stop)


class TimeButton(Control, template=ids(r"time:(?P<as_of>\d+)")):
    async def press(self, ctx: Context, as_of: str) -> None:
        await ctx.play(PassTime(MINUTES, once=time_button(int(as_of), (await ctx.game()).scene)))


class StaunchCog(Cog):
    controls = (StaunchButton, TimeButton)

    @command(
        target=(
            "Who is bleeding, a list or party; yourself if left out",
            completer(people.bleeders, several=True),
        ),
        location=("Which wound; the worst if left out", completer(people.locations)),
    )
    async def staunch(
        self,
        ctx: Context,
        target: str | None = None,
        location: str | None = None,
        modifier: int = 0,
        character: str | None = None,
    ) -> None:
        """Try to stop a wound bleeding, in rules that have bleeding"""
        await ctx.play(Staunch(target, location, modifier, character))
