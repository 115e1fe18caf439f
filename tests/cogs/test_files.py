"""Characters, the log and whole campaigns, going out and coming in."""

import csv
import gzip
import io
import json

import pytest

from data.files.export import export_campaign
from rules.engine import limits

ARROW = "Standard Arrow"


async def download(table, who, command, **options):
    reply = await table.do(who, command, **options)
    assert reply.private
    return await reply.file()


async def character(table, who, **options):
    return json.loads(await download(table, who, "character export", **options))


def as_file(value):
    return "upload.json", json.dumps(value).encode()


async def test_a_character_goes_out_and_comes_back_the_same(table):
    await table.set_up("mastery", "crossbowman")
    await table.do(table.ann, "shoot", target="Straw Butt")
    await table.do(table.ann, "ready")
    await table.do(table.ann, "quiver add", item="Standard Bolt", count=2, damaged=True)
    await table.do(table.ann, "character defence", choice="dodge")
    export = await character(table, table.ann)
    assert (export["format"], export["name"], export["ruleset"]) == (3, "Ann", "mastery")
    assert export["stats"]["archery"] == 60
    assert "Wooden Crossbow 160" in export["gear"]
    assert export["quiver"] == {
        "Standard Bolt": {"serviceable": 10, "loaded": 1, "damaged": 2, "on_field": 1}
    }

    assert (
        "never overwrites" in (await table.refuse(table.bob, "character import", file=as_file(export))).text
    )
    await table.do(table.bob, "character import", file=as_file(export | {"ruleset": " Mastery"}), name="Twin")
    assert await character(table, table.bob, character="Twin") == export | {"name": "Twin"}
    await table.do(table.bob, "recover", character="Twin")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "newer format"),
        ({"ruleset": "bands"}, "is for the ruleset “bands”"),
        ({"stats": {"archery": -1}}, "Archery must be from 0 to 999, not -1"),
        ({"stats": {"archry": 5}}, "no stat called “archry”"),
        ({"stats": {"str": 5, "Strength": 18}}, "twice"),
        ({"gear": ["Leather Tunic", "Padded Tunic"]}, "only one can be worn"),
        ({"quiver": {ARROW: {"servicable": 5}}}, "servicable"),
        ({"quiver": {ARROW: {"serviceable": 9999, "damaged": 1}}}, "9,999 of an item at most"),
        ({"body": "kraken"}, "no body called “kraken”"),
        ({"name": "x" * 65}, "64 characters at most"),
        ({"padding": "x" * limits.UPLOAD}, "the limit is 1 MiB"),
    ],
)
async def test_a_character_that_cannot_be_imported_says_why(mastery, change, cause):
    export = await character(mastery, mastery.ann) | {"name": "Twin"} | change
    assert cause in (await mastery.refuse(mastery.bob, "character import", file=as_file(export))).text


async def test_gear_that_this_campaign_lacks_is_kept_and_pointed_out(mastery):
    export = await character(mastery, mastery.ann) | {"name": "Twin", "gear": ["Elf Bow"]}
    assert (
        "of no use until a GM adds"
        in (await mastery.do(mastery.bob, "character import", file=as_file(export))).text
    )
    assert (await character(mastery, mastery.bob, character="Twin"))["gear"] == ["Elf Bow"]


def picked(record, *keys):
    return tuple(record[key] for key in keys)


