"""Running forecasts, one at a time.

A child process plays the fights, at low priority. A thread would share the interpreter with every table.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import msgspec

from data.children import child_command, child_environment
from data.forecast.job import Budget, write_job
from rules.actions.forecast.fight import Fought
from rules.actions.forecast.setup import Setup
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal

_SPARE_SECONDS = 20
"""For the child to start in, on a busy machine. After that it is stopped from outside."""


class Forecasts:
    def __init__(self) -> None:
        self.budget = Budget(limits.FORECAST_FIGHTS, limits.FORECAST_SECONDS)
        self._campaigns: set[int] = set()
        self._running = asyncio.Lock()

    @contextmanager
    def place_in_queue(self, campaign: int) -> Iterator[int]:
        """Gives how many are ahead of it."""
        if campaign in self._campaigns:
            raise Refusal("A forecast for this campaign is under way. Wait for it to finish.")
        if len(self._campaigns) >= limits.FORECASTS:
            raise OverLimit(f"{limits.FORECASTS} forecasts are waiting already. Try again in a minute.")
        self._campaigns.add(campaign)
        try:
            yield len(self._campaigns) - 1
        finally:
            self._campaigns.remove(campaign)

    async def run(self, setup: Setup, progress: Callable[[int], Awaitable[None]]) -> list[Fought]:
        """`progress` is told how many fights have been played, after each. There is at least one."""
        async with self._running:
            job = await asyncio.to_thread(write_job, setup, self.budget)
            fights = await _ask_child(job, self.budget.seconds + _SPARE_SECONDS, progress)
        if not fights:
            raise OverLimit(
                f"Not one fight was finished in {self.budget.seconds:g} seconds. Try it with fewer in it."
            )
        return fights


async def _ask_child(job: bytes, seconds: float, progress: Callable[[int], Awaitable[None]]) -> list[Fought]:
    pipe, fights = asyncio.subprocess.PIPE, list[Fought]()
    child = await asyncio.create_subprocess_exec(
        *child_command("data.forecast.child"), stdin=pipe, stdout=pipe, stderr=pipe, env=child_environment()
    )
    assert child.stdin
    assert child.stdout
    assert child.stderr
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                child.stdin.write(job)
                child.stdin.close()
                async for line in child.stdout:
                    fights.append(msgspec.json.decode(line, type=Fought))
                    await progress(len(fights))
                complaint = await child.stderr.read()
                if await child.wait():
                    raise RuntimeError(f"A forecast failed: {complaint.decode(errors='replace')[-2000:]}")
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    return fights
