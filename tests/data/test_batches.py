"""Writes that are committed together succeed or fail apart."""

import asyncio
from random import Random

import pytest

from data.catalogue import book
from data.store import Store
from data.writer import NotSaved, write, writes_of
from rules.actions.action import play
from rules.actions.characters import CreateCharacter
from rules.actions.table import Found
from rules.model.campaign import Campaign
from rules.model.game import Game
from tests.support.game import GM


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "bowshot.db")
    await store.open()
    yield store
    await store.close()


def note(key):
    return write("meta", 0, key, "kept")


async def test_a_cancelled_waiter_holds_up_nobody(store):
    first, cancelled, last = (store.writer.commit([note(key)]) for key in "abc")
    cancelled.cancel()
    await asyncio.gather(first, last)
    assert [await store.recall(key) for key in "abc"] == ["kept"] * 3


async def test_one_bad_write_fails_alone_and_whole(store):
    of_no_campaign = write("channel", 404, 1)
    batch = [note("a")], [note("b"), of_no_campaign], [note("c")]
    outcomes = await asyncio.gather(*map(store.writer.commit, batch), return_exceptions=True)
    assert [isinstance(each, NotSaved) for each in outcomes] == [False, True, False]
    assert [await store.recall(key) for key in "abc"] == ["kept", None, "kept"]


async def test_memory_follows_the_disk_after_a_cancelled_commit(store):
    founded = play(Game(Campaign.of(book("mastery")), GM, Random(0)), Found(name="Test"))
    live = await store.found(1, GM.channel, founded)
    done = play(Game(founded.campaign, GM, Random(0)), CreateCharacter(name="Ann", template="archer"))
    commit = asyncio.create_task(store.commit(live, done, writes_of(live.id, done)))
    await asyncio.sleep(0)
    commit.cancel()
    await asyncio.wait([commit])
    assert commit.cancelled()
    assert (await store.state(live)).last_entry == done.entry.id
