"""One checkout's side of a comparison. `python -m benchmarks.contender DATABASE` is run in that checkout.

It reads a measure and a ruleset from each line of its input, plays that once, and prints the figure.
"""

import asyncio
import sys
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.campaigns import Table, begin_fight, new_table, pass_turns_to, put_right
from benchmarks.rig import Json, Rig, Seat, failed, rigged
from bot.service import run_loop

CAMPAIGNS = 200
_SHOTS_EACH = 4
_APART = 0.005
"""Seconds of rest before a timed event."""
_TRIES = 5


class Refused(Exception):
    """The dice have got in the way, as when a string has broken. Play goes on at a new table."""


async def cpu_of(rig: Rig, payload: Json) -> tuple[float, list[Json]]:
    """In ms, for all of the process's threads, until the board too has been seen to. And the replies."""
    await rig.settle()
    await asyncio.sleep(_APART)
    start = time.process_time()
    replies = await rig.send(payload)
    await rig.settle()
    took = (time.process_time() - start) * 1000
    if failed(replies):
        raise Refused(replies)
    return took, replies


async def _heal(rig: Rig, table: Table) -> None:
    """So that every shot is at someone unhurt, who defends."""
    await rig.send(rig.slash(table.gm, "gm wound", character="Bandit", action="clear"))


async def _turn_of(rig: Rig, table: Table, seat: Seat) -> list[Json]:
    await _heal(rig, table)
    return await pass_turns_to(rig, table, seat)


async def turn_by_taps(rig: Rig, table: Table) -> float:
    turn = await _turn_of(rig, table, table.archer)
    opening, menu = await cpu_of(rig, rig.press(table.archer, turn, "Shoot"))
    shooting, _ = await cpu_of(rig, rig.press(table.archer, menu, "Bandit"))
    return opening + shooting


async def shot_with_board(rig: Rig, table: Table) -> float:
    await _turn_of(rig, table, table.archer)
    took, _ = await cpu_of(rig, rig.slash(table.archer, "shoot", target="Bandit 1"))
    return took


async def shot_until_card(rig: Rig, table: Table) -> float:
    await _heal(rig, table)
    payload = rig.slash(table.archer, "shoot", target="Bandit 1")
    await asyncio.sleep(_APART)
    start = time.process_time()
    if failed(replies := await rig.send(payload)):
        raise Refused(replies)
    return (rig.answered_at - start) * 1000


async def shots_a_second(rig: Rig, tables: list[Table]) -> float:
    """By the clock, with each campaign sending its next as soon as its last is answered."""

    async def play(payloads: list[Json]) -> int:
        return sum([not failed(await rig.send(payload)) for payload in payloads])

    for table in tables:
        await _heal(rig, table)
        await put_right(rig, table)
    targets = [f"Bandit {number + 1}" for number in range(_SHOTS_EACH)]
    scripts = [[rig.slash(table.archer, "shoot", target=each) for each in targets] for table in tables]
    start = time.perf_counter()
    return sum(await asyncio.gather(*map(play, scripts))) / (time.perf_counter() - start)


_AT_ONE_TABLE = {each.__name__: each for each in (turn_by_taps, shot_with_board, shot_until_card)}


class Contender:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._tables: dict[tuple[str, str], Table] = {}
        self._crowd: list[Table] = []

    async def measure(self, name: str, ruleset: str) -> float:
        if name == shots_a_second.__name__:
            self._crowd = self._crowd or [await new_table(self._rig, ruleset) for _ in range(CAMPAIGNS)]
            return await shots_a_second(self._rig, self._crowd)
        for _ in range(_TRIES):
            with suppress(Refused, LookupError):
                return await _AT_ONE_TABLE[name](self._rig, await self._table(name, ruleset))
            del self._tables[name, ruleset]
        return await _AT_ONE_TABLE[name](self._rig, await self._table(name, ruleset))

    async def _table(self, name: str, ruleset: str) -> Table:
        if (name, ruleset) not in self._tables:
            table = self._tables[name, ruleset] = await new_table(self._rig, ruleset)
            if name != shot_until_card.__name__:
                await begin_fight(self._rig, table)
        return self._tables[name, ruleset]


async def serve(database: Path) -> None:
    async with rigged(database) as rig:
        contender = Contender(rig)
        while line := await asyncio.to_thread(sys.stdin.readline):
            print(await contender.measure(*line.split()), flush=True)


if __name__ == "__main__":
    run_loop(serve(Path(sys.argv[1])))
