"""The headline figures: one shot, many campaigns at once, a massed volley, the odds and loading."""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from statistics import median

import aiosqlite

from benchmarks.baselines import slow_commits
from benchmarks.campaigns import Table, deploy, new_table, put_right
from benchmarks.rig import Json, Rig, failed
from data.store import load
from rules.actions.deeds.odds import odds
from rules.actions.deeds.shoot import Shoot
from rules.model.game import Actor, Game

CAMPAIGNS = 200


async def timed(rig: Rig, payload: Json) -> float | None:
    """Milliseconds until all of the handling is done; None for a refusal."""
    start = time.perf_counter()
    replies = await rig.send(payload)
    return None if failed(replies) else (time.perf_counter() - start) * 1000


async def one_shot(rig: Rig, table: Table, rounds: int) -> dict[str, float]:
    """They take turns, so that they share whatever else the machine is doing."""
    times: dict[str, list[float]] = {"nothing": [], "bare": [], "conventional": [], "shoot": []}
    for number in range(rounds):
        target = f"Bandit {number % 8 + 1}"
        # Every shot is at someone unhurt, who defends: a fallen target would be less work.
        await rig.do(table.gm, "gm wound", character=target, action="clear")
        for name in [*times][number % 4 :] + [*times][: number % 4]:
            took = await timed(
                rig, rig.slash(table.archer, name, **({"target": target} if name == "shoot" else {}))
            )
            times[name].append(took) if took else await put_right(rig, table)
        if number % 50 == 49:
            await rig.do(table.gm, "gm end", keep="all")
            await rig.do(table.archer, "move", to="0")
    await rig.do(table.archer, "quiver set", item=table.arrow, count=4000)
    return {name: median(each) for name, each in times.items()}


async def _rate(rig: Rig, tables: list[Table], make: Callable[[Table, int], Json], each: int) -> float:
    async def play(payloads: list[Json]) -> int:
        return sum([not failed(await rig.send(payload)) for payload in payloads])

    scripts = [[make(table, number) for number in range(each)] for table in tables]
    start = time.perf_counter()
    return sum(await asyncio.gather(*map(play, scripts))) / (time.perf_counter() - start)


async def throughput(
    rig: Rig, conventional: aiosqlite.Connection, commit_delay: float
) -> tuple[float, float]:
    """Actions a second, with each campaign sending its next as soon as its last is answered."""
    tables = [await new_table(rig) for _ in range(CAMPAIGNS)]
    rates: list[tuple[float, float]] = []
    for _ in range(3):
        with ExitStack() as stack:
            if commit_delay:
                stack.enter_context(slow_commits(conventional, commit_delay))
                stack.enter_context(slow_commits(rig.bot.store.writer.db, commit_delay))
            theirs = await _rate(
                rig,
                tables,
                lambda table, _: rig.slash(table.archer, "conventional"),
                2 if commit_delay else 8,
            )
            ours = await _rate(
                rig, tables, lambda table, n: rig.slash(table.archer, "shoot", target=f"Bandit {n + 1}"), 8
            )
        rates.append((theirs, ours))
        for table in tables:
            await put_right(rig, table)
    return sorted(rates, key=lambda pair: pair[1] / pair[0])[1]


async def massed_volley(rig: Rig) -> tuple[float, float]:
    """Of five volleys of 500 shafts into 200: the longest wait for the card, and stall of the loop."""
    table, waits, stalls = await new_table(rig), [], []
    for _ in range(5):
        await rig.do(table.gm, "gm end", fled="none")
        await rig.do(table.archer, "quiver set", item=table.arrow, count=500)
        await deploy(rig, table, 198)
        payload = rig.slash(table.gm, "volley", target="Bandit", shafts=500, character="Archer")
        start = beat = time.perf_counter()
        handling = asyncio.create_task(rig.send(payload))
        while not handling.done():
            await asyncio.sleep(0.001)
            stalls.append(time.perf_counter() - beat)
            beat = time.perf_counter()
        assert not failed(handling.result())
        waits.append(rig.first_reply - start)
    return max(waits) * 1000, max(stalls) * 1000


async def odds_numbers(rig: Rig, table: Table) -> float:
    """The slowest of ten, each at a chance not asked about before, against a man-at-arms."""
    await rig.do(table.gm, "npc add", name="Knight", template="man-at-arms", position="20 40")
    store = rig.bot.store
    state, times = await store.state(await store.in_channel(table.gm.channel)), []
    for modifier, _ in zip(count(-17, 3), range(10)):
        game = Game(state, Actor(table.gm.user, "GM", table.gm.channel), rig.bot.campaigns.rng)
        start = time.perf_counter()
        odds(game, Shoot(target="Knight", character="Archer", modifier=modifier))
        times.append(time.perf_counter() - start)
    await rig.do(table.gm, "npc remove", character="Knight")
    return max(times) * 1000


async def loading(rig: Rig, table: Table) -> float:
    store, times = rig.bot.store, []
    live = await store.in_channel(table.gm.channel)
    for _ in range(9):
        start = time.perf_counter()
        assert (await load(store.db, live.id))[0].items
        times.append(time.perf_counter() - start)
    return median(times) * 1000
