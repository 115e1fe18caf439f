"""The GM amends an attack."""

import re

import pytest

from tests.support.scenes import HIT, MISS, bandits, fire, goblins, shots, state_of
from tests.support.table import text_of
from tests.support.turns import public


@pytest.fixture
async def fight(mastery):
    """Two bandits who make no defence and wear nothing, and whose shock test all but fails."""
    await mastery.do(mastery.gm, "npc add", name="Bandit", count=2, stats="shock 5", gear="Longbow 50")
    await mastery.do(mastery.gm, "npc edit", character="Bandit", defence="ignore")
    return mastery


async def shoot(table, roll, target="Bandit 1", **options):
    table.dice.load(attack=roll, zone=1, part=1, location=1, impact=12, shock=51)
    return await table.do(table.ann, "shoot", target=target, **{"distance": "60"} | options)


async def test_a_hit_ruled_a_miss_takes_back_the_wound_the_shock_and_where_the_shaft_went(fight):
    card = await shoot(fight, HIT, at="head")
    assert re.fullmatch(
        r"(stunned|incapacitated|unconscious|dead)\n.*G4 .*", await state_of(fight, "Bandit 1"), re.S
    )

    ruling = await fight.do(fight.gm, "gm rule", outcome="miss", reason="A tree was in the way")

    assert "hit → miss" in ruling.public_text
    assert "A tree was in the way" in ruling.public_text
    assert card.messages[0].embeds[0].title == "Ann misses Bandit 1"
    assert await state_of(fight, "Bandit 1") == "unhurt"
    assert await fight.quiver(fight.ann, "Standard Arrow") == (11, 0, 0, 1)
    assert [each["kind"] for each in (await fight.log(fight.ann))[-2:]] == ["shot", "ruling"]
    await fight.do(fight.gm, "gm end")
    assert "1 in soft ground" in (await fight.do(fight.ann, "recover")).text


async def test_a_miss_ruled_a_hit_rolls_location_and_impact_once(fight):
    await shoot(fight, MISS)
    assert "location" not in (await shots(fight))[0]
    await fight.do(fight.gm, "gm rule", outcome="hit")
    (first,), wounded = await shots(fight), await state_of(fight, "Bandit 1")
    assert (first["outcome"], first["roll"], first["impact"]) == ("hit", MISS, 17)

    fight.dice.load(attack=1, zone=2, location=2, impact=1, shock=1)
    await fight.do(fight.gm, "gm rule", outcome="miss")
    await fight.do(fight.gm, "gm rule", outcome="hit")

    assert await shots(fight) == [first]
    assert await state_of(fight, "Bandit 1") == wounded != "unhurt"
    assert await fight.quiver(fight.ann, "Standard Arrow") == (11, 0, 0, 1)


@pytest.mark.parametrize(
    ("modifier", "chance", "outcome"), [(10, 75, "hit"), (0, 65, "miss"), (-5, 60, "miss")]
)
async def test_a_changed_modifier_replaces_the_typed_one_and_keeps_the_d100(fight, modifier, chance, outcome):
    await shoot(fight, 71, modifier=-20)
    await fight.do(fight.gm, "gm rule", modifier=modifier)
    (shot,) = await shots(fight)
    assert (shot["chance"], shot["roll"], shot["outcome"]) == (chance, 71, outcome)


async def test_another_target_takes_the_same_wound_instead(fight):
    await shoot(fight, HIT)
    wounded = await state_of(fight, "Bandit 1")
    await fight.do(fight.gm, "gm rule", target="Bandit 2")
    assert (await state_of(fight, "Bandit 1"), await state_of(fight, "Bandit 2")) == ("unhurt", wounded)


async def test_location_and_damage(fight):
    await shoot(fight, MISS)
    await fight.do(fight.gm, "gm rule", location="left forearm", damage=3)
    (shot,) = await shots(fight)
    assert (shot["location"], shot["impact"], shot["injury"]) == ("left forearm", 3, 1)
    assert await state_of(fight, "Bandit 1") == "M1 left forearm"


async def test_damage_in_bands_comes_off_health_and_a_miss_gives_it_back(bands):
    await bands.do(bands.bob, "character defence", choice="ignore")
    await shoot(bands, HIT, "Bob", distance="10")
    await bands.do(bands.gm, "gm rule", damage=30)
    assert "health 0/12" in await state_of(bands, "Bob")
    await bands.do(bands.gm, "gm rule", damage=5)
    assert await state_of(bands, "Bob") == "health 7/12"
    await bands.do(bands.gm, "gm rule", outcome="miss")
    assert await state_of(bands, "Bob") == "health 12/12"
    assert "no hit locations" in (await bands.refuse(bands.gm, "gm rule", location="head")).text


