"""One checkout's side of a comparison. It is run by path, in that checkout, and uses that checkout's rig.

It reads the name of a measure from each line of its input, and prints the figure.
"""

import asyncio
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.campaigns import Table, full_table, new_table, put_right
from benchmarks.goals import CAMPAIGNS, _rate, timed
from benchmarks.rig import Rig, rigged
from bot import service

_SHOTS = 48


async def shots(rig: Rig, table: Table) -> float:
    """The median, in milliseconds. Every shot is at someone unhurt, who defends."""
    times = []
    for number in range(_SHOTS):
        target = f"Bandit {number % 8 + 1}"
        await rig.do(table.gm, "gm wound", character=target, action="clear")
        if took := await timed(rig, rig.slash(table.archer, "shoot", target=target)):
            times.append(took)
        else:
            await put_right(rig, table)
    return median(times)


async def rate(rig: Rig, tables: list[Table]) -> float:
    """Shots a second."""
    found = await _rate(
        rig, tables, lambda table, n: rig.slash(table.archer, "shoot", target=f"Bandit {n + 1}"), 8
    )
    for table in tables:
        await put_right(rig, table)
    return found


async def whole_log(rig: Rig, table: Table) -> float:
    start = time.perf_counter()
    await rig.do(table.archer, "log", format="json")
    return time.perf_counter() - start


async def serve(database: Path) -> None:
    async with rigged(database) as rig:
        crowd = [await new_table(rig) for _ in range(CAMPAIGNS)]
        full = None
        while measure := (await asyncio.to_thread(sys.stdin.readline)).strip():
            if measure == "rate":
                figure = await rate(rig, crowd)
            elif measure == "log":
                full = full or await full_table(rig)
                figure = await whole_log(rig, full)
            else:
                figure = await shots(rig, await new_table(rig, measure))
            print(figure, flush=True)


if __name__ == "__main__":
    # Each runs on the event loop that it uses as a service.
    getattr(service, "run_loop", asyncio.run)(serve(Path(sys.argv[1])))
