"""The bases of cogs, buttons and forms. What is pressed or submitted is checked afresh, like a command."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar, Self

import discord
import msgspec
from discord.ext import commands

from cogs.cards import notices
from cogs.cards.text import capital, clip
from cogs.core import steps
from cogs.core.context import Context
from cogs.core.dispatch import Request, serve
from cogs.core.forms import Field
from cogs.core.steps import NextStep
from data.steps import StepGone
from rules.engine import limits
from rules.engine.errors import Refusal


def ids(pattern: str) -> str:
    """The template for one kind of control, whose ids `cards.ids.button_id` makes."""
    return rf"b:(?P<campaign>[0-9a-f]+):{pattern}"


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=""):
    """One kind of button or menu. All that it needs is in its id, so it works weeks later."""

    pattern: ClassVar[str]

    def __init_subclass__(cls, *, template: str) -> None:
        super().__init_subclass__(template=template)
        cls.pattern = template

    def __init__(self, item: discord.ui.Item[Any], values: dict[str, str]) -> None:
        super().__init__(item)
        self._campaign = int(values.pop("campaign", "0"), 16)
        self._values = values

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(item, match.groupdict(default=""))

    @property
    def picked(self) -> list[str]:
        """What was chosen, in a menu."""
        assert isinstance(self.item, discord.ui.Select)
        return self.item.values

    async def callback(self, interaction: discord.Interaction) -> None:
        await serve(interaction, Request(self._check_and_press, self._values))

    async def _check_and_press(self, ctx: Context, **values: str) -> None:
        if self._campaign and self._campaign != await ctx.find_campaign():
            raise Refusal("That button belongs to a campaign that this channel is not playing in.")
        await self.press(ctx, **values)

    async def press(self, ctx: Context, *args: Any, **values: Any) -> None:  # noqa: ANN401
        """Takes the template's named groups."""
        raise NotImplementedError


def unknown_control(known: Iterable[type[Control]]) -> type[Control]:
    """The kind that answers every other id, which Discord would only report as "interaction failed"."""
    # One pattern cannot use a group's name twice.
    others = re.sub(r"\?P<\w+>", "?:", "|".join(each.pattern for each in known))

    class UnknownControl(Control, template=f"(?!(?:{others})$).*"):
        async def press(self, ctx: Context) -> None:
            raise Refusal("That button no longer works. /status has fresh ones.")

    return UnknownControl


class Cog(commands.Cog):
    controls: ClassVar[tuple[type[Control], ...]] = ()


class GroupCog(Cog, commands.GroupCog):
    """Its commands are the subcommands of one."""


class StepButton(Control, template=ids(r"offer:(?P<token>[^:]*)")):
    async def press(self, ctx: Context, token: str) -> None:
        await take_step(ctx, await steps.load(ctx, token), token)


async def take_step(ctx: Context, step: NextStep, token: str = "") -> None:
    """Play it, or open its form first. A stored step's `token` is used up only by playing it."""
    if step.form is None:
        await ctx.play_in_turn(step.actions, step=token)
    elif not await ctx.reply.open_form(StepForm(step, token)):
        await ctx.show(
            notices.open_the_form(await steps.offer(ctx, msgspec.structs.replace(step, in_place=False)))
        )


class StepForm(discord.ui.Modal):
    """What is typed fills in the step's last action."""

    def __init__(self, step: NextStep, token: str) -> None:
        assert step.form is not None
        super().__init__(title=clip(step.form.title, 45), timeout=3600)
        self._step, self._form, self._token = step, step.form, token
        self._inputs = {field.name: _input(field) for field in step.form.fields}
        for field in step.form.fields:
            self.add_item(discord.ui.Label(text=field.label, component=self._inputs[field.name]))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        await serve(interaction, Request(self._submit, {}))

    async def _submit(self, ctx: Context) -> None:
        form = self._form.holding({name: _typed(each) for name, each in self._inputs.items()})
        await ctx.need_campaign()
        *first, last = self._step.actions
        try:
            actions = (*first, last.but(**form.read()))
            await ctx.play_in_turn(actions, in_place=self._step.in_place, step=self._token)
        except StepGone:
            raise
        except Refusal as refusal:
            # Its button is on the refusal, which is not the card that the result should replace.
            again = msgspec.structs.replace(self._step, label="Edit and try again", form=form, in_place=False)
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
        max_length=field.most,
        required=field.required,
    )


def _typed(item: _Input) -> str:
    return "".join(item.values) if isinstance(item, discord.ui.Select) else item.value
