"""Ending a fight: /gm end's question of who fled, and the End the fight button's form."""

from cogs.cards import presses
from cogs.cards.card import Card, Tone, in_rows
from cogs.cards.text import escape
from cogs.core import steps
from cogs.core.components import Cog, pressed, take_step
from cogs.core.context import Context
from rules.actions.action import check_allowed
from rules.actions.encounters.end import HELD, LOST, End, EndByForm
from rules.actions.encounters.fled import ALL, NONE
from rules.actions.rulings.answer import Answer
from rules.combat.turns import party_is_beaten
from rules.combat.wording import called
from rules.engine import limits
from rules.engine.steps import Field, Form, Step
from rules.model.combatant import Who
from rules.model.game import Game
from rules.parsing.text import listed, read_list

_SOME = "Some fled"


async def end_or_ask(ctx: Context, end: End) -> None:
    """Shafts in someone who ran off do not come back, so the GM is asked before the field is searched."""
    game = await ctx.game()
    check_allowed(game, end)
    standing = end.in_doubt(game)
    if not standing:
        await ctx.play(end)
        return
    end = end.but(encounter=game.encounter_of(game.scene))
    await _ask_who_fled(ctx, standing, end, _by_form(_SOME, game, end))


async def hold_the_field_or_ask(ctx: Context, held: Answer, *, in_place: bool) -> None:
    """The same question, for the answer that ends a fight when someone has asked to search its field."""
    standing = End().in_doubt((await ctx.game()).in_scene(held.scene))
    if not standing:
        await ctx.play(held, in_place=in_place)
        return
    some = Step(_SOME, (held.but(fled=NONE),), Form("End the fight", (_fled_field(standing),)))
    await _ask_who_fled(ctx, standing, held, some)


async def _ask_who_fled(ctx: Context, standing: list[Who], ending: End | Answer, some: Step) -> None:
    answers: list[Step] = [
        Step("Fled", (ending.but(fled=ALL),)),
        Step("Did not flee", (ending.but(fled=NONE),)),
    ]
    if len(standing) > 1:
        answers.append(some)
    lines = [f"Still standing, with shafts in them: {escape(called(standing))}."]
    buttons = [await steps.offer(ctx, each) for each in answers]
    footer = "The fight ends when you answer. Those who fled take the shafts with them."
    await ctx.show(Card("Did they flee?", lines, Tone.WAITING, footer=footer, rows=in_rows(buttons)))


def _by_form(label: str, game: Game, end: End) -> Step:
    book, is_lost = game.book, party_is_beaten(game)
    fields = [Field("field", "The field", text=LOST if is_lost else HELD, choices=(HELD, LOST))]
    if book.grounds:
        fields.append(Field("ground", "The ground", text=end.search(game).ground, choices=book.grounds))
    if book.hazards:
        hint = listed(book.hazards, "or")
        fields.append(Field("hazards", "Hazards, with commas between", hint, end.hazards or "", limits.LINE))
    fields.append(_fled_field([] if is_lost else end.in_doubt(game)))
    return Step(label, (EndByForm(end),), Form("End the fight", tuple(fields)))


def _fled_field(standing: list[Who]) -> Field:
    return Field("fled", "Who fled, with commas between", "Nobody", _as_typed(standing), limits.LINE)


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
