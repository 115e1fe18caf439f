"""What was stored in format 2 opens whole, and play goes on from it as it did then."""

import json

import pytest

from cogs.cards.ids import Unknown, read_id
from data.doctor import examine
from data.files.adventure import read_adventure
from data.files.character import read_character
from data.files.export import export_campaign
from data.files.importing import import_campaign
from rules.actions.encounters.adventure import ImportAdventure
from rules.actions.encounters.end import End
from rules.actions.encounters.start import StartEncounter
from rules.actions.people.imports import ImportCharacter
from rules.model.game import Actor
from tests.support.format2 import FOLDER, changed, expected, facts, lost, old_database, take
from tests.support.frozen import differences, fix_dice, same_server
from tests.support.storage import opened
from tests.support.table import open_table

RULESETS = ("mastery", "bands")
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)

CORRECTED = {
    "Nobody in a running turn order searches a field, loots or works at the bench": {
        "mastery": ["recover", "loot", "repair"],
        "bands": ["recover", "loot"],
    },
    "A turn's move is no longer than the combatant's Move": {
        "mastery": ["a stored step of two actions", "b:87eb236325a4:offer:tvlQj__zaiqm"],
        "bands": ["a stored step of two actions", "b:bc08fbba1824:offer:e-qZvjHMeHH5"],
    },
    "Lost blood brings its own fatigue, which is no longer added to the sheet, and time runs timers out": {
        "mastery": ["five minutes pass on old bleeding wounds", "the old button lets time pass"]
    },
    "The stunned try to shake it off at the end of their turn": {"mastery": ["pass a whole round"]},
    "A wound that has had its try says so before anyone is offered another": {
        "mastery": ["b:87eb236325a4:staunch:50002"]
    },
    "Ready is closed to someone with nothing to ready": {
        "mastery": ["b:58b1a5beda47:act:t10:0:ready"],
        "bands": ["b:bc08fbba1824:act:t98:0:ready"],
    },
    "End turn no longer skips what waits on that player": {"bands": ["b:155c89e2f350:act:t10:0:end"]},
}
"""The follow-ups and the buttons whose results differ on purpose, by the reason."""
ASKS_FIRST = {"staunch": {"confirm": True}, "end the fight": {"options": {"fled": "none"}}}
"""What a follow-up's action now needs besides, to do as it did."""


def each_of(part, name):
    cases = [
        pytest.param(ruleset, case, id=f"{ruleset}: {case[name]}")
        for ruleset in RULESETS
        for case in expected(ruleset)[part]
        if not any(case[name] in names.get(ruleset, ()) for names in CORRECTED.values())
    ]
    return pytest.mark.parametrize(("ruleset", "case"), cases)


def gwen(ruleset, channel="table"):
    ids = expected(ruleset)["ids"]
    return Actor(ids["users"]["Gwen"], "Gwen", ids["channels"][channel])


@each_ruleset
@pytest.mark.parametrize("file", ["bowshot.db", "backup.db"])
async def test_a_database_opens_whole(tmp_path, ruleset, file):
    frozen = expected(ruleset)
    async with opened(old_database(tmp_path, ruleset, file)) as campaigns:
        for name, campaign in frozen["campaigns"].items():
            assert lost(await facts(campaigns, campaign), frozen["facts"][name]) == {}
        for board in frozen["boards"]:
            where = await campaigns.boards.get(board["campaign"], board["scene"])
            assert (where.channel, where.message) == (board["channel"], board["message"])
        for card in frozen["cards"]:
            assert (await campaigns.log.card(card["campaign"], card["entry"]))[1] == card["message"]
        for step in frozen["steps"]:
            stored = await campaigns.steps.load_step(step["custom_id"].rpartition(":")[2])
            assert stored.user == frozen["ids"]["users"][step["user"]]
        assert not (await examine(campaigns.store.path)).faults