async def test_the_log_in_mastery(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit", template="bandit")
    mastery.dice.load(attack=12, defence=98, impact=4, zone=1)
    await mastery.do(mastery.ann, "shoot", target="Bandit", distance="35 yards", at="head")
    await mastery.do(mastery.ann, "shoot", target="Bob", distance="106")
    export = json.loads(await download(mastery, mastery.gm, "log", format="json"))
    entries = export["entries"]
    assert export["format"] == 1
    assert [each["id"] for each in entries] == [1, 2, 3, 4, 5, 6]
    assert all({"id", "kind", "actor", "void"} <= set(each) for each in entries)
    hit, pending = entries[-2:]
    basics = ("kind", "actor", "void", "target", "distance", "band", "chance", "roll", "outcome")
    assert picked(hit, *basics) == ("shot", "Ann", False, "Bandit", 105, "point blank", 65, 12, "hit")
    assert hit["defence"] == {"kind": "dodge", "chance": 40, "roll": 98}
    assert picked(hit, "impact", "protection", "injury", "glancing", "bleeding") == (9, 0, 2, False, False)
    assert hit["location"] in (await mastery.do(mastery.gm, "npc show", character="Bandit")).text
    assert picked(pending, "band", "roll", "outcome", "defence") == ("direct", None, "pending", None)

    players = (await mastery.log(mastery.ann))[-2]
    assert picked(players, *basics, "location", "injury") == picked(hit, *basics, "location", "injury")
    assert players["defence"] == {"kind": "dodge", "chance": None, "roll": None}
    assert "protection" not in players


async def test_the_log_in_bands_has_a_shot_for_each_target(table):
    await table.set_up("bands", "gunner")
    await table.do(table.gm, "npc add", name="Thug", count=2, stats="armour 2")
    await table.do(table.gm, "npc edit", character="Thug", defence="ignore")
    table.dice.load(attack=[45, 99])
    card = await table.do(table.ann, "shoot", target="Thug 1", also="Thug 2", distance="15")
    keys = ("id", "target", "band", "chance", "roll", "outcome", "defence", "complication", "damage")
    assert [picked(each, *keys) for each in (await table.log(table.gm))[-2:]] == [
        (card.entry, "Thug 1", "medium", 50, 45, "hit", None, False, 3),
        (card.entry, "Thug 2", "medium", 50, 99, "miss", None, True, 0),
    ]
    assert "damage" not in (await table.log(table.ann))[-2]


async def test_the_csv_log_says_what_the_json_does_and_holds_no_formula(mastery):
    await mastery.do(mastery.gm, "npc add", name="=Bandit")
    await mastery.do(mastery.ann, "shoot", target="=Bandit", distance="50", note='@all, "look"')
    await mastery.do(mastery.gm, "undo")
    text = (await download(mastery, mastery.ann, "log", format="csv")).decode("utf-8-sig")
    rows, entries = list(csv.DictReader(io.StringIO(text))), await mastery.log(mastery.ann)
    assert [picked(row, "id", "kind") for row in rows] == [
        (str(each["id"]), each["kind"]) for each in entries
    ]
    assert picked(rows[-2], "void", "target", "note", "roll") == (
        "yes", "'=Bandit", "'@all, \"look\"", str(entries[-2]["roll"]),
    )  # fmt: skip
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]


async def test_quiver_history_tells_where_each_shaft_went(mastery):
    await mastery.do(mastery.ann, "quiver give", to="Bob", item=ARROW, count=2)
    for _ in range(10):
        mastery.dice.load(attack=12)
        await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    history = await mastery.do(mastery.ann, "quiver history")
    assert history.text.count(f"{ARROW} −1 serviceable, +1 on the field") == 10
    await mastery.click(mastery.ann, history, "Older")
    assert f"{ARROW} −2 serviceable" in history.text
    assert f"{ARROW} +12 serviceable" in history.text


@pytest.fixture
async def export(mastery):
    """A campaign with a secret, homebrew, a changed setting and a shot that waits on Bob."""
    gm = mastery.gm
    await mastery.click(gm, await mastery.do(gm, "gm homebrew", name="Elf Bow", like="Longbow 100"), "Apply")
    await mastery.do(gm, "gm settings", name="low_ammunition", value="5")
    await mastery.do(gm, "npc add", name="Lurker", hidden=True, position="90")
    await mastery.do(mastery.ann, "shoot", target="Bob", distance="30")
    return await download(mastery, gm, "gm export")


