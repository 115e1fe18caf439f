"""A button that anyone may press acts for their character. A GM is asked whom it acts for."""

from cogs.cards.card import ROW, Card, Tone, in_rows, short_name
from cogs.core import steps
from cogs.core.context import Context
from cogs.core.steps import NextStep
from rules.actions.action import Action
from rules.combat import roster


async def play_as_someone(ctx: Context, action: Action, question: str, *others: NextStep) -> None:
    """`others` are what else a GM may do instead."""
    game = await ctx.game()
    if not game.gm:
        await ctx.play(action)
        return
    npcs = [each for each in roster.present(game) if each.who.npc]
    able = [each for each in (*roster.party(game), *npcs) if not each.down][: 2 * ROW - len(others)]
    choices = [NextStep(short_name(each.name), (action.but(character=each.id),)) for each in able]
    buttons = [await steps.offer(ctx, step) for step in (*choices, *others)]
    await ctx.show(
        Card(
            question,
            ["The command takes anyone, with its character option."],
            Tone.WAITING,
            rows=in_rows(buttons),
        )
    )
