"""A campaign's own catalogue."""

import pytest

from tests.support.scenes import ARROW

ELF_ARROW = {"name": "Elf Arrow", "line": "kind ammunition, type arrow, impact d4+20"}


async def brew(table, **options):
    return await table.click(table.gm, await table.do(table.gm, "gm homebrew", **options), "Apply")


async def test_a_typed_entry_is_previewed_and_applied_once(mastery):
    before = await mastery.stored()
    preview = await mastery.do(
        mastery.gm, "gm homebrew", name="Elf Bow", like="Longbow 100", line="range 100 yards"
    )
    assert preview.private
    assert "Add Elf Bow: kind launcher, takes arrow, range 300" in preview.text
    assert await mastery.stored() == before
    await mastery.click(mastery.gm, preview, "Apply")
    if "Apply" in preview.buttons:
        assert (await mastery.click(mastery.gm, preview, "Apply")).refused
    await mastery.do(mastery.ann, "character equip", item="elf bow")
    await mastery.do(mastery.ann, "shoot", target="Straw Butt", weapon="Elf Bow", distance="300")
    assert (await mastery.log(mastery.ann))[-1]["band"] == "direct"


async def test_a_change_to_the_book_shows_both_figures_and_can_be_removed(bands):
    assert "Change Shortbow: range 30 → 40" in (await brew(bands, name="shortbow", line="range=40")).text
    await bands.do(bands.ann, "shoot", target="Straw Butt", distance="120")
    await brew(bands, remove="Shortbow")
    await bands.refuse(bands.ann, "shoot", target="Straw Butt", distance="120")


async def test_a_typed_line_names_the_field_at_fault(mastery):
    refusal = await mastery.refuse(
        mastery.gm, "gm homebrew", name="Dud", line="kind thrown, range 9, impact 21d6"
    )
    assert "Field impact: The number of dice must be from 1 to 20" in refusal.text


async def test_a_file_is_applied_whole_or_not_at_all(bands):
    good = b"name,kind,damage\nBrick,thrown,2\nBottle,thrown,1\n"
    refusal = await bands.refuse(bands.gm, "gm homebrew", file=("items.csv", good + b"Pan,thrown,lots\n"))
    assert "Row 4, column damage" in refusal.text
    await brew(bands, file=("items.csv", good))
    await bands.restart()
    assert [
        name.split(" · ")[0] for name in await bands.suggest(bands.ann, "quiver add", "item", "bottle")
    ] == ["Bottle"]
    await bands.do(bands.gm, "undo")
    assert await bands.suggest(bands.ann, "quiver add", "item", "bottle") == []


async def test_the_downloaded_catalogue_changes_nothing(mastery):
    data = await (await mastery.do(mastery.gm, "gm homebrew")).file()
    assert "nothing to change" in (await mastery.refuse(mastery.gm, "gm homebrew", file=("c.csv", data))).text


async def test_removing_an_entry_harms_no_quiver_no_waiting_shot_and_not_the_log(mastery):
    await brew(mastery, **ELF_ARROW)
    await mastery.do(mastery.ann, "quiver add", item="Elf Arrow", count=5)
    card = await mastery.do(mastery.ann, "shoot", target="Bob", distance="150", ammo="Elf Arrow")
    await brew(mastery, name="Elf Arrow", line="impact d2")
    await brew(mastery, remove="Elf Arrow")
    await mastery.restart()

    mastery.dice.load(attack=12, impact=3)
    await mastery.click(mastery.bob, card, "Ignore")
    (shot,) = (each for each in await mastery.log(mastery.ann) if each["kind"] == "shot")
    assert (shot["ammo"], shot["impact"]) == ("Elf Arrow", 3 + 20 + 3)
    assert await mastery.quiver(mastery.ann, "Elf Arrow") == (4, 0, 0, 1)
    await mastery.do(mastery.gm, "gm end", field="lost")
    await mastery.do(mastery.ann, "recover")
    await mastery.do(mastery.ann, "quiver remove", item="Elf Arrow", count=1)

    await brew(mastery, **ELF_ARROW | {"name": "ELF-ARROW"})
    await mastery.do(mastery.ann, "shoot", target="Straw Butt", ammo="elf arrow")
    assert await mastery.quiver(mastery.ann, "Elf Arrow") == (2, 0, 0, 1)


async def test_homebrew_stays_in_its_own_campaign(mastery):
    await brew(mastery, **ELF_ARROW)
    other = mastery.guild.create_text_channel("other")
    await mastery.do(mastery.gm, "gm setup", channel=other, ruleset="mastery")
    await mastery.do(mastery.ann, "character create", channel=other, name="Ann")
    await mastery.refuse(mastery.ann, "quiver add", channel=other, item="Elf Arrow", count=1)


@pytest.mark.parametrize(("like", "line"), [(ARROW, "range 100"), ("Longbow 100", "aspect blunt")])
async def test_a_field_that_would_do_nothing_is_refused(mastery, like, line):
    refusal = await mastery.refuse(mastery.gm, "gm homebrew", name="Dud", like=like, line=line)
    assert "does nothing" in refusal.text
