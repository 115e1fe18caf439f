"""SIGKILL at random moments under load. BOWSHOT_KILLS=200 makes it the long run."""

import asyncio
import os
import random
import re
import signal
import time
from itertools import count

from data import backups, database
from data.doctor import examine
from data.schema import reading, version_of
from tests.support.format1 import old_database
from tests.support.machine import PATIENCE
from tests.support.standin import embed_of

KILLS = int(os.environ.get("BOWSHOT_KILLS", "4"))
UPGRADE_KILLS = max(2, KILLS // 4)
TABLES = ("campaigns", "state", "entries")
CHANNELS = range(10, 14)
PLAYERS = 3
# After a fumble, /ready picks the bow up and /quiver repair mends it.
CHORES = [
    ("quiver add", {"item": "Standard Arrow", "count": 1}),
    ("recover", {}),
    ("ready", {}),
    ("quiver repair", {}),
]
ENTRIES = """
    SELECT channels.id, entries.id, coalesce(json_extract(body, '$.request.note'), '')
    FROM entries JOIN channels USING (campaign)
"""


async def keep_playing(standin, channel, serial, answered, enough, wanted):
    for n in serial:
        shot = "shoot", {"target": "Straw Butt", "note": f"shot {n}"}
        command, options = CHORES[n // 2 % len(CHORES)] if n % 2 else shot
        try:
            card = embed_of(await (await standin.send(command, channel=channel, user=channel, **options)))
        except ConnectionError:
            return
        assert card.get("title") not in ("Not saved", "Something went wrong"), card
        if number := re.match(r"#(\d+)", card.get("footer", {}).get("text", "")):
            answered.append((channel, int(number[1]), options.get("note", "")))
            if len(answered) >= wanted:
                enough.set()


async def test_every_answered_action_survives_a_kill_whole(machine, standin):
    rng, serial, answered, unanswered = random.Random(1), count(), [], 0
    for kill in range(KILLS):
        bot = await machine.start()
        for channel in CHANNELS if kill == 0 else ():
            await standin.set_up(arrows=5000, channel=channel, user=channel)
        enough, wanted = asyncio.Event(), len(answered) + rng.randint(1, 80)
        async with asyncio.timeout(60), asyncio.TaskGroup() as group:
            players = [
                group.create_task(keep_playing(standin, channel, serial, answered, enough, wanted))
                for channel in CHANNELS
                for _ in range(PLAYERS)
            ]
            await enough.wait()
            await asyncio.sleep(rng.uniform(0, 0.02))
            assert await bot.end(signal.SIGKILL) == -signal.SIGKILL
            for player in players:
                player.cancel()

        # Read-only, so that it is the next bot that recovers the write-ahead log.
        with reading(machine.database) as db:
            stored = db.execute(ENTRIES).fetchall()
        assert set(answered) <= set(stored)
        assert len({each[:2] for each in answered}) == len(answered), "an entry's number was used twice"
        notes = [note for _, _, note in stored if note]
        assert len(set(notes)) == len(notes), "a shot was applied twice"
        assert (await examine(machine.database)).faults == []
        unanswered = len(notes) - sum(bool(note) for _, _, note in answered)

    doctor = await machine.bowshot("doctor")
    assert await doctor.end() == 0, doctor.output
    print(f"{KILLS} kills, {len(answered)} answered actions, {unanswered} shots saved but not yet answered")


def contents(file):
    with reading(file) as db:
        return [db.execute(f"SELECT * FROM {table} ORDER BY 1, 2, 3, 4").fetchall() for table in TABLES]


async def test_a_kill_during_the_upgrade_loses_nothing(machine, tmp_path):
    rng, versions = random.Random(2), []
    for kill in range(UPGRADE_KILLS):
        ruleset, folder = ("mastery", "bands")[kill % 2], tmp_path / str(kill)
        (folder / "undisturbed").mkdir(parents=True)
        undisturbed, machine.database = (
            old_database(each, ruleset) for each in (folder / "undisturbed", folder)
        )
        before, start = contents(undisturbed), time.perf_counter()
        database.connect(undisturbed).close()
        takes, after = time.perf_counter() - start, contents(undisturbed)

        bot = await machine.bowshot("run")
        async with asyncio.timeout(PATIENCE):
            # The backup is the upgrade's first step.
            while not backups.folder_of(machine.database).exists():  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        await asyncio.sleep(rng.uniform(0, 1.5 * takes))
        assert await bot.end(signal.SIGKILL) == -signal.SIGKILL

        versions.append(version_of(machine.database))
        assert contents(machine.database) == (before if versions[-1] == 1 else after)
        database.connect(machine.database).close()
        assert contents(machine.database) == after
        assert (await examine(machine.database)).faults == []
        # A bot that outran the kill has taken its daily backup too.
        taken = [each for each in backups.restorable(machine.database) if not each.name.endswith("-daily.db")]
        assert contents(taken[0]) == before
    print(f"{UPGRADE_KILLS} kills, {versions.count(1)} of them before the upgrade was committed")
