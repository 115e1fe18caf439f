"""A campaign exported whole, and imported again."""

import gzip

import pytest

from data.campaigns import ChannelTaken
from data.doctor import examine
from data.files import export, importing
from data.files.export import export_campaign
from data.files.importing import import_campaign
from rules.engine.errors import Refusal
from rules.model.game import Actor
from tests.support.format1 import unpacked
from tests.support.machine import query
from tests.support.storage import opened

GM = Actor(1, "GM", 5)


@pytest.fixture
async def campaigns(tmp_path):
    async with opened(tmp_path / "bowshot.db") as campaigns:
        yield campaigns


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
async def test_an_export_is_imported_equal_but_only_whole_and_within_the_cap(campaigns, monkeypatch, ruleset):
    old = unpacked(ruleset, "campaign.json")
    path = campaigns.store.path
    first = await import_campaign(campaigns, 1, GM.channel, GM, [old])
    monkeypatch.setattr(export, "PART", 5000)
    parts = [data for _, data in await export_campaign(campaigns, first.campaign, first.game.scene)]
    assert len(parts) > 1
    second = await import_campaign(campaigns, 2, 6, GM, parts)
    log = "SELECT body FROM entries WHERE campaign = {} ORDER BY id"
    assert query(path, log.format(second.campaign))[:-1] == query(path, log.format(first.campaign))

    with pytest.raises(ChannelTaken):
        await import_campaign(campaigns, 1, GM.channel, GM, parts)
    with pytest.raises(Refusal, match="cut short"):
        await import_campaign(campaigns, 2, 7, GM, parts[:-1])
    monkeypatch.setattr(importing, "UNPACKED", len(gzip.decompress(b"".join(parts))) - 1)
    with pytest.raises(Refusal, match="unpacks to over"):
        await import_campaign(campaigns, 2, 7, GM, parts)
    assert query(path, "SELECT count(*) FROM campaigns") == [(2,)]
    assert (await examine(path)).faults == []
