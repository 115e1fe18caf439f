"""The commands that everything is measured against, and a slow disk for both sides."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite
import discord

from benchmarks.campaigns import seat_in
from benchmarks.rig import Rig
from cogs.cards.card import Button, Card
from cogs.cards.presses import Details
from cogs.core.messages import send_arguments

_WARM_UP = 500
_SHOT_BYTES = 3000
_CARD = Card(
    "Hit",
    ["A line of a shot's card."] * 6,
    rows=[[Button(name, Details(1, page)) for page, name in enumerate("abc")]],
)
_SCHEMA = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
CREATE TABLE campaigns (id INTEGER PRIMARY KEY, entries INTEGER);
CREATE TABLE quivers (id INTEGER PRIMARY KEY, arrows INTEGER);
CREATE TABLE log (id INTEGER PRIMARY KEY, campaign INTEGER, text TEXT);
"""


@asynccontextmanager
async def baselines(rig: Rig, path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Adds /nothing, /bare and /conventional: a lock, three reads, three writes and a commit, all awaited."""
    lock = asyncio.Lock()
    async with aiosqlite.connect(path, isolation_level=None) as db:
        await db.executescript(_SCHEMA)

        @rig.bot.tree.command()
        async def nothing(interaction: discord.Interaction) -> None:
            await interaction.response.send_message("ok")

        @rig.bot.tree.command()
        async def bare(interaction: discord.Interaction) -> None:
            """What a shot would cost if the rules and the wording cost nothing."""
            await rig.bot.store.remember("bare", f"{interaction.id:<{_SHOT_BYTES}}")
            await interaction.response.send_message(**send_arguments(_CARD, 1))

        @rig.bot.tree.command()
        async def conventional(interaction: discord.Interaction) -> None:
            channel, user = (interaction.channel_id,), (interaction.user.id,)
            async with lock:
                await db.execute("BEGIN IMMEDIATE")
                await db.execute_fetchall("SELECT entries FROM campaigns WHERE id = ?", channel)
                await db.execute_fetchall("SELECT arrows FROM quivers WHERE id = ?", user)
                await db.execute_fetchall("SELECT max(id) FROM log")
                await db.execute(
                    "INSERT INTO campaigns VALUES (?, 1) ON CONFLICT DO UPDATE SET entries = entries + 1",
                    channel,
                )
                await db.execute(
                    "INSERT INTO quivers VALUES (?, 0) ON CONFLICT DO UPDATE SET arrows = arrows - 1", user
                )
                await db.execute("INSERT INTO log (campaign, text) VALUES (?, 'shot')", channel)
                await db.commit()
            await interaction.response.send_message("ok")

        # A write-ahead log is slower to sync while it still grows, so both sides are timed after that.
        seat = seat_in()
        await rig.do(seat, "gm setup", ruleset="mastery")
        for _ in range(_WARM_UP):
            await rig.do(seat, "conventional")
            await rig.do(seat, "gm handover", to=seat.user)
        yield db
    for name in ("nothing", "bare", "conventional"):
        rig.bot.tree.remove_command(name)


@contextmanager
def slow_commits(db: aiosqlite.Connection, seconds: float) -> Iterator[None]:
    """Hold the database's thread after each commit, as a slower disk would."""
    execute = db._execute

    def slowly(call: Callable[..., object], *values: object) -> object:
        result = call(*values)
        if call.__name__ == "commit":
            time.sleep(seconds)
        return result

    db._execute = lambda call, *values: execute(slowly, call, *values)
    try:
        yield
    finally:
        del db._execute
