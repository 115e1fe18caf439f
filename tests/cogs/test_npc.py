"""/npc."""

import json
import re

from tests.support.scenes import bandits, goblins


async def test_a_groups_numbers_do_not_give_a_hidden_member_away(mastery):
    await bandits(mastery, 2)
    await bandits(mastery, hidden=True)
    assert "Bandit 3 is hidden" in (await mastery.refuse(mastery.gm, "npc add", name="Bandit")).text


async def test_an_npc_is_edited_revealed_and_removed(mastery):
    gm, ann = mastery.gm, mastery.ann
    assert (await mastery.do(gm, "npc add", name="Bandit", template="bandit", count=2, hidden=True)).private
    form = await mastery.do(gm, "npc edit", character="Bandit")
    assert (await mastery.submit(gm, form, stats="archery 77")).private
    assert "archery\xa077" in (await mastery.do(gm, "npc show", character="Bandit 2")).text
    assert (
        "Bandit 1 comes into sight" in (await mastery.do(gm, "npc reveal", character="Bandit 1")).public_text
    )
    assert await mastery.suggest(ann, "shoot", "target", "ban") == ["Bandit 1"]

    card = await mastery.do(gm, "shoot", character="Bandit 1", target="Ann", distance="30")
    await mastery.do(gm, "npc remove", character="Bandit")
    # The arrow is in the air, so its target still has their say.
    mastery.dice.load(attack=12, defence=5)
    assert "Ann dodges Bandit 1" in (await mastery.click(ann, card, "Dodge")).text
    assert await mastery.suggest(gm, "shoot", "target", "ban") == []


async def test_a_groups_form_keeps_a_members_own_numbers(mastery):
    t = mastery
    await goblins(t, 2, stats="archery 45, dodge 40")
    await t.do(t.gm, "npc edit", character="Gob 2", stats="dodge 77")
    await t.submit(t.gm, await t.do(t.gm, "npc edit", character="Gob"), stats="archery 50, dodge 40")
    export = json.loads(await (await t.do(t.gm, "character export", character="Gob 2")).file())
    assert export["stats"] == {"archery": 50, "dodge": 77}


async def test_gear_is_counted_in_the_plural(either):
    await goblins(either, gear="6 Javelins")
    assert await either.quiver(either.gm, "Javelin", character="Gob") == (6, 0, 0, 0)


async def test_a_beasts_sheet_has_its_body_and_its_natural_attacks(mastery):
    t = mastery
    await t.do(t.gm, "npc add", template="wolf", scale=1.5, hide=7)
    for command in ("npc show", "character show"):
        sheet = (await t.do(t.gm, command, character="Wolf")).text
        assert "Wolf, scale 1.5\nHide: blunt 7" in sheet
        assert re.search(r"Bite d\d.* piercing.*, skill \d+", sheet)
    await t.refuse(t.ann, "character show", character="Wolf")
    assert "Body" not in (await t.do(t.ann, "character show")).text


async def test_an_npc_who_has_run_out_is_imported_with_none(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Gob", template="bandit")
    await t.do(t.gm, "quiver set", character="Gob", item="Standard Arrow", count=0)
    file = await (await t.do(t.gm, "character export", character="Gob")).file()
    await t.do(t.gm, "character import", file=("gob.json", file), name="Hob")
    refusal = await t.refuse(t.gm, "shoot", character="Hob", target="Ann", distance="30")
    assert "no Standard Arrow left" in refusal.text
