"""Next steps and boards, which outlive a restart."""

import asyncio
from random import Random

import pytest

from data import schema, steps
from data.boards import Board
from data.campaigns import Campaigns
from data.steps import StepGone
from data.store import Store
from rules.actions.people.characters import CreateCharacter
from rules.engine.errors import Refusal
from tests.support.game import GM


@pytest.fixture
async def campaigns(tmp_path):
    campaigns = Campaigns(Store(tmp_path / "bowshot.db"), Random(0))
    await campaigns.store.open()
    await campaigns.set_up(1, GM.channel, GM, "mastery", "Test", "")
    yield campaigns
    await campaigns.store.close()


async def test_the_newest_steps_and_a_board_outlive_a_restart(campaigns, monkeypatch):
    monkeypatch.setattr(steps, "STEPS_PER_USER", 2)
    campaign = await campaigns.find(GM.channel)
    tokens = [await campaigns.steps.save_step(user, 0, b"{}") for user in (8, 7, 7, 7)]
    await campaigns.boards.put(campaign, 1, Board(2, 3))
    await campaigns.store.close()
    await campaigns.store.open()
    again = Campaigns(campaigns.store, Random(0))
    found = [await again.steps.load_step(token) for token in tokens]
    assert found == [(8, 0, b"{}"), None, (7, 0, b"{}"), (7, 0, b"{}")]
    assert await again.boards.get(campaign, 1) == Board(2, 3)


async def test_a_step_is_used_up_by_one_success_and_by_no_refusal(campaigns):
    token = await campaigns.steps.save_step(GM.user, 0, b"{}")

    def create(name, template="archer"):
        return campaigns.execute(GM.channel, GM, CreateCharacter(name=name, template=template), step=token)

    with pytest.raises(Refusal):
        await create("Ann", "no such template")
    outcomes = await asyncio.gather(create("Ann"), create("Bob"), return_exceptions=True)
    assert [isinstance(each, StepGone) for each in outcomes] == [False, True]
    assert await campaigns.steps.load_step(token) is None


async def test_an_erasure_takes_steps_and_leaves_the_log_file_once_a_backup_has_read_it(campaigns):
    token = await campaigns.steps.save_step(GM.user, 0, b"{}")
    store = campaigns.store
    write_ahead_log = store.path.with_name("bowshot.db-wal")
    with schema.reading(store.path) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM state").fetchall()
        assert await campaigns.erase(GM.user) == 1
        assert write_ahead_log.stat().st_size
    await store._emptying_wal
    assert not write_ahead_log.stat().st_size
    assert await campaigns.steps.load_step(token) is None
