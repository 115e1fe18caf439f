"""The bases of cogs and forms. What is pressed or submitted is checked afresh, like a command."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord.ext import commands

from cogs.cards import notices, presses
from cogs.cards.ids import Press
from cogs.cards.text import capital, clip
from cogs.core import steps
from cogs.core.context import Context
from cogs.core.dispatch import Handler, Request, serve
from cogs.core.forms import filled_in, read_form
from data.steps import StepGone
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.engine.steps import Field, Step

_Method = TypeVar("_Method", bound=Handler)


def pressed(*kinds: type[Press]) -> Callable[[_Method], _Method]:
    """Marks the method of a cog that answers these buttons or menus. It takes a `Context` and the press."""

    def mark(method: _Method) -> _Method:
        method.__dict__["presses"] = kinds
        return method

    return mark


class Cog(commands.Cog):
    def press_handlers(self) -> dict[type[Press], Handler]:
        return {
            kind: getattr(self, name)
            for name, member in vars(type(self)).items()
            for kind in getattr(member, "presses", ())
        }


class GroupCog(Cog, commands.GroupCog):
    """Its commands are the subcommands of one."""


class StepCog(Cog):
    @pressed(presses.TakeStep)
    async def step_button(self, ctx: Context, press: presses.TakeStep) -> None:
        await take_step(ctx, await steps.load(ctx, press.token), press.token)


async def take_step(ctx: Context, step: Step, token: str = "") -> None:
    """Play it, or open its form first. A stored step's `token` is used up only by playing it."""
    if step.form is None:
        await ctx.play_in_turn(step.actions, step=token)
    elif not await ctx.reply.open_form(StepForm(step, token)):
        await ctx.show(notices.open_the_form(await steps.offer(ctx, step.but(in_place=False))))


class StepForm(discord.ui.Modal):
    """What is typed fills in the step's last action."""

    def __init__(self, step: Step, token: str) -> None:
        assert step.form is not None
        super().__init__(title=clip(step.form.title, 45), timeout=3600)
        self._step, self._form, self._token = step, step.form, token
        self._inputs = {field.name: _input(field) for field in step.form.fields}
        for field in step.form.fields:
            self.add_item(discord.ui.Label(text=field.label, component=self._inputs[field.name]))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        await serve(interaction, Request(self._submit, {}))

    async def _submit(self, ctx: Context) -> None:
        form = filled_in(self._form, {name: _typed(each) for name, each in self._inputs.items()})
        await ctx.need_campaign()
        *first, last = self._step.actions
        try:
            actions = (*first, last.but(**read_form(form)))
            await ctx.play_in_turn(actions, in_place=self._step.in_place, step=self._token)
        except StepGone:
            raise
        except Refusal as refusal:
            # Its button is on the refusal, which is not the card that the result should replace.
            again = self._step.but(label="Edit and try again", form=form, in_place=False)
            await steps.refuse(ctx, refusal, again)


_Input = discord.ui.TextInput[StepForm] | discord.ui.Select[StepForm]


def _input(field: Field) -> _Input:
    if field.choices:
        options = [
            discord.SelectOption(label=capital(each), value=each, default=each == field.text)
            for each in field.choices
        ]
        return discord.ui.Select(
            custom_id=field.name, placeholder=field.hint, options=options, required=False, min_values=0
        )
    return discord.ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.most > limits.NAME * 2 else discord.TextStyle.short,
        placeholder=field.hint or None,
        default=field.text or None,
        max_length=field.most or limits.NAME,
        required=field.required,
    )


def _typed(item: _Input) -> str:
    return "".join(item.values) if isinstance(item, discord.ui.Select) else item.value
