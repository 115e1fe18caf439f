"""Next steps: actions stored whole behind a private button, which works once and outlives a restart."""

import asyncio

import msgspec
from discord import ButtonStyle

from cogs.cards import notices, presses, questions
from cogs.cards.card import ActionRow, Button, Card, Tone, in_rows
from cogs.cards.lines import event_lines
from cogs.core.context import Context
from data.steps import StepGone
from rules import storage
from rules.actions.action import Action
from rules.actions.play import play
from rules.combat.visibility import Viewer
from rules.engine.errors import MustAnswer, Refusal
from rules.engine.steps import Step
from rules.model.questions import Question


async def offer(ctx: Context, step: Step) -> Button:
    token = await ctx.campaigns.steps.save_step(ctx.actor.user, ctx.campaign, msgspec.json.encode(step))
    return Button(step.label, presses.TakeStep(token), ButtonStyle.primary)


async def preview(ctx: Context, action: Action) -> None:
    await ctx.show(await preview_of(ctx, action))


async def preview_of(ctx: Context, action: Action) -> Card:
    """What an action would do, with a button that does it."""
    game = await ctx.game()
    trial = await asyncio.to_thread(play, game, action)
    lines = event_lines(game, trial.entry.events)
    apply = await offer(ctx, Step("Apply", (action,)))
    footer = "Nothing changes until you press Apply."
    return Card("Preview", lines, Tone.WAITING, footer=footer, rows=[[apply]])


async def load(ctx: Context, token: str) -> Step:
    stored = await ctx.campaigns.steps.load_step(token)
    if stored is None:
        raise StepGone
    if stored.user != ctx.actor.user:
        raise Refusal("That button is someone else's. Run the command yourself.")
    try:
        step: Step = msgspec.json.decode(stored.body, type=Step[storage.any_of(Action)])  # type: ignore[misc]
    except msgspec.ValidationError:
        # It was stored by a version whose actions differ.
        raise StepGone from None
    return step


async def refuse(ctx: Context, refusal: Refusal, *also: Step) -> None:
    """Show a refusal, with a button for each way forward."""
    rows = in_rows([await offer(ctx, step) for step in (*refusal.steps, *also)])
    if isinstance(refusal, MustAnswer):
        rows += await _answer_rows(ctx, refusal)
    await ctx.show(notices.refusal(refusal, rows))


async def _answer_rows(ctx: Context, refusal: MustAnswer) -> list[ActionRow]:
    game = await ctx.game()
    question = game.get(Question, refusal.scene, refusal.question)
    waits = questions.waiting(game, Viewer.private(game), [question] if question else [])
    return questions.answer_rows(game, questions.for_the_user(game, waits), 1, home=False)[0]