async def test_a_campaign_carries_on_on_another_server(mastery, export):
    before = [(await mastery.do(who, "status")).text for who in (mastery.gm, mastery.ann)]
    log, home = await mastery.log(mastery.gm), mastery.channel
    guild = mastery.env.create_guild("New home")
    mastery.channel = guild.create_text_channel("table")
    gm, ann, bob = (guild.add_member(each.user) for each in (mastery.gm, mastery.ann, mastery.bob))
    await mastery.do(gm, "gm import", file=("campaign.json", export))
    await mastery.restart()

    assert (await mastery.log(gm))[:-1] == log
    after = [(await mastery.do(who, "status")).text for who in (gm, ann)]
    assert [text.partition("Latest")[0] for text in after] == [text.partition("Latest")[0] for text in before]
    await mastery.click(bob, await mastery.do(bob, "status"), "Dodge")
    assert (await mastery.log(gm))[-3]["outcome"] != "pending"
    await mastery.do(gm, "undo", entry=log[-1]["id"])
    assert await mastery.quiver(ann, ARROW) == (12, 0, 0, 0)

    mastery.channel = home
    assert await mastery.log(mastery.gm) == log


async def test_an_import_never_overwrites(mastery, export):
    await mastery.do(mastery.ann, "quiver add", item=ARROW, count=100)
    before = await mastery.stored()
    offer = await mastery.do(mastery.gm, "gm import", file=("campaign.json", export))
    assert await mastery.stored() == before
    assert "table 2" in (await mastery.click(mastery.gm, offer, "Import")).public_text
    assert await mastery.quiver(mastery.ann, ARROW) == (11, 0, 0, 1)
    await mastery.do(mastery.gm, "gm setup", ruleset="mastery", campaign="table")
    assert await mastery.quiver(mastery.ann, ARROW) == (111, 0, 0, 1)


async def test_a_long_export_comes_in_parts_that_import_whole(mastery, export, monkeypatch):
    monkeypatch.setattr("data.files.export.PART", len(export) * 2 // 3)
    log = await mastery.log(mastery.gm)
    reply = await mastery.do(mastery.gm, "gm export")
    assert "part 2 of 2" in reply.text
    campaigns = mastery.bot.campaigns
    (first, second), _ = await export_campaign(campaigns, await campaigns.find(mastery.channel.id), 0)

    mastery.channel = mastery.guild.create_text_channel("new")
    assert "cut short" in (await mastery.refuse(mastery.gm, "gm import", file=first)).text
    assert "is missing" in (await mastery.refuse(mastery.gm, "gm import", file=second)).text
    await mastery.do(mastery.gm, "gm import", file=second, part2=first)
    assert (await mastery.log(mastery.gm))[:-1] == log


def _row(file, kind):
    return next(row for row in file["rows"] if row["row"] == kind)


def _declared(file):
    return file["entries"][-1]["attacks"][0]["declared"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(format=4), "newer format"),
        (lambda file: file.update(ruleset="chess"), "plays “chess”"),
        (lambda file: file.pop("rows"), "`rows`"),
        (lambda file: file["rows"].append(_row(file, "sheet")), "(sheet) is there twice"),
        (lambda file: file["rows"].remove(_row(file, "sheet")), "has no sheet"),
        (lambda file: _row(file, "stock").update(count=10**9), "(stock) is wrong"),
        (lambda file: _row(file, "choice").update(value="many"), "(choice) is wrong"),
        (lambda file: _row(file, "homebrew")["fields"].pop("name"), "(homebrew) is wrong"),
        (lambda file: file["entries"].pop(), "the attack that waits in #7 is missing"),
        (lambda file: file["entries"].reverse(), "out of order"),
        (lambda file: _declared(file)["facts"]["die"].update(dice=10**9), "declared.facts.die.dice"),
        (lambda file: _declared(file)["target"].update(id=77), "cannot be resolved"),
        (lambda file: _declared(file)["target"].update(id=-1), "declared.target.id"),
        (lambda file: file.update(padding="x" * (17 << 20)), "a line of over 16 MiB"),
    ],
)
async def test_a_campaign_that_cannot_be_imported_says_why(mastery, export, spoil, cause):
    head, *entries = map(json.loads, gzip.decompress(export).splitlines())
    file = {**head, "entries": entries}
    spoil(file)
    del file["entries"]
    packed = gzip.compress("\n".join(map(json.dumps, [file, *entries])).encode())
    mastery.channel = mastery.guild.create_text_channel("new")
    refusal = await mastery.refuse(mastery.gm, "gm import", file=("campaign.jsonl.gz", packed))
    assert cause.replace("`", "") in refusal.text.replace("`", "")
