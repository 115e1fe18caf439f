import asyncio

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.support.machine import Machine
from tests.support.standin import open_standin


@pytest.fixture
async def standin():
    async with open_standin() as standin:
        yield standin


@pytest.fixture
async def machine(tmp_path, standin):
    machine = Machine(tmp_path, standin)
    yield machine
    await machine.close()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """The commands that never connect, run in this process on the `table` fixture's database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("BOWSHOT_LOG_LEVEL", raising=False)
    monkeypatch.setenv("BOWSHOT_DATABASE", str(tmp_path / "bowshot.db"))

    async def run(command, *arguments, fails=False):
        assert command not in ("run", "purge"), "those need the machine fixture, which has a stand-in"
        result = await asyncio.to_thread(
            CliRunner().invoke, app, [command, *map(str, arguments)], catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return run
