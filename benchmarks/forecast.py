"""How many fights a forecast plays in its time, and how another table fares meanwhile."""

import asyncio
import re
import time

from benchmarks.campaigns import new_table, seat_in, shot
from benchmarks.rig import Rig

PARTY = ("archer", "archer", "crossbowman", "skirmisher")
_BETWEEN_SHOTS = 0.05


async def four_against_seven(rig: Rig, ruleset: str) -> tuple[int, float, float]:
    """The fights, the seconds until the answer, and the slowest of the other table's shots in ms."""
    gm, others = seat_in(), await new_table(rig, ruleset)
    await rig.do(gm, "gm setup", ruleset=ruleset)
    for number, template in enumerate(PARTY):
        await rig.do(seat_in(gm.channel), "character create", name=f"Hero {number}", template=template)
    await rig.do(gm, "move", character="party", to="0")
    for name, template, count in (("Bandit", "bandit", 3), ("Thug", "thug", 3), ("Chief", "man-at-arms", 1)):
        await rig.do(gm, "npc add", name=name, template=template, count=count, position=others.far)

    start, slowest = time.perf_counter(), 0.0
    forecast = asyncio.create_task(rig.do(gm, "encounter forecast"))
    while not forecast.done():
        before = time.perf_counter()
        await shot(rig, others, target="Straw Butt")
        slowest = max(slowest, time.perf_counter() - before)
        await asyncio.sleep(_BETWEEN_SHOTS)
    found = re.search(r"From ([\d,]+) fight", str(await forecast))
    assert found
    return int(found[1].replace(",", "")), time.perf_counter() - start, 1000 * slowest
