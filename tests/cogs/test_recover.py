"""After a fight: /recover, the question whether the field was held, /loot and /quiver make."""

import pytest

from tests.support.overlap import all_at_once
from tests.support.scenes import ARROW, HIT, MISS, bandits, fire, goblins


async def test_arrows_add_up_through_a_restart_a_recovery_and_the_bench(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    assert await t.quiver(t.ann, ARROW) == (12, 0, 0, 0)
    for left in range(11, 6, -1):
        t.dice.load(attack=99)
        assert f"{left} × {ARROW} left" in (await t.do(t.ann, "shoot", target="Bandit", distance="100")).text
    await t.restart()
    assert await t.quiver(t.ann, ARROW) == (7, 0, 0, 5)
    assert "7 serviceable, 5 on the field" in (await t.do(t.ann, "quiver show")).text

    await t.do(t.gm, "gm end")
    t.dice.load(shaft=[1, 70, 71, 85, 86])
    assert "2 serviceable, 2 damaged, 1 lost" in (await t.do(t.ann, "recover")).public_text
    assert await t.quiver(t.ann, ARROW) == (9, 0, 2, 0)
    await t.refuse(t.ann, "recover")
    t.dice.load(fletching=11)
    await t.do(t.ann, "quiver repair")
    assert await t.quiver(t.ann, ARROW) == (11, 0, 0, 0)


async def test_in_bands_five_arrows_spent_give_two_back_once(bands):
    t = bands
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    for _ in range(5):
        t.dice.load(attack=98)
        await t.do(t.ann, "shoot", target="Bandit", distance="20")
    await t.restart()
    assert await t.quiver(t.ann, "Arrow") == (7, 0, 0, 5)
    await t.do(t.gm, "gm end")
    await t.do(t.ann, "recover")
    assert await t.quiver(t.ann, "Arrow") == (9, 0, 0, 0)
    assert "nothing on the field" in (await t.refuse(t.ann, "recover")).text


async def test_recovering_in_an_open_encounter_asks_the_gm(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit")
    t.dice.load(attack=99)
    await t.do(t.ann, "shoot", target="Bandit", distance="50")
    asked = await t.do(t.ann, "recover")
    assert (await t.click(t.ann, asked, "Field held")).refused
    ground = next(each["custom_id"] for each in asked.messages[0].components[0]["components"])
    await t.gm.select(asked.messages[0], ["hard"], custom_id=ground)
    t.dice.load(shaft=26)
    await t.click(t.gm, asked, "Field held")
    assert "hard ground" in asked.text
    assert await t.quiver(t.ann, ARROW) == (11, 0, 1, 0)
    await t.refuse(t.ann, "shoot", target="Bandit", distance="50")


async def test_shafts_at_the_butt_need_no_gm_and_end_nothing(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit")
    await t.do(t.ann, "shoot", target="Straw Butt")
    t.dice.load(shaft=95)
    assert not (await t.do(t.ann, "recover")).buttons
    assert await t.quiver(t.ann, ARROW) == (12, 0, 0, 0)
    assert "Bandit" in (await t.do(t.ann, "status")).text


async def test_the_end_of_an_encounter_offers_recovery(mastery):
    await bandits(mastery)
    for player in (mastery.ann, mastery.bob):
        await mastery.do(player, "shoot", target="Bandit", distance="20")
    end = await mastery.do(mastery.gm, "gm end")
    own = (await mastery.click(mastery.ann, end, "Recover")).public_text
    assert "Ann looks for 1" in own
    assert "Bob looks" not in own
    assert "Bob looks for 1" in (await mastery.click(mastery.gm, end, "Recover")).public_text


async def test_a_recovery_that_finds_damage_offers_repair(mastery):
    await mastery.do(mastery.gm, "npc add", name="Knight", template="man-at-arms")
    mastery.dice.load(attack=[MISS] * 16)
    for _ in range(8):
        await mastery.do(mastery.ann, "shoot", target="Knight", distance="20")
    await mastery.do(mastery.gm, "gm end", ground="hard", method="bulk")
    found = await mastery.do(mastery.ann, "recover")
    assert (await mastery.quiver(mastery.ann, "Standard Arrow"))[2] == 4
    assert (await mastery.click(mastery.bob, found, "Repair")).refused
    await mastery.click(mastery.ann, found, "Repair")
    assert (await mastery.quiver(mastery.ann, "Standard Arrow"))[2] == 0
    assert "Repair" not in found.buttons


async def test_the_gm_is_told_which_channel_each_open_field_is_in(mastery):
    t, thread = mastery, await mastery.thread()
    for channel in (t.channel, thread):
        t.dice.load(attack=99)
        await t.do(t.gm, "npc add", channel=channel, name="Orc")
        await t.do(t.ann, "shoot", channel=channel, target="Orc", distance="50")
    asked = await t.do(t.ann, "recover")
    assert f"Field 2: <#{thread.id}>" in asked.text
    await t.click(t.gm, asked, "Field lost · field 2")
    assert "Orc" in await t.suggest(t.ann, "shoot", "target")
    await t.refuse(t.ann, "shoot", channel=thread, target="Orc", distance="50")


async def test_the_recover_button_serves_each_of_a_players_characters(either):
    t = either
    await bandits(t)
    await t.do(t.ann, "character create", name="Cy", template="archer")
    for name in ("Ann", "Cy"):
        await fire(t, "Bandit", {"attack": MISS}, character=name)
    found = (await t.click(t.ann, await t.do(t.gm, "gm end"), "Recover")).text
    assert "Ann looks for 1" in found
    assert "Cy looks for 1" in found


async def test_the_question_about_the_field_loses_its_buttons_when_the_encounter_ends(either):
    await bandits(either)
    await fire(either, "Bandit", {"attack": MISS})
    asked = await either.do(either.ann, "recover")
    await either.do(either.gm, "gm end")
    assert asked.buttons + asked.menu_options == []


@pytest.mark.parametrize("end", [{}, {"fled": "Gob"}])
@pytest.mark.parametrize(("ruleset", "stats"), [("mastery", "shock 90"), ("bands", "health 50")])
async def test_an_arrow_leaves_with_a_foe_who_is_removed(table, ruleset, stats, end):
    t = table
    await t.set_up(ruleset)
    await goblins(t, stats=stats)
    await fire(t, "Gob", {"attack": HIT, "impact": 1, "shock": 5})
    await t.do(t.gm, "npc remove", character="Gob")
    await t.do(t.gm, "gm end", **end)
    assert "1 in a target that fled" in (await t.do(t.ann, "recover")).text


@pytest.mark.parametrize(("ruleset", "stats"), [("mastery", "shock 90"), ("bands", "health 50")])
async def test_where_the_shafts_lay_is_not_told_as_where_the_lost_ones_did(table, ruleset, stats):
    t = table
    await t.set_up(ruleset)
    await goblins(t, stats=stats)
    await fire(t, "Gob", {"attack": HIT, "impact": 1, "shock": 5})
    await fire(t, "Gob", {"attack": 98})
    await t.do(t.gm, "gm end", fled="Gob")
    assert " lost (of all 2: 1 in " in (await t.do(t.ann, "recover")).text


async def test_a_lodged_javelin_cannot_be_picked_up_or_recovered(bands):
    t = bands
    await goblins(t)
    await t.do(t.ann, "quiver add", item="Javelin", count=1)
    await t.pick(t.gm, await fire(t, "Gob", {"attack": 88}, weapon="Javelin", distance="10"), "lodged")
    await t.refuse(t.gm, "recover", character="Ann", item="Javelin")
    await t.do(t.gm, "gm end")
    await t.do(t.ann, "recover")
    assert await t.quiver(t.ann, "Javelin") == (0, 0, 0, 0)


@pytest.fixture
async def end(mastery):
    """The card that ends a fight in which a bandit fell, with a dozen arrows and two javelins."""
    gear = f"12 {ARROW}, 2 Javelin"
    await mastery.do(mastery.gm, "npc add", name="Bandit", gear=gear)
    await mastery.do(mastery.gm, "gm condition", character="Bandit", condition="dead")
    return await mastery.do(mastery.gm, "gm end")


async def arrows(table):
    return [(await table.quiver(who, ARROW))[0] for who in (table.ann, table.bob)]


async def test_loot_is_taken_once_however_many_click_at_once(mastery, end):
    async with all_at_once(mastery, deliveries=2):
        clicks = [await mastery.click(who, end, "Loot") for who in (mastery.ann, mastery.bob) * 4]
    assert sum(not each.refused for each in clicks) == 1
    await mastery.restart()
    assert sorted(await arrows(mastery)) == [12, 24]
    assert (await mastery.click(mastery.bob, end, "Loot")).buttons == ["Take 2 × Javelin"]


async def test_one_who_took_everything_can_put_it_back_and_share(mastery, end):
    await mastery.click(mastery.ann, end, "Loot")
    await mastery.do(mastery.ann, "undo")
    await mastery.do(mastery.ann, "loot", item=ARROW, count=5)
    await mastery.click(mastery.bob, end, "Loot")
    assert await arrows(mastery) == [17, 19]
    await mastery.click(mastery.bob, await mastery.click(mastery.bob, end, "Loot"), "Take 2 × Javelin")
    assert await mastery.quiver(mastery.bob, "Javelin") == (2, 0, 0, 0)


async def test_a_gm_is_asked_who_takes_it(mastery, end):
    await mastery.click(mastery.gm, await mastery.click(mastery.gm, end, "Loot"), "Bob")
    assert await arrows(mastery) == [12, 24]


async def test_ending_the_encounter_twice_keeps_the_loot(mastery, end):
    await mastery.click(mastery.ann, await mastery.do(mastery.gm, "gm end"), "Loot")
    assert await arrows(mastery) == [24, 12]


async def test_new_arrows_are_sound_or_flawed_by_the_dozen(mastery):
    mastery.dice.load(bench=[11, 95])
    card = await mastery.do(mastery.ann, "quiver make", item=ARROW, dozens=2)
    assert "in 20 hours, from 2d of materials" in card.public_text
    assert await mastery.quiver(mastery.ann, ARROW) == (24, 0, 12, 0)
    assert "Repair" in card.buttons


async def test_only_what_a_fletcher_makes_is_suggested(mastery):
    suggested = await mastery.suggest(mastery.ann, "quiver make", "item")
    assert ARROW in suggested
    assert all(name.endswith(("Arrow", "Bolt")) for name in suggested)


async def test_bad_input_is_refused_with_its_cause(mastery, end):
    await mastery.do(mastery.bob, "character edit", stats="fletching 0")
    await mastery.do(mastery.bob, "quiver add", item="Javelin", count=1)
    for command, options, cause in (
        ("loot", {"item": "Crown"}, "no loot called “Crown”"),
        ("loot", {"count": 1}, "Say which"),
        ("loot", {"item": ARROW, "count": 13}, "from 1 to 12"),
        ("loot", {"item": ARROW, "count": 0}, "from 1 to 12"),
        ("loot", {"character": "Ann"}, "not your character"),
        ("quiver make", {"item": "Javelin"}, "arrows and bolts"),
        ("quiver make", {"item": "Banana"}, "no item called “Banana”"),
        ("quiver make", {"item": ARROW, "dozens": 0}, "from 1 to 50"),
        ("quiver make", {"item": ARROW, "dozens": 51}, "from 1 to 50"),
        ("quiver make", {"item": ARROW}, "Fletching 0"),
    ):
        assert cause in (await mastery.refuse(mastery.bob, command, **options)).text


async def test_rules_without_fletching_say_so(bands):
    assert "no fletching" in (await bands.refuse(bands.ann, "quiver make", item="Arrow")).text
