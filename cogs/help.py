"""/help, and the buttons between its topics."""

from cogs.cards.card import Card
from cogs.cards.guide import help_card, topics
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, Control, ids
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import rulebook


async def _help(ctx: Context, topic: str | None, page: int = 0) -> Card:
    return help_card(await ctx.game() if await ctx.find_campaign() else None, topic, page)


class TopicButton(Control, template=ids(r"help:(?P<topic>[^:]+)(?::(?P<page>\d+))?")):
    async def press(self, ctx: Context, topic: str, page: str) -> None:
        await ctx.show(await _help(ctx, topic, int(page or 0)), in_place=True)


class HelpCog(Cog):
    controls = (TopicButton,)

    @command(topic=("What to read about", completer(rulebook.help_topics, unset=topics(None))))
    async def help(self, ctx: Context, topic: str | None = None) -> None:
        """How to play, and the rules in force"""
        await ctx.show(await _help(ctx, topic))
