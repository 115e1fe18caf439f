"""Writes that are committed together succeed or fail apart."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from data import repository as sql
from data import servers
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


async def test_writes_that_are_gathered_are_made_in_the_order_that_they_were_handed_over(store):
    """A server that leaves and returns within one commit must not be left marked for purging."""
    await Campaigns(store, Random(0)).set_up(7, GM.channel, GM, "mastery", "Test", "")
    batch = servers.joined([7, 8]), servers.left(7), servers.joined([7])
    await asyncio.gather(*map(store.writer.commit, batch))
    assert list(await store.db.execute_fetchall("SELECT id, left_on FROM servers")) == [(7, None), (8, None)]


async def test_a_lock_that_another_program_holds_briefly_is_waited_for(store):
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        saved = store.writer.commit([note("a")])
        await asyncio.sleep(0.01)
        assert not saved.done()
    await saved
    assert await store.recall("a") == "kept"
