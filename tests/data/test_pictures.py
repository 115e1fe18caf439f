"""Keeping the pictures of battle maps, and carrying them in files."""

import base64
import gzip
import json

import pytest

from data import backups
from data.doctor import examine
from data.files.kept_picture import check_pictures
from data.pictures import key_of
from rules.engine import limits
from rules.engine.errors import Refusal
from tests.support.battle_maps import picture
from tests.support.machine import query


async def preview(table, colour):
    return await table.do(table.gm, "map load", file=("map.png", picture(colour=colour)), squares=10)


async def load(table, colour):
    return await table.click(table.gm, await preview(table, colour), "Apply")


async def save(table, name):
    await table.do(table.gm, "npc add", name=f"{name} Guard", template="bandit", position="E3")
    await table.do(table.gm, "encounter save", name=name, party="A1")


def kept(database):
    return [jpeg for (jpeg,) in query(database, "SELECT jpeg FROM pictures ORDER BY rowid")]


async def kept_after_a_day(table):
    query(table.database, "UPDATE pictures SET used_at = used_at - 1")
    await table.bot.campaigns.pictures.delete_unused()
    return len(kept(table.database))


async def test_a_picture_is_kept_while_a_step_a_map_or_a_saved_encounter_uses_it(mastery, monkeypatch):
    t = mastery
    monkeypatch.setattr(limits, "UNDO_REACH", 0)
    shown = await preview(t, "red")
    assert await kept_after_a_day(t) == 1
    await t.click(t.gm, shown, "Apply")
    assert await kept_after_a_day(t) == 1
    await save(t, "Crypt")
    await t.do(t.gm, "map clear")
    assert await kept_after_a_day(t) == 1
    await t.do(t.gm, "encounter delete", name="Crypt")
    query(t.database, "DELETE FROM steps")
    assert await kept_after_a_day(t) == 0


async def test_it_is_kept_for_as_long_as_undo_can_bring_it_back(mastery, monkeypatch):
    t = mastery
    monkeypatch.setattr(limits, "UNDO_REACH", 2)
    await load(t, "red")
    await t.do(t.gm, "map clear")
    for left in (1, 0):
        await t.do(t.ann, "quiver set", item="Standard Arrow", count=left)
        assert await kept_after_a_day(t) == left


async def test_an_undone_map_leaves_no_picture_but_a_fresh_upload_is_spared(mastery):
    await load(mastery, "red")
    await mastery.do(mastery.gm, "undo")
    await mastery.bot.campaigns.pictures.delete_unused()
    assert len(kept(mastery.database)) == 1
    assert await kept_after_a_day(mastery) == 0


async def test_the_allowance_counts_only_pictures_in_use(mastery, monkeypatch):
    t = mastery
    monkeypatch.setattr(limits, "PICTURES", 2)
    for colour in ("red", "blue"):
        await load(t, colour)
        await save(t, colour)
    before = await t.stored()
    reply = await load(t, "green")
    assert reply.refused
    assert "can have 2 pictures" in reply.text
    assert await t.stored() == before
    await t.do(t.gm, "encounter delete", name="red")
    assert not (await load(t, "green")).refused


async def test_the_oldest_spare_picture_makes_room_and_no_map_is_left_without_its_own(mastery, monkeypatch):
    t = mastery
    monkeypatch.setattr(limits, "PICTURES", 2)
    await load(t, "black")
    oldest, *_, newest = [await preview(t, colour) for colour in ("red", "blue", "green")]
    assert len(kept(t.database)) == 3
    assert "no longer kept" in (await t.click(t.gm, oldest, "Apply")).text
    assert not (await t.click(t.gm, newest, "Apply")).refused
    await t.do(t.gm, "undo")
    assert (await examine(t.database)).faults == []


async def test_a_backup_has_it_and_it_goes_with_its_campaign(mastery):
    await load(mastery, "red")
    assert kept(backups.take(mastery.database, "manual")) == kept(mastery.database) != []
    await mastery.bot.store.writer.commit([("DELETE FROM campaigns", ())])
    assert kept(mastery.database) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [("DELETE FROM pictures", "is missing"), ("UPDATE pictures SET jpeg = x'00'", "is damaged")],
)
async def test_doctor_checks_it(mastery, change, words):
    await load(mastery, "red")
    query(mastery.database, change)
    (fault,) = (await examine(mastery.database)).faults
    assert words in fault


async def test_an_export_carries_those_that_undo_needs_but_no_preview(mastery):
    t, copy = mastery, mastery.guild.create_text_channel("copy")
    for colour in ("red", "blue"):
        await load(t, colour)
    used = kept(t.database)
    await preview(t, "green")
    await t.do(t.gm, "gm import", channel=copy, file=("c.gz", await (await t.do(t.gm, "gm export")).file()))
    assert sorted(kept(t.database)[3:]) == sorted(used)
    await t.do(t.gm, "undo", channel=copy)
    assert (await t.do(t.gm, "map show", channel=copy)).messages[0].attachments
    assert (await examine(t.database)).faults == []


@pytest.mark.parametrize(("line", "listed"), [(b'"AAAA"\n', True), (b"", True), (b"", False)])
async def test_an_export_without_its_picture_is_refused(mastery, line, listed):
    t = mastery
    await load(t, "red")
    head, _, *log = gzip.decompress(await (await t.do(t.gm, "gm export")).file()).splitlines(keepends=True)
    if not listed:
        head = json.dumps(json.loads(head) | {"pictures": []}).encode() + b"\n"
    file = "c.gz", gzip.compress(b"".join([head, line, *log]))
    await t.refuse(t.gm, "gm import", channel=t.guild.create_text_channel("copy"), file=file)
    assert len(kept(t.database)) == 1


async def test_an_adventure_carries_it_and_is_refused_without_it(mastery):
    t, other = mastery, mastery.guild.create_text_channel("other")
    await load(t, "red")
    await save(t, "Crypt")
    data = await (await t.do(t.gm, "encounter export")).file()
    await t.do(t.gm, "gm setup", channel=other, ruleset="mastery")

    file = json.loads(data)
    (key,) = file["pictures"]
    for pictures, words in (
        ({}, "lacks the picture"),
        ({key: base64.b64encode(b"x").decode()}, "is damaged"),
    ):
        changed = "a.json", json.dumps(file | {"pictures": pictures}).encode()
        assert words in (await t.refuse(t.gm, "encounter import", channel=other, file=changed)).text

    await t.click(t.gm, await t.do(t.gm, "encounter import", channel=other, file=("a.json", data)), "Apply")
    await t.do(t.gm, "encounter start", channel=other, name="Crypt")
    first, second = kept(t.database)
    assert first == second
    assert (await t.do(t.gm, "map show", channel=other)).messages[0].attachments


@pytest.mark.parametrize(
    "jpeg",
    [
        picture(),
        picture(kind="JPEG")[:-200],
        picture((limits.KEPT_PICTURE_SIDE + 1, 8), kind="JPEG"),
        picture(kind="JPEG") + bytes(limits.KEPT_PICTURE),
    ],
    ids=["not a JPEG", "cut short", "too wide", "too long"],
)
def test_a_picture_from_a_file_must_be_as_one_that_was_kept(jpeg):
    with pytest.raises(Refusal):
        check_pictures({key_of(jpeg): jpeg})
