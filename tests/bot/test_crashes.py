"""SIGKILL at random moments under load. BOWSHOT_KILLS=200 makes it the long run."""

import asyncio
import os
import random
import re
import signal
from itertools import count

from data.doctor import examine
from data.schema import reading
from tests.support.standin import embed_of

KILLS = int(os.environ.get("BOWSHOT_KILLS", "4"))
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
