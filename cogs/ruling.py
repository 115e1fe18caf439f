"""The Ruling button on a shot's card, and its form."""

from cogs.core.components import Cog, Control, ids, take_step
from cogs.core.context import Context
from cogs.core.forms import Field, Form
from cogs.core.steps import NextStep
from rules.actions.ruling import Rule
from rules.combat.visibility import SeenEntry, Viewer
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.game import Game


async def last_shot(ctx: Context) -> int:
    """The entry that /gm rule is about when it names none."""
    game = await ctx.game()
    game.need_gm(Rule.gm_only)
    last = await ctx.log.latest(ctx.campaign, game.last_entry, game.scene, kind="shot")
    if not last:
        raise Refusal("There is no shot here to rule on.")
    return last[0].id


def _form(game: Game, entry: SeenEntry) -> Form:
    """Discord allows five fields, so a card with several shots asks which in place of a new target."""
    fields = [
        Field("outcome", "Outcome", "As the dice say", choices=("hit", "miss")),
        Field("modifier", "Modifier", "Such as -20. The same d100 is kept", holds="number"),
    ]
    if len(entry.shots) > 1:
        hint = f"Its number on the card, 1 to {len(entry.shots)}"
        fields.insert(0, Field("shot", "Which shot", hint, required=True, holds="number"))
    else:
        fields.append(Field("target", "Another target", "A name"))
    label, hint = "Damage", "After armour"
    if game.book.bodies:
        label, hint = "Location, impact, or both", "Such as: left forearm 9"
    fields.append(Field("blow", label, hint, holds="location and damage"))
    fields.append(Field("reason", "Reason", "Shown to everyone", most=limits.NOTE))
    return Form(f"Ruling on #{entry.id}", tuple(fields))


class RulingButton(Control, template=ids(r"rule:(?P<entry>\d+)")):
    async def press(self, ctx: Context, entry: str) -> None:
        game = await ctx.game()
        game.need_gm(Rule.gm_only)
        seen = await ctx.seen_entry(int(entry), Viewer.private(game))
        await take_step(ctx, NextStep("Ruling", (Rule(entry=seen.id),), _form(game, seen)))


class RulingCog(Cog):
    controls = (RulingButton,)
