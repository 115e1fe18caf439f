"""/staunch, its button, and the button that lets time pass."""

from cogs.cards import presses
from cogs.cards.care import MINUTES
from cogs.core.acting import play_as_someone
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.steps import NextStep
from cogs.core.suggestions import people
from rules.actions.effects.health import PassTime, Staunch, Treat, time_button


class StaunchCog(Cog):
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

    @pressed(presses.Staunch)
    async def staunch_button(self, ctx: Context, press: presses.Staunch) -> None:
        simply_stop = NextStep("Just stop it", (Treat(press.patient, "staunch"),))
        await play_as_someone(ctx, Staunch(press.patient), "Who tries to staunch it?", simply_stop)

    @pressed(presses.PassTime)
    async def time_button(self, ctx: Context, press: presses.PassTime) -> None:
        await ctx.play(PassTime(MINUTES, once=time_button(press.as_of, (await ctx.game()).scene)))
