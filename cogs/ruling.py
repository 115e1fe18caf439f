"""The Ruling button on an attack's card, and its form."""

from cogs.cards import presses
from cogs.core.components import Cog, pressed, take_step
from cogs.core.context import Context
from rules.actions.rulings.ruling import Rule
from rules.combat.seen import SeenEntry
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.engine.steps import Field, Form, Step
from rules.model.attack import AttackKind
from rules.model.game import Game
from rules.model.parts import Locations


async def last_attack(ctx: Context) -> int:
    """The entry that /gm rule is about when it names none."""
    game = await ctx.game()
    game.need_gm(Rule.gm_only)
    last = await ctx.log.latest(ctx.campaign, game.last_entry, game.scene, kinds=tuple(AttackKind))
    if not last:
        raise Refusal("There is no attack here to rule on.")
    return last[0].id


def _form(game: Game, entry: SeenEntry) -> Form:
    """Discord allows five fields, so a card with several attacks asks which in place of a new target."""
    fields = [
        Field(
            "outcome", "Outcome", "As it is. Dice takes back every ruling", choices=("hit", "miss", "dice")
        ),
        Field("modifier", "Modifier", "Such as -20. The same roll is kept", holds="number"),
    ]
    if len(entry.attacks) > 1:
        hint = f"Its number on the card, 1 to {entry.attacks[-1].number + 1}"
        fields.insert(0, Field("shot", "Which attack", hint, holds="number"))
    else:
        fields.append(Field("target", "Another target", "A name"))
    label, hint = "Damage", "After armour"
    if game.part(Locations):
        label, hint = "Location, impact, or both", "Such as: left forearm 9"
    fields.append(Field("blow", label, hint, holds="location and damage"))
    fields.append(Field("reason", "Reason", "Shown to everyone", most=limits.NOTE))
    return Form(f"Ruling on #{entry.id}", tuple(fields))


class RulingCog(Cog):
    @pressed(presses.Ruling)
    async def ruling_button(self, ctx: Context, press: presses.Ruling) -> None:
        game = await ctx.game()
        game.need_gm(Rule.gm_only)
        seen = await ctx.seen_entry(press.entry, Viewer.private(game))
        await take_step(ctx, Step("Ruling", (Rule(entry=seen.id),), _form(game, seen)))
