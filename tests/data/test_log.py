"""Reading much of the log at once."""

import asyncio

import pytest

from data import log
from rules.actions.effects.modifiers import SetModifier
from rules.actions.rulings.undo import UndoEntry
from rules.engine import limits
from rules.engine.errors import OverLimit
from tests.support.game import GM
from tests.support.storage import opened


@pytest.fixture
async def campaigns(tmp_path):
    """With one campaign of ten entries, none of them in memory."""
    async with opened(tmp_path / "bowshot.db") as campaigns:
        await campaigns.set_up(1, GM.channel, GM, "bands", None, "Table")
        for value in range(1, 10):
            await campaigns.execute(GM.channel, GM, SetModifier("Fog", value))
    async with opened(tmp_path / "bowshot.db") as campaigns:
        yield campaigns


async def test_an_undo_that_would_read_too_much_is_refused(campaigns, monkeypatch):
    monkeypatch.setattr(limits, "LOG_READ", 1000)
    with pytest.raises(OverLimit):
        await campaigns.execute(GM.channel, GM, UndoEntry(2))
    await campaigns.execute(GM.channel, GM, UndoEntry(10))


async def test_long_entries_make_short_pages(campaigns, monkeypatch):
    monkeypatch.setattr(log, "_PAGE_SIZE", 1)
    pages = campaigns.log.pages(await campaigns.find(GM.channel), last=9)
    assert [[entry.id for entry in page] async for page in pages] == [[n] for n in range(1, 10)]


async def test_one_campaign_cannot_fill_the_queue_for_files(campaigns):
    async def make_file(owner):
        async with campaigns.log.reading_whole(owner):
            await asyncio.sleep(0)

    outcomes = await asyncio.gather(*map(make_file, [1, 1, 1, 1, 2]), return_exceptions=True)
    assert [isinstance(each, OverLimit) for each in outcomes] == [False, False, False, True, False]
    await make_file(1)