async def test_later_shots_stand(fight):
    first = await shoot(fight, MISS)
    await fight.do(fight.gm, "gm rule", location="left calf", damage=2)
    await shoot(fight, MISS)
    await fight.do(fight.gm, "gm rule", location="right calf", damage=2)
    await fight.do(fight.gm, "gm rule", entry=first.entry, outcome="miss")
    assert [each["outcome"] for each in await shots(fight)] == ["miss", "hit"]
    assert await state_of(fight, "Bandit 1") == "M1 right calf"


async def test_a_waiting_shot_can_be_ruled_and_then_waits_no_more(fight):
    card = await shoot(fight, HIT, "Bob")
    await fight.do(fight.gm, "gm rule", modifier=-10)
    assert [(each["outcome"], each["chance"]) for each in await shots(fight)] == [("pending", 55)]
    assert "Dodge" in card.buttons
    await fight.do(fight.gm, "gm rule", outcome="miss")
    assert "Dodge" not in card.buttons + (await fight.do(fight.bob, "status")).buttons


async def test_a_players_shock_is_taken_back_too(fight):
    await shoot(fight, MISS, "Bob")
    fight.dice.load(shock=99)
    ruling = await fight.do(fight.gm, "gm rule", location="thorax", damage=16)
    await fight.click(fight.bob, ruling, "Take shock")
    assert re.match("stunned|incapacitated|unconscious|dead", await state_of(fight, "Bob"))
    await fight.do(fight.gm, "gm rule", outcome="miss")
    assert await state_of(fight, "Bob") == "unhurt"


async def test_a_volley_that_fell_on_nobody_needs_a_target_to_hit(fight):
    await fight.do(fight.ann, "volley", target="300 40")
    assert "target option" in (await fight.refuse(fight.gm, "gm rule", outcome="hit")).text
    await fight.do(fight.gm, "gm rule", target="Bandit 2", location="left calf", damage=2)
    assert await state_of(fight, "Bandit 2") == "M1 left calf"


async def test_on_a_card_of_several_shots_only_one_is_amended(fight):
    fight.dice.load(attack=[MISS, MISS])
    await fight.do(fight.gm, "shoot", character="Bandit", target="Straw Butt")
    assert "shot option" in (await fight.refuse(fight.gm, "gm rule", outcome="hit")).text
    assert "from 1 to 2" in (await fight.refuse(fight.gm, "gm rule", outcome="hit", shot=3)).text
    await fight.do(fight.gm, "gm rule", outcome="hit", shot=2)
    assert [each["outcome"] for each in await shots(fight)] == ["miss", "hit"]
    await fight.do(fight.gm, "gm rule", outcome="miss")
    assert [each["outcome"] for each in await shots(fight)] == ["miss", "miss"]


async def test_the_ruling_button_opens_a_form_for_the_gm_alone(fight):
    card = await shoot(fight, MISS)
    assert (await fight.click(fight.ann, card, "Ruling")).refused
    form = await fight.click(fight.gm, card, "Ruling")
    ruling = await fight.submit(fight.gm, form, outcome=["hit"], blow="left forearm 3", reason="Point blank")
    assert "Point blank" in ruling.public_text
    assert "Ann hits Bandit 1's left forearm" in card.text
    assert await state_of(fight, "Bandit 1") == "M1 left forearm"


async def test_a_ruling_stands_when_the_card_is_gone(fight):
    card = await shoot(fight, HIT)
    await fight.bot.get_channel(fight.channel.id).get_partial_message(card.messages[0].id).delete()
    assert "hit → miss" in (await fight.do(fight.gm, "gm rule", outcome="miss")).public_text
    assert await state_of(fight, "Bandit 1") == "unhurt"


async def test_the_card_is_found_again_after_a_restart(fight):
    card = await shoot(fight, HIT)
    await fight.restart()
    await fight.do(fight.gm, "gm rule", outcome="miss")
    assert card.messages[0].embeds[0].title == "Ann misses Bandit 1"


async def test_undoing_a_ruling_brings_the_shot_back_as_it_was(fight):
    card = await shoot(fight, HIT)
    before = (card.text, await shots(fight), await state_of(fight, "Bandit 1"))
    await fight.do(fight.gm, "gm rule", outcome="miss")
    await fight.do(fight.gm, "undo")
    assert (card.text, await shots(fight), await state_of(fight, "Bandit 1")) == before


