import pytest

from tests.support.turns import last_pinged, start_a_fight, tap, turn_card


async def stick(t, *names):
    for name in names:
        await t.do(t.gm, "npc add", name=name, stats="health 99")
        await t.do(t.gm, "npc edit", character=name, defence="ignore")
        await t.do(t.ann, "quiver add", item="Javelin", count=1)
        t.dice.load(attack=5)
        await t.do(t.ann, "shoot", target=name, weapon="Javelin", distance="5")


@pytest.mark.parametrize(("answer", "comes_back"), [("Fled", 0), ("Did not flee", 1)])
async def test_the_gm_is_asked_about_a_foe_who_stands_with_a_shaft_in_them(bands, answer, comes_back):
    t = bands
    await stick(t, "Stag")
    asked = await t.do(t.gm, "gm end")
    assert asked.private
    assert "Stag" in asked.text
    assert "still on" in (await t.refuse(t.ann, "loot")).text
    await t.click(t.gm, asked, answer)
    await t.do(t.ann, "recover")
    assert await t.quiver(t.ann, "Javelin") == (comes_back, 0, 0, 0)
    other = next(each for each in asked.buttons if each != answer)
    assert (await t.click(t.gm, asked, other)).refused


async def test_the_form_says_which_of_them_fled(bands):
    t = bands
    await stick(t, "Stag", "Hind")
    form = await t.click(t.gm, await t.do(t.gm, "gm end"), "Some fled")
    ended = await t.submit(t.gm, form, field=["held"], fled="Hind")
    assert "Hind has fled" in ended.public_text
    await t.do(t.ann, "recover")
    assert await t.quiver(t.ann, "Javelin") == (1, 0, 0, 0)


async def test_the_gms_button_asks_for_the_field_and_the_ground(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    await t.do(t.gm, "turn next")
    await t.do(t.gm, "gm condition", character="Bandit", condition="dead")
    assert (await tap(t.ann, turn_card(t), "End the fight")).refused
    form = await tap(t.gm, turn_card(t), "End the fight")
    ended = await t.submit(t.gm, form, field=["held"], ground=["hard"], hazards="water")
    assert "The field is held: hard ground and water" in ended.public_text
    assert "Loot" in ended.buttons


@pytest.mark.parametrize(("answer", "comes_back"), [("Fled", 0), ("Did not flee", 1)])
async def test_field_held_asks_about_them_too(bands, answer, comes_back):
    t = bands
    await stick(t, "Stag")
    request = await t.do(t.ann, "recover")
    asked = await t.click(t.gm, request, "Field held")
    assert asked.private
    assert "The field is held" in (await t.click(t.gm, asked, answer)).public_text
    assert await t.quiver(t.ann, "Javelin") == (comes_back, 0, 0, 0)
    assert "Field held" not in request.buttons


async def test_field_held_has_a_form_for_which_of_them_fled(bands):
    t = bands
    await stick(t, "Stag", "Hind")
    asked = await t.click(t.gm, await t.do(t.ann, "recover"), "Field held")
    ended = await t.submit(t.gm, await t.click(t.gm, asked, "Some fled"), fled="Hind")
    assert "Hind has fled" in ended.public_text
    assert await t.quiver(t.ann, "Javelin") == (1, 0, 0, 0)


@pytest.mark.parametrize(("answer", "has_fled"), [("Fled", True), ("Did not flee", False)])
async def test_starting_a_saved_fight_over_this_one_asks_about_them_too(bands, answer, has_fled):
    t = bands
    await stick(t, "Stag")
    await t.do(t.gm, "encounter save", name="Hunt")
    asked = await t.refuse(t.gm, "encounter start", name="Hunt")
    started = await t.click(t.gm, asked, f"{answer}: end it and start")
    assert ("Stag has fled" in started.public_text) == has_fled
    assert "counts as fled" not in started.public_text


@pytest.mark.parametrize(("beaten", "field"), [("Bandit", "held"), ("party", "lost")])
async def test_the_form_begins_with_the_field_as_the_fight_has_left_it(table, beaten, field):
    await start_a_fight(table)
    await table.do(table.gm, "gm condition", character=beaten, condition="unconscious")
    form = await tap(table.gm, turn_card(table), "End the fight")
    options = form.result.modal["components"][0]["component"]["options"]
    assert [each["value"] for each in options if each.get("default")] == [field]


async def test_the_gm_is_pinged_once_when_the_fight_is_decided(table):
    await start_a_fight(table)
    await table.do(table.gm, "gm condition", character="Bandit", condition="dead")
    assert last_pinged(table) == {table.gm.id}
    await tap(table.ann, turn_card(table), "End turn")
    assert last_pinged(table) == {table.bob.id}


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
@pytest.mark.parametrize("has_a_secret", [False, True])
async def test_the_form_brings_a_private_card_only_if_it_has_more_to_tell(table, ruleset, has_a_secret):
    t = table
    await start_a_fight(t, ruleset)
    if has_a_secret:
        await t.do(t.gm, "npc add", name="Lurker", template="bandit", hidden=True)
    await t.do(t.gm, "gm condition", character="Bandit", condition="surrendered")
    ended = await t.submit(t.gm, await tap(t.gm, turn_card(t), "End the fight"))
    assert "The encounter ends" in ended.public_text
    assert "Lurker" not in ended.public_text
    assert any(each.ephemeral for each in ended.messages) == ("Lurker" in ended.text) == has_a_secret


@pytest.mark.parametrize("field", ["held", "lost"])
async def test_nobody_is_invited_to_search_a_field_that_is_lost(bands, field):
    await stick(bands, "Stag")
    ended = await bands.do(bands.gm, "gm end", field=field, fled="none")
    assert ("/recover" in ended.text) == ("Recover" in ended.buttons) == (field == "held")
