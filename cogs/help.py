"""/help, and the buttons of its first steps and topics."""

from cogs.cards import presses
from cogs.cards.card import Card
from cogs.cards.guide import HelpMenu, MakeCharacter, PracticeShot, help_card, topics
from cogs.cards.notices import choose_template
from cogs.core.autocomplete import completer
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.options import command
from cogs.core.suggestions import rulebook
from rules.actions.deeds.shoot import Shoot
from rules.model.combatant import BUTT


async def _help(ctx: Context, topic: str | None, page: int = 0) -> Card:
    return help_card(await ctx.game() if await ctx.find_campaign() else None, topic, page)


class HelpCog(Cog):
    @command(topic=("What to read about", completer(rulebook.help_topics, unset=topics(None))))
    async def help(self, ctx: Context, topic: str | None = None) -> None:
        """How to play, and the rules in force"""
        await ctx.show(await _help(ctx, topic))

    @pressed(presses.HelpTopic)
    async def topic_button(self, ctx: Context, press: presses.HelpTopic) -> None:
        await ctx.show(await _help(ctx, press.topic, press.page), in_place=True)

    @pressed(HelpMenu)
    async def topic_menu(self, ctx: Context, press: HelpMenu) -> None:
        await ctx.show(await _help(ctx, "".join(ctx.picked)), in_place=True)

    @pressed(MakeCharacter)
    async def make_character_button(self, ctx: Context, press: MakeCharacter) -> None:
        await ctx.show(choose_template(await ctx.game(), ""))

    @pressed(PracticeShot)
    async def practice_button(self, ctx: Context, press: PracticeShot) -> None:
        await ctx.play(Shoot(target=BUTT))
