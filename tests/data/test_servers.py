"""Servers that have only the commands, and so never say that they have left."""

import time

import pytest

from data import servers
from rules.model.game import Actor
from tests.support.machine import query
from tests.support.storage import opened

DAY = 24 * 60 * 60


@pytest.mark.parametrize(
    ("idle_days", "times_kept_days", "is_member", "purged"),
    [
        ((400, 400), 900, False, True),
        ((380, 380), 900, False, False),
        ((400, 5), 900, False, False),
        ((400, 400), 900, True, False),
        ((9000, 9000), 5, False, False),
    ],
)
async def test_a_year_without_play_counts_as_leaving(tmp_path, idle_days, times_kept_days, is_member, purged):
    path, now = tmp_path / "bowshot.db", int(time.time())
    async with opened(path) as campaigns:
        for channel, days in enumerate(idle_days, 1):
            made = await campaigns.set_up(7, channel, Actor(1, "GM", channel), "bands", None, "Table")
            back_date = "UPDATE entries SET body = json_set(body, '$.time', ?) WHERE campaign = ?"
            query(path, back_date, now - days * DAY, made.campaign)
        await campaigns.store.remember("times_kept_since", str(now - times_kept_days * DAY))
        await campaigns.store.writer.commit(servers.joined([7] if is_member else []))
    gone = [each.server for each in servers.departed(path, days=30)]
    assert gone == ([7] if purged else [])
    assert servers.purge(path, gone)[0] == (2 if purged else 0)
