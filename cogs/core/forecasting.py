"""A forecast as its GM sees it: one private message, which shows the progress and then the result."""

import asyncio
from contextlib import suppress

from cogs.cards.card import Card
from cogs.cards.forecast import forecast_card, progress_card
from cogs.core.context import Context
from cogs.core.messages import UNDELIVERED, Posted, edit_arguments
from rules.actions.forecast.setup import GM_ONLY, set_up
from rules.actions.forecast.summary import summarise
from rules.combat.questions import entries_waiting

PROGRESS_EVERY = 2.0
"""Seconds."""


async def show_forecast(ctx: Context, name: str | None) -> None:
    game, forecasts = await ctx.game(), ctx.campaigns.forecasts
    game.need_gm(GM_ONLY)
    with forecasts.place_in_queue(ctx.campaign) as ahead:
        past = await ctx.log.get(ctx.campaign, entries_waiting(game))
        setup, assumed = await asyncio.to_thread(set_up, game, name, past)
        posted = await ctx.reply.send(progress_card(assumed, ahead=ahead), private=True)
        if posted is None:
            return
        clock = asyncio.get_running_loop().time
        shown_at = clock()

        async def progress(fights: int) -> None:
            nonlocal shown_at
            if clock() - shown_at >= PROGRESS_EVERY:
                await _edit(ctx, posted, progress_card(assumed, fights=fights))
                shown_at = clock()

        try:
            fights = await forecasts.run(setup, progress)
        except Exception:
            await _edit(ctx, posted, Card("The forecast has stopped"))
            raise
    card = forecast_card(game, assumed, summarise(fights, assumed.characters, can_die=assumed.can_die))
    if await _edit(ctx, posted, card):
        await ctx.reply.pictures.add(card, posted, ctx.campaign)
    else:
        await ctx.show(card)


async def _edit(ctx: Context, posted: Posted, card: Card) -> bool:
    with suppress(*UNDELIVERED):
        await posted.edit(**edit_arguments(card, ctx.campaign))
        return True
    return False
