"""What walls, maps and tactics cost, each beside the plainer thing. They take turns, and times are CPU."""

import time
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.campaigns import Table, begin_fight, new_table, pass_turns_to, seat_in
from benchmarks.contender import cpu_of
from benchmarks.dungeon import load_map, tomb
from benchmarks.rig import Json, Rig
from benchmarks.stage import Stage
from cogs.cards.board import board_card

_ROUNDS = 40


async def _medians(*measures: Callable[[int], Awaitable[float]]) -> list[float]:
    times = [[await measure(number) for measure in measures] for number in range(_ROUNDS)]
    return [median(each) for each in zip(*times, strict=True)]


async def _twelve_in_a_hall(rig: Rig, ruleset: str, *, walls: bool) -> Table:
    """Four against eight, in the same places with or without the map."""
    table = await new_table(rig, ruleset)
    for name in ("Third", "Fourth"):
        await rig.do(seat_in(table.gm.channel), "character create", name=name, template="archer")
    if walls:
        await load_map(rig, table.gm, tomb())
    for row, name in enumerate(("Archer", "Friend", "Third", "Fourth"), 1):
        await _place(rig, table, name, 3, 3 * row + 3)
    for number in range(1, table.bandits + 1):
        await _place(rig, table, f"Bandit {number}", 16 + number, 2 * number)
    await begin_fight(rig, table)
    return table


async def _place(rig: Rig, table: Table, name: str, column: int, row: int) -> None:
    square = (await Stage(rig, table).game()).battlefield.ground.square
    await rig.do(table.gm, "move", character=name, to=f"{(column + 0.8) * square:g} {(row + 0.8) * square:g}")


async def target_menu(rig: Rig, ruleset: str) -> list[float]:
    """On open ground, and in the tomb. The archer has just moved, so no line of fire is known already."""

    def opening(table: Table) -> Callable[[int], Awaitable[float]]:
        async def measure(number: int) -> float:
            await _place(rig, table, "Archer", 4 + number % 8, 5 + number // 8)
            turn = await pass_turns_to(rig, table, table.archer)
            took, _ = await cpu_of(rig, rig.press(table.archer, turn, "Shoot"))
            return took

        return measure

    return await _medians(
        *[opening(await _twelve_in_a_hall(rig, ruleset, walls=each)) for each in (False, True)]
    )


async def redraw(rig: Rig, ruleset: str) -> float:
    """The board's map of the tomb, after someone has moved."""
    stage = Stage(rig, await _twelve_in_a_hall(rig, ruleset, walls=True))

    async def measure(number: int) -> float:
        await _place(rig, stage.table, "Archer", 2 + number % 12, 6)
        await rig.settle()
        figure, campaign = board_card(await stage.game()).figure, await stage.campaign()
        start = time.process_time()
        await rig.bot.dispatcher.channels.pictures.draw(figure, campaign)
        return (time.process_time() - start) * 1000

    (took,) = await _medians(measure)
    return took


async def turn_of_eight(rig: Rig, ruleset: str) -> list[float]:
    """By taps (Attack, then Spread), and by Let them act. Each is at a new table, with its players unhurt."""

    def pressing(*labels: str) -> Callable[[int], Awaitable[float]]:
        async def measure(_: int) -> float:
            table, total = await new_table(rig, ruleset), 0.0
            replies: list[Json] = await Stage(rig, table).bandits_turn()
            for label in labels:
                took, replies = await cpu_of(rig, rig.press(table.gm, replies, label))
                total += took
            return total

        return measure

    return await _medians(pressing("Attack", "Spread"), pressing("Let them act"))
