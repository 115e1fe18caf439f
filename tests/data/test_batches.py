"""Writes that are committed together succeed or fail apart."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from data import repository as sql
from data.campaigns import Campaigns
from data.store import Store
from data.writer import NotSaved
from rules.actions.people.characters import CreateCharacter
from tests.support.game import GM


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "bowshot.db")
    await store.open()
    yield store
    await store.close()


def note(key):
    return sql.PUT_META, (key, "kept")


async def test_a_cancelled_waiter_holds_up_nobody(store):
    first, cancelled, last = (store.writer.commit([note(key)]) for key in "abc")
    cancelled.cancel()
    await asyncio.gather(first, last)
    assert [await store.recall(key) for key in "abc"] == ["kept"] * 3


async def test_one_bad_write_fails_alone_and_whole(store):
    of_no_campaign = sql.PUT_CHANNEL, (1, 404)
    batch = [note("a")], [note("b"), of_no_campaign], [note("c")]
    outcomes = await asyncio.gather(*map(store.writer.commit, batch), return_exceptions=True)
    assert [isinstance(each, NotSaved) for each in outcomes] == [False, True, False]
    assert [await store.recall(key) for key in "abc"] == ["kept", None, "kept"]


async def test_memory_follows_the_disk_after_a_cancelled_commit(store):
    campaigns = Campaigns(store, Random(0))
    founded = await campaigns.set_up(1, GM.channel, GM, "mastery", "Test", "")
    commit = asyncio.create_task(
        campaigns.execute(GM.channel, GM, CreateCharacter(name="Ann", template="archer"))
    )
    await asyncio.sleep(0)
    commit.cancel()
    await asyncio.wait([commit])
    assert commit.cancelled()
    assert (await campaigns.state(founded.campaign)).last_entry == 2


async def test_writes_that_are_gathered_keep_the_order_of_each_action(store):
    def drop(key):
        return "DELETE FROM meta WHERE key = ?", (key,)

    batch = [note("a"), drop("a")], [drop("b"), note("b")], [note("c"), drop("c"), note("c")]
    await asyncio.gather(*map(store.writer.commit, batch))
    assert [await store.recall(key) for key in "abc"] == [None, "kept", "kept"]


async def test_a_lock_that_another_program_holds_briefly_is_waited_for(store):
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        saved = store.writer.commit([note("a")])
        await asyncio.sleep(0.01)
        assert not saved.done()
    await saved
    assert await store.recall("a") == "kept"


async def test_a_cursor_that_outlives_its_write_holds_nothing_of_the_connection(store):
    """One that held its statement would reset it when collected, even while a later batch was running it."""
    cursor = await store.writer.db.executemany(sql.PUT_META, [("a", "kept")])
    await store.writer.db.commit()
    await store.close()
    # SQLite folds the write-ahead log in on closing, which it puts off while any statement is held.
    assert not store.path.with_name(f"{store.path.name}-wal").exists()
    assert cursor.rowcount == 1


async def test_no_write_fails_however_late_its_cursors_are_dropped(store, monkeypatch):
    cursors, executemany = [], store.writer.db.executemany

    async def keeping_the_cursor(*arguments):
        cursors.append(await executemany(*arguments))

    monkeypatch.setattr(store.writer.db, "executemany", keeping_the_cursor)
    for _ in range(200):
        await store.writer.commit([note("a")])
    saved = store.writer.commit([note(str(number)) for number in range(20_000)])
    while not saved.done():
        del cursors[-1:]
        await asyncio.sleep(0.0001)
    await saved
    assert list(await store.db.execute_fetchall("SELECT count(*) FROM meta")) == [(20_001,)]
