"""What the last release stored opens whole, and play goes on from it as it did then."""

import json
import re

import pytest

from data import erasures, schema
from data.doctor import examine
from data.files.character import read_character
from data.files.export import export_campaign
from data.files.importing import import_campaign
from rules.actions.people.imports import ImportCharacter
from rules.combat.resolution import resolve
from rules.combat.wording import lines
from rules.engine.errors import Refusal
from rules.model.ammunition import Stock
from rules.model.combatant import BUTT, Combatant
from rules.model.game import Actor
from tests.support.format1 import (
    FOLDER,
    comparable,
    expected,
    logs,
    old_database,
    questions,
    sheets,
    unpacked,
)
from tests.support.machine import query
from tests.support.storage import opened

RULESETS = ("mastery", "bands")
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def actor(ruleset, name="Gwen"):
    ids = expected(ruleset)["ids"]
    return Actor(ids["users"][name], name, ids["channels"]["table"])


async def imported(campaigns, ruleset, data):
    gm = actor(ruleset)
    return (await import_campaign(campaigns, 1, gm.channel, gm, [data])).campaign


async def check_as_frozen(campaigns, campaign, ruleset, added=0):
    frozen, state = expected(ruleset), await campaigns.state(campaign)
    for name, log in zip(("gm_log", "player_log"), await logs(campaigns, campaign), strict=True):
        assert log[: len(log) - added] == frozen[name]
    assert sheets(state) == {name: comparable(sheet) for name, sheet in frozen["sheets"].items()}
    assert questions(state) == [each["id"] for each in frozen["questions"]]
    assert not (await examine(campaigns.store.path)).faults


@each_ruleset
@pytest.mark.parametrize("file", ["bowshot.db", "backup.db"])
async def test_a_database_gives_the_same_logs_sheets_and_questions(tmp_path, ruleset, file):
    frozen = expected(ruleset)
    async with opened(old_database(tmp_path, ruleset, file)) as campaigns:
        await check_as_frozen(campaigns, frozen["campaign"], ruleset)
        annex = await campaigns.find(frozen["ids"]["channels"]["annex"])
        assert (await logs(campaigns, annex))[0] == frozen["annex_log"]
        card = frozen["cards"][0]
        assert (await campaigns.log.card(frozen["campaign"], card["entry"]))[1] == card["message"]


@each_ruleset
async def test_an_export_imports_and_so_does_its_own_export(tmp_path, ruleset):
    async with opened(tmp_path / "first.db") as campaigns:
        campaign = await imported(campaigns, ruleset, unpacked(ruleset, "campaign.json"))
        await check_as_frozen(campaigns, campaign, ruleset, added=1)
        scene = (await campaigns.view_in(campaign, actor(ruleset))).scene
        ((_, data),), _ = await export_campaign(campaigns, campaign, scene)
    async with opened(tmp_path / "second.db") as campaigns:
        await check_as_frozen(campaigns, await imported(campaigns, ruleset, data), ruleset, added=2)


@each_ruleset
async def test_an_export_that_kept_only_its_newest_entries_imports(tmp_path, ruleset):
    file = json.loads(unpacked(ruleset, "campaign.json"))
    file["entries"] = file["entries"][90:]
    async with opened(tmp_path / "bowshot.db") as campaigns:
        campaign = await imported(campaigns, ruleset, json.dumps(file).encode())
        kept = [record for record in expected(ruleset)["gm_log"] if record["id"] > 90]
        assert (await logs(campaigns, campaign))[0][:-1] == kept
        assert not (await examine(campaigns.store.path)).faults


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ('"row":"habit"', '"row":"hobbit"'),
        ('"row":"habit"', '"kind":"habit"'),
        ('"band":"point blank"', '"band":"sideways"'),
        ('"level":2,', '"level":200,'),
        ('"name":"misfire"', '"name":"mischief"'),
    ],
)
async def test_an_export_that_was_edited_is_refused(tmp_path, was, now):
    text = unpacked("mastery", "campaign.json").decode()
    assert was in text
    async with opened(tmp_path / "bowshot.db") as campaigns:
        with pytest.raises(Refusal):
            await imported(campaigns, "mastery", text.replace(was, now).encode())
        assert (await examine(campaigns.store.path)).entries == 0


@each_ruleset
async def test_character_files_import(tmp_path, ruleset):
    gm = actor(ruleset)
    async with opened(old_database(tmp_path, ruleset)) as campaigns:
        for file in sorted((FOLDER / ruleset / "characters").iterdir()):
            action = ImportCharacter(read_character(file.read_bytes()), name=f"Copy of {file.stem}")
            done = (await campaigns.execute(gm.channel, gm, action)).done
            sheet, written = sheets(done.campaign)[action.name], json.loads(file.read_bytes())
            for part in ("stats", "gear", "body", "defence"):
                assert sheet[part] == written[part]
            assert sheet["quiver"] == {item: n for item, n in written["quiver"].items() if any(n.values())}


