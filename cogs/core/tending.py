"""What is shown before a wound is tended, and before time passes."""

from cogs.cards import care
from cogs.cards.card import ROW
from cogs.cards.spent import without_spent_buttons
from cogs.core import steps
from cogs.core.context import Context
from rules.actions.action import check_allowed
from rules.actions.effects.care import OpenTry, Tend
from rules.actions.effects.time import PassTime, unattended
from rules.engine.steps import Step
from rules.parsing.text import span

_MOST_WOUNDS = 2 * ROW


def _all_at_once(action: Tend, best: list[OpenTry]) -> list[Step]:
    """If one physician is the best for every wound."""
    physicians = {each.offered.physician.id for each in best}
    if action.one_try_each or len(best) < 2 or len(physicians) > 1 or any(each.better for each in best):
        return []
    patients = tuple(dict.fromkeys(each.offered.patient.id for each in best))
    return [Step("Treat all", (action.but(target=patients, character=physicians.pop()),))]


async def show_tries(ctx: Context, action: Tend, title: str, footer: str, *others: Step) -> None:
    """Who could try, and their chance, with a button for each. `others` are what may be done instead."""
    wounds = action.open_tries(await ctx.game())
    best = [tries[0] for tries in wounds[:_MOST_WOUNDS]]
    among_wounds = len(wounds) > 1
    choices: list[Step] = [
        Step(care.try_label(each, among_wounds=among_wounds), (action.taking(each.offered),))
        for each in (best if among_wounds else wounds[0][:ROW])
    ]
    if len(wounds) == len(best):
        choices += _all_at_once(action, best)
    buttons = [await steps.offer(ctx, step) for step in (*choices, *others)]
    await ctx.show(care.tries_card(title, footer, best, buttons))


async def ask_before_time_passes(ctx: Context, action: PassTime, *, wounds_shown: bool = False) -> None:
    """It passes at once unless someone could die, or could be treated.

    With `wounds_shown`, the GM has just seen who is bleeding, and is not asked about wounds.
    """
    game = await ctx.game()
    check_allowed(game, action)
    minutes = action.in_minutes()
    waiting = unattended(game, minutes)
    if waiting.could_die or (not wounds_shown and (waiting.bleeding or waiting.treatable)):
        go_on = await steps.offer(ctx, Step(f"Let {span(minutes)} pass", (action,)))
        await ctx.show(without_spent_buttons(game, care.unattended_card(game, waiting, go_on)))
    else:
        await ctx.play(action)
