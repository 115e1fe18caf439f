"""/character."""

import json

from tests.support.scenes import ARROW, MISS, fire, goblins, state_of


async def test_a_character_is_made_changed_and_retired(mastery):
    t = mastery
    await t.do(t.ann, "character create", name="Wat", stats="archery 50")
    assert "no missile weapon" in (await t.refuse(t.ann, "shoot", target="Straw Butt", character="wat")).text
    await t.do(t.ann, "character use", character="Wat")
    await t.do(t.ann, "character equip", item="Longbow 50")
    await t.do(t.bob, "quiver give", to="Wat", item=ARROW, count=4)
    await t.do(t.ann, "quiver remove", item=ARROW, count=1)
    await t.refuse(t.ann, "quiver remove", item=ARROW, count=4)
    await t.refuse(t.ann, "quiver add", item=ARROW, count=9997)
    await t.submit(t.ann, await t.do(t.ann, "character edit"), stats="archery 55; str=14")
    export = json.loads(await (await t.do(t.ann, "character export")).file())
    assert {key: export[key] for key in ("format", "name", "ruleset", "stats", "gear", "quiver")} == {
        "format": 3,
        "name": "Wat",
        "ruleset": "mastery",
        "stats": {"archery": 55, "strength": 14},
        "gear": ["Longbow 50"],
        "quiver": {ARROW: {"serviceable": 3, "loaded": 0, "damaged": 0, "on_field": 0}},
    }
    await t.do(t.ann, "character unequip", item="longbow")
    await t.do(t.ann, "character retire")
    assert "Wat · Ann · retired" in (await t.do(t.bob, "character list")).text
    assert await t.quiver(t.ann, ARROW) == (12, 0, 0, 0)
    await t.do(t.ann, "character use", character="Wat")
    assert await t.quiver(t.ann, ARROW) == (3, 0, 0, 0)


async def test_the_stats_form_leaves_alone_what_changed_while_it_was_open(mastery):
    t = mastery
    form = await t.do(t.ann, "character edit")
    await t.do(t.gm, "gm condition", character="Ann", fatigue=20)
    await t.submit(t.ann, form, stats="archery 70")
    export = json.loads(await (await t.do(t.ann, "character export")).file())
    assert export["stats"] == {"archery": 70, "fatigue": 20}


async def test_a_character_made_from_an_npcs_template_has_something_to_shoot(either):
    await either.do(either.ann, "character create", name="Wat", template="bandit")
    assert "11 × " in (await fire(either, "Straw Butt", {"attack": MISS}, character="Wat")).text


async def test_a_player_who_stumbled_stands_up_without_the_gm(mastery):
    t = mastery
    card = await fire(t, "Bob", {"attack": MISS, "defence": 95, "defence_stumble": 99})
    await t.click(t.bob, card, "Dodge")
    assert await state_of(t, "Bob") == "prone"
    await t.do(t.bob, "character condition", condition="prone", off=True)
    assert await state_of(t, "Bob") == "unhurt"


async def test_an_npcs_empty_sheet_points_to_the_npc_commands(either):
    await goblins(either)
    sheet = (await either.do(either.gm, "npc show", character="Gob")).text
    assert "/npc edit" in sheet
    assert "/character" not in sheet


async def test_a_pasted_sheet_is_read_and_its_name_line_passed_over(mastery):
    t = mastery
    pasted = "Name: Aldric Strength 12 (+1) Archery SB 13 ML 65 Melee (sword) 40"
    for who, command, options in (
        (t.ann, "character create", {"name": "Wat"}),
        (t.ann, "character edit", {"character": "Ann"}),
        (t.gm, "npc add", {"name": "Spy", "hidden": True}),
    ):
        reply = await t.do(who, command, stats=pasted, **options)
        assert "Name line" in reply.text
        assert reply.private == (who is t.gm)
    export = json.loads(await (await t.do(t.ann, "character export", character="Wat")).file())
    assert export["stats"] == {"strength": 12, "archery": 65, "melee": 40}