async def test_a_ruling_that_sends_a_shot_to_someone_hidden_is_still_public(fight):
    await fight.do(fight.gm, "npc add", name="Lurker", hidden=True)
    card = await shoot(fight, HIT)
    ruling = await fight.do(fight.gm, "gm rule", target="Lurker", outcome="hit", reason="A rustle")
    assert "the target is something unseen" in ruling.public_text
    assert "Lurker" not in ruling.public_text + card.text
    assert ruling.messages[0].ephemeral
    assert "the target is Lurker" in ruling.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Say what to change"),
        ({"outcome": "miss", "damage": 3}, "A miss has no location or damage"),
        ({"entry": 1, "outcome": "hit"}, "not an attack"),
        ({"entry": 999, "outcome": "hit"}, "no entry #999"),
        ({"entry": 0, "outcome": "hit"}, "no entry #0"),
        ({"entry": -4, "outcome": "hit"}, "no entry #-4"),
        ({"target": "Ann"}, "is the attacker"),
        ({"location": "antler"}, "no location called"),
        ({"damage": -1}, "from 0 to 999"),
    ],
)
async def test_a_ruling_that_cannot_be_made_says_why(fight, options, cause):
    await shoot(fight, HIT)
    assert cause in (await fight.refuse(fight.gm, "gm rule", **options)).text


async def test_an_injury_level_in_a_ruling_is_not_read_as_impact(mastery):
    t = mastery
    t.dice.load(attack=22)
    shot = await t.do(t.ann, "shoot", target="Straw Butt")
    refusal = await t.submit(t.gm, await t.click(t.gm, shot, "Ruling"), blow="left forearm S3")
    assert refusal.refused
    assert "Edit and try again" in refusal.buttons


async def test_a_ruling_keeps_a_note_that_speaks_of_rulings(mastery):
    await mastery.do(mastery.ann, "shoot", target="Straw Butt", note="as per the GM's ruling")
    assert "as per the GM's ruling" in (await mastery.do(mastery.gm, "gm rule", outcome="miss")).text


async def test_a_wound_that_was_cleared_stays_cleared_and_the_card_says_so(either):
    t = either
    await t.do(t.bob, "character defence", choice="ignore")
    await fire(t, "Bob", {"attack": HIT, "zone": 1, "impact": 1, "shock": 5})
    await t.do(t.gm, "gm wound", character="Bob", action="clear")
    whole = await state_of(t, "Bob")
    assert "Put right since" in (await t.do(t.gm, "gm rule", modifier=1)).public_text
    assert await state_of(t, "Bob") == whole


async def test_a_waived_shock_is_not_asked_again(fight):
    await fight.do(fight.bob, "character defence", choice="ignore")
    card = await shoot(fight, HIT, "Bob")
    await fight.click(fight.gm, card, "Waive")
    ruling = await fight.do(fight.gm, "gm rule", modifier=5)
    assert "Take shock" not in ruling.buttons + card.buttons
    assert await state_of(fight, "Bob") == "G4 skull"


@pytest.mark.parametrize(
    ("template", "setback", "remedy"),
    [("archer", "broken string", "quiver repair"), ("gunner", "jam", "ready")],
)
async def test_a_setback_that_was_put_right_does_not_come_back(table, template, setback, remedy):
    t = table
    await t.set_up("bands", template)
    await goblins(t, stats="health 50")
    await t.pick(t.gm, await fire(t, "Gob", {"attack": 11}), setback)
    await t.refuse(t.ann, "shoot", target="Gob")
    await t.do(t.ann, remedy)
    await t.do(t.gm, "gm rule", damage=2)
    await t.do(t.ann, "shoot", target="Gob")


async def test_arrows_that_were_dropped_and_recovered_are_not_dropped_again(bands):
    t = bands
    await goblins(t, stats="health 50")
    await t.pick(t.gm, await fire(t, "Gob", {"attack": 11}), "drop ammunition")
    await t.do(t.gm, "gm end", keep="all")
    await t.do(t.ann, "recover")
    await t.do(t.gm, "gm rule", damage=2)
    assert await t.quiver(t.ann, "Arrow") == (11, 0, 0, 0)


