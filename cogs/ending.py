"""Ending a fight: /gm end's question of who fled, and the End the fight button's form."""

from cogs.cards import presses
from cogs.cards.card import Card, Tone, in_rows
from cogs.cards.text import escape
from cogs.core import steps
from cogs.core.components import Cog, pressed, take_step
from cogs.core.context import Context
from cogs.core.forms import Field, Form
from cogs.core.steps import NextStep
from rules.actions.action import check_allowed
from rules.actions.encounters.end import HELD, LOST, End, EndByForm
from rules.actions.encounters.fled import ALL, NONE
from rules.combat.wording import called
from rules.engine import limits
from rules.model.combatant import Who
from rules.model.game import Game
from rules.parsing.text import listed, read_list


async def end_or_ask(ctx: Context, end: End) -> None:
    """Shafts in someone who ran off do not come back, so the GM is asked before the field is searched."""
    game = await ctx.game()
    check_allowed(game, end)
    standing = end.in_doubt(game)
    if not standing:
        await ctx.play(end)
        return
    end = end.but(encounter=game.encounter_of(game.scene))
    answers: list[NextStep] = [
        NextStep("Fled", (end.but(fled=ALL),)),
        NextStep("Did not flee", (end.but(fled=NONE),)),
    ]
    if len(standing) > 1:
        answers.append(_by_form("Some fled", game, end))
    lines = [f"Still standing, with shafts in them: {escape(called(standing))}."]
    buttons = [await steps.offer(ctx, each) for each in answers]
    footer = "The fight ends when you answer. Those who fled take the shafts with them."
    await ctx.show(Card("Did they flee?", lines, Tone.WAITING, footer=footer, rows=in_rows(buttons)))


def _by_form(label: str, game: Game, end: End) -> NextStep:
    book = game.book
    fields = [Field("field", "The field", text=HELD, choices=(HELD, LOST))]
    if book.grounds:
        fields.append(Field("ground", "The ground", text=end.search(game).ground, choices=book.grounds))
    if book.hazards:
        hint = listed(book.hazards, "or")
        fields.append(Field("hazards", "Hazards, with commas between", hint, end.hazards or "", limits.LINE))
    standing = _as_typed(end.in_doubt(game))
    fields.append(Field("fled", "Who fled, with commas between", "Nobody", standing, limits.LINE))
    return NextStep(label, (EndByForm(end),), Form("End the fight", tuple(fields)))


def _as_typed(npcs: list[Who]) -> str:
    """Their names, if those will read back as a list."""
    names = [each.name for each in npcs]
    text = ", ".join(names)
    return text if len(text) <= limits.LINE // 2 and read_list(text) == names else ALL


class EndingCog(Cog):
    @pressed(presses.EndFight)
    async def end_button(self, ctx: Context, press: presses.EndFight) -> None:
        game, end = await ctx.game(), End(encounter=press.encounter)
        check_allowed(game, end)
        await take_step(ctx, _by_form("End the fight", game, end))