@each_ruleset
async def test_running_an_old_shot_again_changes_nothing(tmp_path, ruleset):
    """So a ruling on one touches only what it names."""
    async with opened(old_database(tmp_path, ruleset)) as campaigns:
        campaign = expected(ruleset)["campaign"]
        state = await campaigns.state(campaign)
        past = await campaigns.log.get(campaign, range(1, state.last_entry + 1))
        attacks = [attack for entry in past.values() if not entry.void for attack in entry.attacks]
        # Format 1 kept too little of a victim to run a shot again once they have left.
        attacks = [
            each for each in attacks if each.victim.id <= BUTT or state.combatant(each.victim.id, each.scene)
        ]
        assert len(attacks) > 30
        for attack in attacks:
            game = campaigns.game(state, actor(ruleset))
            game.past, game.scene = past, attack.scene
            again = resolve(game, attack).result
            assert again.but(events=()) == attack.result.but(events=())
            # A hit that waits for its damage now has its shaft in the target already.
            assert not [each for each in game.changed() if each.kind is not Stock or not again.waiting]


async def test_a_character_who_took_their_players_name_loses_it_when_the_player_is_erased(tmp_path):
    file = json.loads(unpacked("mastery", "campaign.json"))
    del file["entries"][1]["inputs"]["name"]
    async with opened(tmp_path / "bowshot.db") as campaigns:
        campaign = await imported(campaigns, "mastery", json.dumps(file).encode())
        for name in ("Ann", "Bob"):
            await campaigns.erase_from(campaign, actor("mastery", name).user)
        names = {each.name for each in (await campaigns.state(campaign)).rows(Combatant)}
        assert names & {"Ann", "Bob", "Cat", "Nameless", "Nameless 2"} == {"Cat", "Nameless", "Nameless 2"}


@each_ruleset
async def test_the_upgrade_finishes_an_earlier_erasure_and_notes_it(tmp_path, ruleset):
    path = old_database(tmp_path, ruleset)
    query(path, "UPDATE entries SET body = json_remove(body, '$.inputs.name') WHERE id = 2")
    [(campaign,)] = query(path, "SELECT id FROM campaigns ORDER BY last_entry DESC LIMIT 1")
    ann = f"campaign = {campaign} AND kind = 'person' AND json_extract(body, '$.name') = 'Ann'"
    [(person,)] = query(path, f"SELECT json_extract(body, '$.id') FROM state WHERE {ann}")
    query(path, f"UPDATE state SET body = json_set(body, '$.user', 0, '$.name', '') WHERE {ann}")
    people_and_channels = """
        SELECT campaign, json_extract(body, '$.id'), json_extract(body, '$.user', '$.channel')
        FROM state WHERE kind IN ('person', 'scene') ORDER BY 1, 2"""
    before = query(path, people_and_channels)
    async with opened(path) as campaigns:
        assert query(path, people_and_channels) == before
        assert "Nameless" in {each.name for each in (await campaigns.state(campaign)).rows(Combatant)}
        assert not (await examine(path)).faults
    bodies = query(path, "SELECT campaign, body FROM state UNION ALL SELECT campaign, body FROM entries")
    assert [body for of, body in bodies if of == campaign and re.search(r"\bAnn\b", body)] == []
    assert (campaign, person) in erasures.noted(path)


async def test_an_upgrade_that_stops_half_way_leaves_the_database_as_it_was(tmp_path):
    path = old_database(tmp_path, "mastery")
    query(path, "UPDATE entries SET body = json_set(body, '$.shots[0].band', 'sideways') WHERE id = 151")
    before = query(path, "SELECT * FROM entries")
    with pytest.raises(schema.Unusable, match="nothing was upgraded"):
        async with opened(path):
            pass
    assert schema.version_of(path) == 1
    assert query(path, "SELECT * FROM entries") == before


@pytest.mark.parametrize(
    ("ruleset", "entry", "told"),
    [
        ("mastery", 153, "Cat suffers shock"),
        ("mastery", 140, "Cat damages the Elf Bow"),
        ("bands", 107, "Bob jams the Pistol"),
        ("bands", 131, "Ann has a setback: A wasp stings her hand"),
    ],
)
async def test_an_old_shot_is_told_from_its_events(tmp_path, ruleset, entry, told):
    async with opened(old_database(tmp_path, ruleset)) as campaigns:
        campaign = expected(ruleset)["campaign"]
        (attack,) = (await campaigns.log.get(campaign, [entry]))[entry].attacks
        words = (await campaigns.state(campaign)).wording
    assert any(line.text.startswith(told) for line in lines(attack.result.events, words))