@pytest.mark.parametrize("how", ["ruling", "undo"])
@pytest.mark.parametrize(
    ("ruleset", "blow", "state"), [("mastery", {"location": "skull"}, "dead"), ("bands", {}, "down")]
)
async def test_whoever_two_shots_each_killed_stays_down_without_the_first(table, ruleset, blow, state, how):
    t = table
    await t.set_up(ruleset)
    await goblins(t)
    cards = []
    for _ in range(2):
        cards.append(await fire(t, "Gob", {"attack": MISS, "shock": 51}))
        await t.do(t.gm, "gm rule", damage=30, **blow)
    if how == "ruling":
        await t.do(t.gm, "gm rule", entry=cards[0].entry, outcome="miss")
    else:
        await t.click(t.gm, await t.refuse(t.gm, "undo", entry=cards[0].entry), "Undo all 2")
    assert (await state_of(t, "Gob")).startswith(state)


async def test_a_collateral_draw_stands_when_another_of_the_crowd_leaves(bands):
    t = bands
    await goblins(t, 2)
    card = await fire(t, "Gob 1", {"attack": 22, "collateral": 2, "defence": MISS}, crowd="Bob, Gob 2")
    await t.click(t.gm, card, "Collateral")
    await t.do(t.gm, "npc remove", character="Gob 2")
    await t.click(t.bob, card, "Defend")
    assert "drawn among Gob 1, Bob and Gob 2, the shot goes to Bob" in card.text
    assert await state_of(t, "Bob") == "health 5/12"


async def test_another_target_does_not_have_the_first_ones_cover(either):
    t = either
    await goblins(t, 2)
    await t.do(t.gm, "gm modifier", name="cover", value=-30, target="Gob 1")
    await fire(t, "Gob 1", {"attack": 51})
    ruling = await t.do(t.gm, "gm rule", target="Gob 2")
    assert "miss → hit" in ruling.text
    assert "cover" not in ruling.text


async def test_the_card_lists_the_rulings_in_force_and_the_dice_can_be_had_back(fight):
    card = await shoot(fight, MISS, "Straw Butt")
    rolled = card.text
    await fight.do(fight.gm, "gm rule", location="left foot", damage=25)
    assert "it is a hit; the location is the left foot; the blow is set at 25" in card.text
    await fight.do(fight.gm, "gm rule", outcome="miss")
    await fight.do(fight.gm, "gm rule", outcome="hit")
    assert "left foot" not in card.text
    assert "25" not in card.text
    await fight.do(fight.gm, "gm rule", outcome="dice")
    assert card.text == rolled


async def test_an_unseen_shooters_note_and_a_reason_reach_the_table(either):
    t = either
    await bandits(t, hidden=True)
    card = await fire(t, "Ann", {"attack": MISS}, t.gm, character="Bandit", note="From the trees")
    assert "From the trees" in card.public_text
    assert "A gust" in (await t.do(t.gm, "gm rule", outcome="miss", reason="A gust")).public_text


async def test_only_the_last_ruling_on_an_attack_shows_it_and_an_undo_gives_that_back(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    t.dice.load(attack=98)
    await t.do(t.ann, "shoot", target="Bandit", distance="30")
    await t.do(t.gm, "gm rule", location="left calf", damage=8)
    first = public(t)[-1]
    assert "left calf" in text_of(first)
    await t.do(t.gm, "gm rule", outcome="miss")

    def now():
        return text_of(next(each for each in public(t) if each.id == first.id))

    assert "left calf" not in now()
    assert "The GM rules on" in now()
    await t.do(t.gm, "undo")
    assert "left calf" in now()


@pytest.mark.parametrize(
    ("since", "damage", "says", "sheet"),
    [
        (None, 9, "Ann is left with 3 health.", 3),
        (None, 12, "Ann goes down", 0),
        ({"action": "heal", "amount": "4"}, 9, "Ann has 7 health, counting what has happened since.", 7),
        ({"action": "heal", "amount": "4"}, 12, "Ann has 4 health, counting what has happened since.", 4),
        ({"amount": "2"}, 9, "Ann has 1 health, counting what has happened since.", 1),
        ({"amount": "6"}, 9, "Ann is down, counting what has happened since.", 0),
    ],
)
async def test_a_late_ruling_in_bands_agrees_with_the_sheet(bands, since, damage, says, sheet):
    t = bands
    fall = await t.do(t.gm, "gm wound", character="Ann", impact="5")
    if since:
        await t.do(t.gm, "gm wound", character="Ann", **since)
    ruled = await t.do(t.gm, "gm rule", entry=fall.entry, damage=damage)
    for card in (ruled.text, fall.text):
        assert says in card
        assert ("left with" in card) == ("left with" in says)
        assert ("down" in card) == (sheet == 0)
    assert f"health {sheet}/12" in (await t.do(t.ann, "character show")).text
