"""A campaign exported whole, and imported again. BOWSHOT_ENTRIES and BOWSHOT_EXPORTS make the long runs."""

import asyncio
import gzip
import os
import time
from contextlib import suppress
from itertools import count

import pytest

from data.campaigns import ChannelTaken
from data.doctor import examine
from data.files import export
from data.files.export import export_campaign
from data.files.importing import import_campaign
from data.schema import reading
from rules.actions.deeds.shoot import Shoot
from rules.actions.effects.health import Treat
from rules.actions.encounters.end import End
from rules.actions.gear.quiver import Restock
from rules.actions.people.characters import CreateCharacter
from rules.actions.people.npcs import AddNpc
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.model.campaign import Campaign
from rules.model.game import Actor
from rules.model.maps import Wall, Walls
from rules.model.questions import Question
from rules.registry import RULESETS
from tests.support.format1 import unpacked
from tests.support.game import GM, Playthrough
from tests.support.machine import query
from tests.support.random_play import RandomPlay
from tests.support.storage import exported, opened

ENTRIES = int(os.environ.get("BOWSHOT_ENTRIES", "300"))
EXPORTS = int(os.environ.get("BOWSHOT_EXPORTS", "6"))
LOG = "SELECT body FROM entries WHERE campaign = ? ORDER BY id"
ROWS = "SELECT body FROM state WHERE campaign = ? AND kind != 'charter' ORDER BY kind, row_group, row_key"


@pytest.fixture
async def campaigns(tmp_path):
    async with opened(tmp_path / "bowshot.db") as campaigns:
        yield campaigns


async def parts_of(campaigns, result):
    return [data for _, data in (await export_campaign(campaigns, result.campaign, result.game.scene)).files]


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_an_export_is_imported_equal_but_only_whole_and_within_the_cap(campaigns, monkeypatch, ruleset):
    path, gm = campaigns.store.path, Actor(1, "GM", 5)
    first = await import_campaign(campaigns, 1, gm.channel, gm, [unpacked(ruleset, "campaign.json")])
    monkeypatch.setattr(export, "PART", 10_000)
    parts = await parts_of(campaigns, first)
    assert len(parts) > 1
    second = await import_campaign(campaigns, 2, 6, gm, parts)
    assert query(path, LOG, second.campaign)[:-1] == query(path, LOG, first.campaign)

    with pytest.raises(ChannelTaken):
        await import_campaign(campaigns, 1, gm.channel, gm, parts)
    with pytest.raises(Refusal, match="cut short"):
        await import_campaign(campaigns, 2, 7, gm, parts[:-1])
    monkeypatch.setattr(limits, "CAMPAIGN_UNPACKED", len(gzip.decompress(b"".join(parts))) - 1)
    with pytest.raises(Refusal, match="unpacks to over"):
        await import_campaign(campaigns, 2, 7, gm, parts)
    assert query(path, "SELECT count(*) FROM campaigns") == [(2,)]
    assert (await examine(path)).faults == []


@pytest.mark.parametrize(("unpacked_most", "part"), [(100_000, export.PART), (400_000, 1500)])
async def test_a_log_too_long_to_import_loses_only_its_oldest(campaigns, monkeypatch, unpacked_most, part):
    first = await import_campaign(campaigns, 1, GM.channel, GM, [unpacked("mastery", "campaign.json")])
    monkeypatch.setattr(limits, "CAMPAIGN_UNPACKED", unpacked_most)
    monkeypatch.setattr(export, "PART", part)
    files, left_out = await export_campaign(campaigns, first.campaign, first.game.scene)
    assert len(files) <= limits.CAMPAIGN_PARTS
    second = await import_campaign(campaigns, 2, 6, GM, [data for _, data in files])
    path = campaigns.store.path
    whole, kept = query(path, LOG, first.campaign), query(path, LOG, second.campaign)[:-1]
    assert len(whole) - len(kept) == left_out > 0
    assert kept[-5:] == whole[-5:]
    assert second.game.every(Question)
    assert query(path, ROWS, second.campaign) == query(path, ROWS, first.campaign)
    assert (await examine(path)).faults == []


