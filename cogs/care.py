"""/staunch and /treat, their buttons, and the buttons that let time pass."""

from cogs.cards import care, presses
from cogs.core import steps
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import people
from cogs.core.tending import ask_before_time_passes, show_tries
from rules.actions.effects.care import Staunch, TreatWounds
from rules.actions.effects.health import Treat
from rules.actions.effects.time import PassTime, time_button
from rules.engine.errors import NothingToDo, Unable
from rules.engine.steps import Step
from rules.model.combatant import PARTY


async def _show_staunching(ctx: Context, action: Staunch, *others: Step) -> None:
    footer = f"A wound has one try every {care.MINUTES} minutes, and so has a physician."
    await show_tries(ctx, action, "Who tries to staunch it?", footer, *others)


async def _show_treating(ctx: Context, action: TreatWounds) -> None:
    await show_tries(ctx, action, "Treatment", "A wound has only one try.")


class CareCog(Cog):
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
        game, action = await ctx.game(), Staunch(target, location, modifier, character)
        if not game.gm and action.open_tries(game)[0][0].better:
            await _show_staunching(ctx, action)
        else:
            await ctx.play(action)

    @command(
        target=("Who is wounded, or a list; the party if left out", completer(people.wounded, several=True)),
        location=("Which wound; any if left out", completer(people.locations)),
    )
    async def treat(
        self,
        ctx: Context,
        target: str | None = None,
        location: str | None = None,
        modifier: int = 0,
        character: str | None = None,
    ) -> None:
        """Treat a wound so that it heals faster, in rules that have treatment. It shows the chance first"""
        await _show_treating(ctx, TreatWounds(target or PARTY, location, modifier, character))

    @pressed(presses.Staunch)
    async def staunch_button(self, ctx: Context, press: presses.Staunch) -> None:
        is_gm = (await ctx.game()).gm
        simply_stop = [Step("Just stop it", (Treat(press.patient, "staunch"),))] if is_gm else []
        try:
            await _show_staunching(ctx, Staunch(press.patient), *simply_stop)
        except (NothingToDo, Unable) as refusal:
            await steps.refuse(ctx, refusal, *simply_stop)

    @pressed(care.Treat)
    async def treat_button(self, ctx: Context, press: care.Treat) -> None:
        await _show_treating(ctx, TreatWounds(press.patient))

    @pressed(care.ChooseTime)
    async def choose_time_button(self, ctx: Context, press: care.ChooseTime) -> None:
        game = await ctx.game()
        game.need_gm(PassTime.gm_only)
        await ctx.show(care.how_long_card(game.last_entry))

    @pressed(presses.PassTime)
    async def time_button(self, ctx: Context, press: presses.PassTime) -> None:
        once = time_button(press.as_of, (await ctx.game()).scene)
        minutes = care.MINUTES if press.minutes is None else press.minutes
        await ask_before_time_passes(ctx, PassTime(minutes, once=once), wounds_shown=press.minutes is None)
