"""An operator's machine: a folder, a database, and `bowshot` processes that know only the stand-in."""

import asyncio
import os
import sqlite3
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import closing
from pathlib import Path

from tests.support.standin import TOKEN

ROOT = Path(__file__).parents[2]
PATIENCE = 60
"""Only so that a hang fails the test."""


def query(database, sql, *values):
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        return db.execute(sql, values).fetchall()


class Process:
    def __init__(self, child):
        self.child = child
        self.output = ""

    async def logs(self, text):
        async with asyncio.timeout(PATIENCE):
            while text not in self.output:
                line = await self.child.stdout.readline()
                assert line, f"it ended without {text!r}:\n{self.output}"
                self.output += line.decode()

    async def end(self, signal=None, typed=""):
        if signal:
            self.child.send_signal(signal)
        rest, _ = await asyncio.wait_for(self.child.communicate(typed.encode()), PATIENCE)
        self.output += rest.decode()
        return self.child.returncode

    async def refuses(self, words):
        """Beside any routine log lines, it must say one sentence and fail."""
        assert await self.end() == 1, self.output
        said = [line for line in self.output.splitlines() if " INFO " not in line]
        assert len(said) == 1, self.output
        assert words in said[0]


class Machine:
    def __init__(self, folder, standin):
        self.folder, self.standin = folder, standin
        self.database = folder / "data" / "bowshot.db"
        self._started = []

    async def bowshot(self, *arguments, token=TOKEN, port=None, scheme="http"):
        env = {name: value for name, value in os.environ.items() if not name.upper().startswith("BOWSHOT_")}
        env |= {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": token, "BOWSHOT_DATABASE": str(self.database)}
        command = (
            sys.executable,
            "-m",
            "tests.support.launch",
            f"{scheme}:{port or self.standin.port}",
            str(self.standin.started),
            *arguments,
        )
        child = await asyncio.create_subprocess_exec(
            *command, cwd=self.folder, env=env, stdin=PIPE, stdout=PIPE, stderr=STDOUT
        )
        self._started.append(child)
        return Process(child)

    async def start(self, *arguments, **options):
        """A bot that is taking commands."""
        self.standin.gateways.clear()
        bot = await self.bowshot("run", *arguments, **options)
        await bot.logs(f"Shard ID {self.standin.shards - 1} has connected")
        return bot

    async def close(self):
        for child in self._started:
            if child.returncode is None:
                child.kill()
                await child.communicate()