async def test_a_long_log_of_ordinary_play_travels_equal(campaigns):
    first = await campaigns.set_up(1, GM.channel, GM, "mastery", None, "Long")
    await campaigns.execute(GM.channel, GM, CreateCharacter("Ann", "archer"))
    fight = [AddNpc("Bandit", template="bandit", count=6), Restock("set", "Standard Arrow", 24)]
    fight += [Shoot(target=f"Bandit {n % 6 + 1}", distance=str(30 + n)) for n in range(18)]
    fight += [End(), Treat("Ann", "clear")]
    for number in count():
        with suppress(Refusal):
            last = await campaigns.execute(GM.channel, GM, fight[number % len(fight)])
        if last.done.entry.id >= ENTRIES:
            break

    start = time.perf_counter()
    parts = await parts_of(campaigns, first)
    middle = time.perf_counter()
    second = await import_campaign(campaigns, 2, 6, GM, parts)
    print(
        f"{sum(map(len, parts)):,} bytes; out {middle - start:.1f} s, in {time.perf_counter() - middle:.1f} s"
    )
    with reading(campaigns.store.path) as db:
        pairs = zip(db.execute(LOG, (first.campaign,)), db.execute(LOG, (second.campaign,)), strict=False)
        assert sum(one == other for one, other in pairs) == ENTRIES
        assert [*db.execute(ROWS, (first.campaign,))] == [*db.execute(ROWS, (second.campaign,))]
    assert (await examine(campaigns.store.path)).faults == []


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_an_export_taken_during_random_play_imports(campaigns, ruleset):
    play = RandomPlay(ruleset, seed=EXPORTS)
    first = await import_campaign(campaigns, 1, GM.channel, GM, [exported(play.game)])

    async def play_on():
        while True:
            play.game.state = await campaigns.state(first.campaign)
            action, by = play.next()
            with suppress(Refusal):
                done = (await campaigns.execute_in(first.campaign, by, action)).done
                play.game.log |= {entry.id: entry for entry in (*done.rewritten, done.entry)}
                played.put_nowait(done.entry.id)
            await asyncio.sleep(0)

    for number in range(EXPORTS // len(RULESETS)):
        played = asyncio.Queue()
        async with asyncio.TaskGroup() as group:
            playing = group.create_task(play_on())
            for _ in range(10):
                await played.get()
            parts = await parts_of(campaigns, first)
            playing.cancel()
        async with opened(campaigns.store.path.with_name(f"{number}.db")) as elsewhere:
            await import_campaign(elsewhere, 2, 6, GM._replace(channel=6), parts)
            assert (await examine(elsewhere.store.path)).faults == []
        elsewhere.store.path.unlink()


async def test_a_full_campaign_refuses_to_grow_and_can_make_room(campaigns, monkeypatch):
    await import_campaign(campaigns, 1, GM.channel, GM, [exported(Playthrough())])
    monkeypatch.setattr(limits, "STATE", 12_000)
    bandits = AddNpc("Bandit", template="bandit", count=10)
    await campaigns.execute(GM.channel, GM, bandits)
    with pytest.raises(OverLimit):
        await campaigns.execute(GM.channel, GM, bandits)
    await campaigns.execute(GM.channel, GM, End())
    await campaigns.execute(GM.channel, GM, bandits)


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
@pytest.mark.parametrize("seed", range(6))
async def test_whatever_play_stores_can_be_imported(tmp_path, ruleset, seed):
    game = RandomPlay(ruleset, seed).run(300)
    async with opened(tmp_path / "bowshot.db") as campaigns:
        result = await import_campaign(campaigns, 1, GM.channel, GM, [exported(game)])
    assert result.done.entry.id == game.state.last_entry + 1
    assert result.done.entry.moves == ()


async def test_a_map_with_too_many_walls_is_refused(tmp_path):
    game = Playthrough()
    half = (Wall(0, 0, 1, 1),) * (limits.WALLS // 2 + 1)
    rows = [*game.state.all_rows(), *(Walls(game.view().scene, number, half) for number in (1, 2))]
    game.state = Campaign.of(game.state.book, rows, game.state.last_entry)
    async with opened(tmp_path / "bowshot.db") as campaigns:
        with pytest.raises(Refusal, match="5,000 walls"):
            await import_campaign(campaigns, 1, GM.channel, GM, [exported(game)])