@each_ruleset
async def test_an_export_imports_and_so_does_its_own_export(tmp_path, ruleset):
    gm, wanted = gwen(ruleset), expected(ruleset)["facts"]["Greenwood"]
    data = (FOLDER / ruleset / "campaign.jsonl.gz").read_bytes()
    for imports in (1, 2):
        async with opened(tmp_path / f"{imports}.db") as campaigns:
            campaign = (await import_campaign(campaigns, 1, gm.channel, gm, [data])).campaign
            found = await facts(campaigns, campaign)
            for entry in list(found["gm_log"])[-imports:]:
                del found["gm_log"][entry]
                found["player_log"].pop(entry, None)
            assert lost(found, wanted) == {}
            assert not (await examine(campaigns.store.path)).faults
            scene = (await campaigns.view_in(campaign, gm)).scene
            ((_, data),), _ = await export_campaign(campaigns, campaign, scene)


@each_ruleset
async def test_an_adventure_imports_and_starts_as_the_saved_encounter_did(tmp_path, ruleset):
    frozen, gm = expected(ruleset), gwen(ruleset, "annex")
    started = next(each for each in frozen["follow_ups"] if each["name"] == "start a saved encounter")
    adventure, _ = read_adventure((FOLDER / ruleset / "adventure.json").read_bytes())
    async with opened(old_database(tmp_path, ruleset)) as campaigns:
        for action in (ImportAdventure(adventure), End(), StartEncounter("Ford")):
            await campaigns.execute(gm.channel, gm, action)
        found = await facts(campaigns, frozen["campaigns"]["Annex"])
    assert "Troll" in found["saved_npcs"]
    assert "Nightfang" in found["secret_names"]
    for name, sheet in started["changes"]["sheets"].items():
        wanted = {part: value for part, value in sheet.items() if part != "id"}
        assert differences(found["sheets"][name], wanted, more_fields=True) == {}


@each_ruleset
async def test_character_files_import(tmp_path, ruleset):
    gm = gwen(ruleset)
    async with opened(old_database(tmp_path, ruleset)) as campaigns:
        for file in sorted((FOLDER / ruleset / "characters").iterdir()):
            action = ImportCharacter(read_character(file.read_bytes()), name=f"Copy of {file.stem}")
            await campaigns.execute(gm.channel, gm, action)
            found = await facts(campaigns, expected(ruleset)["campaigns"]["Greenwood"])
            written = json.loads(file.read_bytes())
            quiver = [{"item": item, **n} for item, n in sorted(written["quiver"].items()) if any(n.values())]
            wanted = {part: written[part] for part in ("stats", "gear", "body", "defence")}
            wanted |= {"quiver": quiver, "hidden": written.get("hidden", False)}
            assert differences(found["sheets"][action.name], wanted, more_fields=True) == {}


@each_ruleset
async def test_every_old_button_and_menu_is_still_known(mastery, ruleset):
    ids = [each["custom_id"] for each in expected(ruleset)["controls"]]
    assert [each for each in ids if read_id(each, mastery.bot.dispatcher._kinds)[1] == Unknown()] == []


async def played(folder, ruleset, campaign, actions, d100):
    """The facts afterwards. No action may be refused."""
    frozen = expected(ruleset)
    async with open_table(old_database(folder, ruleset)) as table:
        users, channels = await same_server(table, frozen["ids"])
        fix_dice(table, d100)
        for action in actions:
            reply = await take(table, users[action["user"]], channels[action["channel"]], action)
            assert not reply.refused, reply.text
        return await facts(table.bot.dispatcher.campaigns, frozen["campaigns"][campaign])


@each_of("presses", "press")
async def test_an_old_button_works(tmp_path, ruleset, case):
    before = expected(ruleset)["facts"][case["campaign"]]
    found = await played(tmp_path, ruleset, case["campaign"], [case], d100=98)
    assert (len(found["gm_log"]) > len(before["gm_log"])) == case["logged"]
    assert sorted(before["questions"].keys() - found["questions"].keys()) == case["answers"]


@each_of("follow_ups", "name")
async def test_a_follow_up_gives_the_same_state(tmp_path, ruleset, case):
    actions = [action | ASKS_FIRST.get(case["name"], {}) for action in case["actions"]]
    found = await played(tmp_path, ruleset, case["campaign"], actions, case["d100"])
    assert lost(found, changed(expected(ruleset)["facts"][case["campaign"]], case["changes"])) == {}
