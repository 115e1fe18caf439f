"""The buttons and menus for whatever waits on a person."""

from tests.support.scenes import bandits, fire


async def test_a_called_shot_posts_its_success_target_and_cannot_be_resolved_for_the_table(bands):
    t = bands
    await t.do(t.gm, "gm settings", name="exchange", value="called")
    assert "Success Target 70" in (await t.do(t.ann, "shoot", target="Bob", distance="15")).text
    assert "Resolve all" not in (await t.do(t.gm, "status")).buttons


async def test_a_card_says_when_its_buttons_do_not_serve_everyone(bands):
    await bandits(bands, 5)
    bands.dice.load(attack=[88] * 5)
    reply = await bands.do(bands.gm, "shoot", target="Ann", character="Bandit", distance="9")
    assert "more to answer than there is room for" in reply.text


async def test_setbacks_are_one_menu_and_own_words_cannot_be_blank(bands):
    t = bands
    card = await fire(t, "Straw Butt", {"attack": 88})
    assert "broken string" in card.menu_options
    assert card.buttons == ["Shoot again", "Details", "Ruling"]
    assert (await t.submit(t.gm, await t.pick(t.gm, card, "own words"), text="   ")).refused
    await t.submit(t.gm, await t.pick(t.gm, card, "own words"), text="A wasp")
    assert "A wasp" in card.text


async def test_a_setback_that_would_do_nothing_is_not_offered(bands):
    t = bands
    setbacks = {"drop ammunition", "lose footing"}
    assert setbacks <= set((await fire(t, "Straw Butt", {"attack": 88}, t.bob)).menu_options)
    await t.do(t.ann, "quiver set", item="Arrow", count=1)
    await t.do(t.ann, "character condition", condition="prone")
    assert not setbacks & set((await fire(t, "Straw Butt", {"attack": 88})).menu_options)


async def test_the_counterstrike_button_says_what_it_strikes_with_unless_it_is_an_npcs(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Chief", template="bandit")
    await t.do(t.gm, "npc edit", character="Chief", defence="ask")
    assert "Counterstrike" in (await t.do(t.ann, "strike", target="Chief")).buttons
    assert (
        "Counterstrike: Longbow 100" in (await t.do(t.gm, "strike", character="Chief", target="Bob")).buttons
    )
    cy = t.member("Cy")
    await t.do(cy, "character create", name="Cy", stats="melee 40")
    assert "Counterstrike: punch" in (await t.do(t.ann, "strike", target="Cy")).buttons
