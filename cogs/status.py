"""/status, and the buttons and menus that answer whatever is waiting."""

from cogs.cards.card import Card
from cogs.cards.entry import entry_card
from cogs.cards.questions import Survey
from cogs.cards.status import status_card
from cogs.cards.text import capital
from cogs.cards.waiting import reminder_card
from cogs.core.components import Cog, Control, ids, take_step
from cogs.core.context import Context
from cogs.core.forms import Field, Form
from cogs.core.options import command
from cogs.core.steps import NextStep
from rules.actions.rulings.answer import Answer, ResolveAll
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.model.questions import FIELD_HELD

_QUESTION = r"(?P<scene>\d+):(?P<question>[^:]+)"
_SURVEY = r"(?P<ground>[^:]+):(?P<hazards>\d+)"


async def _answer(ctx: Context, answer: Answer, *, in_place: bool) -> None:
    """An option that needs words or a number opens a form first."""
    game = await ctx.game()
    typed = game.ask(answer.waiting(game).ask).typed.get(answer.option)
    if typed is None:
        await ctx.play(answer, in_place=in_place)
        return
    label = capital(answer.option)
    field = Field("text", typed.label, most=4 if typed.number else limits.NOTE, required=True)
    await take_step(ctx, NextStep(label, (answer,), Form(label, (field,)), in_place))


class AnswerButton(
    Control, template=ids(rf"(?P<verb>answer|afar):{_QUESTION}:(?P<option>[^:]+)(?::{_SURVEY})?")
):
    async def press(
        self, ctx: Context, verb: str, scene: str, question: str, option: str, ground: str, hazards: str
    ) -> None:
        """On the question's own card ("answer") the result replaces that card. Elsewhere it is a new one."""
        answer = Answer(scene=int(scene), question=question, option=option)
        if ground:
            answer = answer.but(ground=ground, hazards=Survey(ground, int(hazards)).named(await ctx.game()))
        await _answer(ctx, answer, in_place=verb == "answer")


class AnswerMenu(Control, template=ids(rf"pick:(?P<verb>answer|afar):{_QUESTION}")):
    async def press(self, ctx: Context, verb: str, scene: str, question: str) -> None:
        await _answer(ctx, Answer(int(scene), question, self.picked[0]), in_place=verb == "answer")


class GroundMenu(Control, template=ids(rf"ground:{_QUESTION}:{_SURVEY}")):
    async def press(self, ctx: Context, scene: str, question: str, ground: str, hazards: str) -> None:
        await _show_survey(ctx, int(scene), question, Survey(self.picked[0], int(hazards)))


class HazardsMenu(Control, template=ids(rf"hazards:{_QUESTION}:{_SURVEY}")):
    async def press(self, ctx: Context, scene: str, question: str, ground: str, hazards: str) -> None:
        every = (await ctx.game()).book.hazards
        bits = sum(1 << bit for bit, name in enumerate(every) if name in self.picked)
        await _show_survey(ctx, int(scene), question, Survey(ground, bits))


async def _show_survey(ctx: Context, scene: int, question: str, survey: Survey) -> None:
    """The GM's picks live in the card's own button ids until they answer, so nothing is stored."""
    game = await ctx.game()
    asked = Answer(scene=scene, question=question, option=FIELD_HELD).waiting(game)
    viewer = Viewer.private(game) if ctx.reply.on_private_card else Viewer.public(game)
    entry = await ctx.seen_entry(asked.entry, viewer)
    await ctx.show(entry_card(game, ctx.campaign, viewer, entry, survey=survey), in_place=True)


class ResolveAllButton(Control, template=ids("resolve")):
    async def press(self, ctx: Context) -> None:
        await ctx.play(ResolveAll())


async def _status(ctx: Context, page: int = 0) -> Card:
    game = await ctx.game()
    latest = await ctx.log.latest(ctx.campaign, game.last_entry, game.scene, never=("answer",), count=6)
    seen = list(filter(None, map(Viewer.private(game).entry, latest)))
    return status_card(game, ctx.campaign, seen[:3], page)


class StatusPageButton(Control, template=ids(r"status:(?P<page>\d+)")):
    async def press(self, ctx: Context, page: str) -> None:
        await ctx.show(await _status(ctx, int(page)), in_place=True)


class RemindButton(Control, template=ids(r"remind:(?P<person>\d+)")):
    async def press(self, ctx: Context, person: str) -> None:
        game = await ctx.game()
        game.need_gm("remind someone")
        card = reminder_card(game, ctx.campaign, int(person))
        await ctx.reply.check_not_expired()
        await ctx.reply.send(card, private=False)


class StatusCog(Cog):
    controls = (
        AnswerButton,
        AnswerMenu,
        GroundMenu,
        HazardsMenu,
        ResolveAllButton,
        StatusPageButton,
        RemindButton,
    )

    @command()
    async def status(self, ctx: Context) -> None:
        """See who is here, how they are, and what is waiting"""
        await ctx.show(await _status(ctx))
