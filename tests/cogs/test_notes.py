"""A sheet's free notes."""

import json

import pytest

from tests.support.table import Reply


async def exported(table, who, name):
    return json.loads(await (await table.do(who, "character export", character=name)).file())


async def notes_form(table, who, name) -> Reply:
    return await table.click(who, await table.do(who, "character show", character=name), "Notes")


async def test_notes_are_typed_edited_cleared_and_undone(either):
    t = either
    assert "rope, 12 pence" in (await t.do(t.ann, "character edit", notes="rope, 12 pence")).public_text
    await t.submit(t.ann, await notes_form(t, t.ann, "Ann"), notes="rope\n\n# 9 *pence*")
    assert "Notes\nrope\n# 9 *pence*" in (await t.do(t.bob, "character show", character="Ann")).text
    await t.submit(t.ann, await notes_form(t, t.ann, "Ann"), notes="")
    assert "notes" not in await exported(t, t.ann, "Ann")
    await t.do(t.ann, "undo")
    assert (await exported(t, t.ann, "Ann"))["notes"] == "rope\n# 9 *pence*"
    assert "Notes" not in (await t.do(t.bob, "character show", character="Ann")).buttons
    assert "1,000 characters" in (await t.refuse(t.ann, "character edit", notes="x" * 1001)).text


async def test_a_form_does_not_overwrite_what_was_written_while_it_was_open(bands):
    form = await notes_form(bands, bands.ann, "Ann")
    await bands.do(bands.gm, "character edit", character="Ann", notes="owes the miller")
    assert (await bands.submit(bands.ann, form, notes="rope")).refused
    assert (await exported(bands, bands.ann, "Ann"))["notes"] == "owes the miller"


async def test_notes_travel_in_a_characters_file(bands):
    await bands.do(bands.ann, "character edit", notes="rope")
    file = ("ann.json", json.dumps(await exported(bands, bands.ann, "Ann")).encode())
    await bands.do(bands.bob, "character import", file=file, name="Twin")
    assert (await exported(bands, bands.bob, "Twin"))["notes"] == "rope"


@pytest.mark.parametrize("command", ["npc edit", "character edit"])
async def test_an_npcs_notes_are_the_gms_even_with_open_npcs_and_are_saved_with_them(bands, command):
    t = bands
    await t.do(t.gm, "gm settings", name="open_npcs", value="on")
    await t.do(t.gm, "npc add", name="Miller")
    assert (await t.do(t.gm, command, character="Miller", notes="the traitor")).private
    await t.do(t.gm, "npc save", character="Miller")
    await t.do(t.gm, "npc add", template="Miller", name="Brother")
    assert "traitor" in (await t.do(t.gm, "npc show", character="Brother")).text
    shown = await t.do(t.ann, "character show", character="Miller")
    assert "traitor" not in f"{shown.text} {await exported(t, t.ann, 'Miller')} {await t.log(t.ann)}"
    assert "Notes" not in shown.buttons


async def test_a_player_who_runs_an_npc_can_neither_read_nor_change_its_notes(bands):
    t = bands
    await t.do(t.gm, "npc add", name="Guide")
    await t.do(t.gm, "npc edit", character="Guide", notes="the traitor", player=t.ann)
    await t.do(t.gm, "gm settings", name="open_npcs", value="on")
    shown = await t.do(t.ann, "character show", character="Guide")
    assert "traitor" not in f"{shown.text} {await exported(t, t.ann, 'Guide')} {await t.log(t.ann)}"
    assert "Notes" not in shown.buttons
    await t.refuse(t.ann, "character edit", character="Guide", notes="loyal")


@pytest.mark.parametrize("name", ["Bob", "Guide"])
async def test_notes_is_refused_on_a_sheet_that_was_opened_as_a_gm(bands, name):
    t = bands
    await t.do(t.gm, "npc add", name="Guide")
    await t.do(t.gm, "npc edit", character="Guide", player=t.ann)
    await t.do(t.gm, "gm staff", user=t.ann)
    shown = await t.do(t.ann, "character show", character=name)
    await t.do(t.gm, "gm staff", user=t.ann, remove=True)
    assert (await t.click(t.ann, shown, "Notes")).refused


async def test_the_stats_form_of_a_long_sheet_shows_what_fits_and_keeps_the_rest(mastery):
    t = mastery
    skills = [
        f"lore of the {first}{second} {'marches ' * 5}".strip()
        for first in "xyz"
        for second in "abcdefghijklmno"
    ]
    for some in (skills[:25], skills[25:]):
        await t.do(t.ann, "character edit", stats=", ".join(f"{name} 10" for name in some))
    form = await t.do(t.ann, "character edit")
    box = form.result.modal["components"][0]["component"]
    assert len(box["value"]) <= box["max_length"]
    assert not (await t.submit(t.ann, form, stats=box["value"] + ", riding 33")).refused
    assert (await exported(t, t.ann, "Ann"))["stats"].keys() >= {*skills, "riding"}
