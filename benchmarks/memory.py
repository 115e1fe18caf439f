"""Memory and start-up, in a process of their own. `python -m benchmarks.memory DATABASE` is that process."""

import asyncio
import json
import sqlite3
import sys
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path

from benchmarks.campaigns import deploy, new_table
from benchmarks.rig import Seat, rigged
from bot.service import run_loop

STORED = 10_000
_FIRST = 1 << 50


def _resident() -> float:
    """In MiB. It needs Linux."""
    status = Path("/proc/self/status").read_text(encoding="ascii")
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


async def _measure(database: Path) -> dict[str, float]:
    import_module("bot.cli")
    start = time.perf_counter()
    async with rigged(database) as rig:
        found = {"start-up": (time.perf_counter() - start) * 1000, "idle": _resident()}
        if stored := list(
            await rig.bot.store.db.execute_fetchall("SELECT id FROM channels WHERE id >= ?", (_FIRST,))
        ):
            for number, (channel,) in enumerate(stored, 1):
                await rig.do(Seat(1, channel), "quiver show", character="Archer")
                # discord.py's own cache of channels is not the bot's to bound.
                rig.bot.guilds[0]._channels.clear()
                if number in (STORED // 2, STORED):
                    found[f"after {number}"] = _resident()
            return found
        table = await new_table(rig)
        await rig.do(table.gm, "gm end", fled="none")
        await deploy(rig, table, 198)
        for _ in range(3):
            await rig.do(table.archer, "odds", target="Bandit 1")
            await rig.do(table.gm, "status")
        found["pictures"] = _resident()
        for _ in range(3):
            await rig.do(table.gm, "volley", target="Bandit", shafts=500, character="Archer")
            await rig.do(table.gm, "undo")
        return found | {"volleys": _resident()}


async def _crowd(database: Path) -> None:
    """One campaign played into being, and copies of it."""
    async with rigged(database) as rig:
        await new_table(rig)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("CREATE TEMP TABLE copies (n)")
        db.executemany("INSERT INTO copies VALUES (?)", [(_FIRST + n,) for n in range(STORED)])
        db.execute(
            "INSERT INTO campaigns (id, guild, name, ruleset, last_entry) "
            "SELECT n, n, name, ruleset, last_entry FROM copies, campaigns"
        )
        db.execute("INSERT INTO channels SELECT n, n FROM copies")
        db.execute("INSERT INTO state SELECT n, kind, row_group, row_key, body FROM copies, state")


async def _in_a_process(database: Path) -> dict[str, float]:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __spec__.name, str(database), stdout=asyncio.subprocess.PIPE
    )
    return json.loads((await process.communicate())[0])


async def memory(folder: Path) -> tuple[dict[str, float], dict[str, float]]:
    """With an empty database, and with 10,000 campaigns."""
    async with rigged(folder / "empty.db"):
        pass
    await _crowd(folder / "crowded.db")
    return await _in_a_process(folder / "empty.db"), await _in_a_process(folder / "crowded.db")


if __name__ == "__main__":
    print(json.dumps(run_loop(_measure(Path(sys.argv[1])))))
