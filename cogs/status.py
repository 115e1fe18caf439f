"""/status, and the buttons and menus that answer whatever is waiting."""

from cogs.cards import notices, presses
from cogs.cards.card import Card
from cogs.cards.entry import entry_card
from cogs.cards.ids import Unknown
from cogs.cards.questions import Survey
from cogs.cards.status import status_card
from cogs.cards.text import capital
from cogs.cards.turn import rows_if_they_may_play
from cogs.cards.waiting import reminder_card
from cogs.core import large_cards
from cogs.core.components import Cog, pressed, take_step
from cogs.core.context import Context
from cogs.core.options import command
from cogs.ending import hold_the_field_or_ask
from rules.actions.rulings.answer import Answer, ResolveAll
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.engine.steps import Field, Form, Step
from rules.model.questions import FIELD_HELD


async def _answer(ctx: Context, answer: Answer, *, in_place: bool) -> None:
    """An option that needs words or a number opens a form first."""
    game = await ctx.game()
    typed = game.ask(answer.waiting(game).ask).typed.get(answer.option)
    if answer.option == FIELD_HELD:
        await hold_the_field_or_ask(ctx, answer, in_place=in_place)
        return
    if typed is None:
        await ctx.play(answer, in_place=in_place)
        return
    label = capital(answer.option)
    field = Field("text", typed.label, most=limits.NAME if typed.number else limits.NOTE, required=True)
    await take_step(ctx, Step(label, (answer,), Form(label, (field,)), in_place))


async def _show_survey(ctx: Context, scene: int, question: str, survey: Survey) -> None:
    """The GM's picks live in the card's own button ids until they answer, so nothing is stored."""
    game = await ctx.game()
    asked = Answer(scene=scene, question=question, option=FIELD_HELD).waiting(game)
    viewer = Viewer.private(game) if ctx.reply.on_private_card else Viewer.public(game)
    entry = await ctx.seen_entry(asked.entry, viewer)
    await ctx.show(entry_card(game, viewer, entry, survey=survey), in_place=True)


async def _status(ctx: Context, page: int = 0) -> Card:
    game = await ctx.game()
    latest = await ctx.log.latest(ctx.campaign, game.last_entry, game.scene, never=("answer",), count=6)

    def build() -> Card:
        seen = list(filter(None, map(Viewer.private(game).entry, latest)))
        return status_card(game, seen[:3], page)

    return await large_cards.make(game, build, latest)


class StatusCog(Cog):
    @command()
    async def status(self, ctx: Context) -> None:
        """See who is here, how they are, and what is waiting"""
        await ctx.show(await _status(ctx))

    @pressed(presses.Answer, presses.AnswerFromAfar)
    async def answer_button(self, ctx: Context, press: presses.Answer) -> None:
        answer = Answer(scene=press.scene, question=press.question, option=press.option)
        if press.ground:
            answer = answer.but(
                ground=press.ground, hazards=Survey(press.ground, press.hazards or 0).named(await ctx.game())
            )
        await _answer(ctx, answer, in_place=not isinstance(press, presses.AnswerFromAfar))

    @pressed(presses.AnswerMenu)
    async def answer_menu(self, ctx: Context, press: presses.AnswerMenu) -> None:
        await _answer(
            ctx, Answer(press.scene, press.question, ctx.picked[0]), in_place=press.where == "answer"
        )

    @pressed(presses.GroundMenu)
    async def ground_menu(self, ctx: Context, press: presses.GroundMenu) -> None:
        await _show_survey(ctx, press.scene, press.question, Survey(ctx.picked[0], press.hazards))

    @pressed(presses.HazardsMenu)
    async def hazards_menu(self, ctx: Context, press: presses.HazardsMenu) -> None:
        every = (await ctx.game()).book.hazards
        bits = sum(1 << bit for bit, name in enumerate(every) if name in ctx.picked)
        await _show_survey(ctx, press.scene, press.question, Survey(press.ground, bits))

    @pressed(presses.ResolveAll)
    async def resolve_all_button(self, ctx: Context, press: presses.ResolveAll) -> None:
        await ctx.play(ResolveAll())

    @pressed(presses.StatusPage)
    async def status_page_button(self, ctx: Context, press: presses.StatusPage) -> None:
        await ctx.show(await _status(ctx, press.page), in_place=ctx.reply.on_private_card)

    @pressed(presses.Remind)
    async def remind_button(self, ctx: Context, press: presses.Remind) -> None:
        game = await ctx.game()
        game.need_gm("remind someone")
        await ctx.remind(reminder_card(game, press.person))

    @pressed(Unknown)
    async def unknown_button(self, ctx: Context, press: Unknown) -> None:
        """Discord would only say "interaction failed"."""
        if not await ctx.find_campaign():
            raise Refusal("That button no longer works. /help says how to begin.")
        game = await ctx.game()
        rows = await large_cards.make(game, lambda: rows_if_they_may_play(game)) or (await _status(ctx)).rows
        await ctx.show(notices.refusal(Refusal("That button no longer works. These do."), rows))
