"""The GM amends a shot."""

import re

import pytest

HIT, MISS = 12, 99


@pytest.fixture
async def fight(mastery):
    """Two bandits who make no defence and wear nothing, and whose shock test all but fails."""
    await mastery.do(mastery.gm, "npc add", name="Bandit", count=2, stats="shock 5", gear="Longbow 50")
    await mastery.do(mastery.gm, "npc edit", character="Bandit", defence="ignore")
    return mastery


async def shoot(table, roll, target="Bandit 1", **options):
    table.dice.load(d100=[roll, 51, 51], d12=12, d6=1)
    return await table.do(table.ann, "shoot", target=target, **{"distance": "60"} | options)


async def shots(table):
    return [each for each in await table.log(table.gm) if each["kind"] == "shot"]


async def state_of(table, name):
    return (await table.do(table.gm, "character show", character=name)).messages[0].embeds[0].fields[-1].value


async def test_a_hit_ruled_a_miss_takes_back_the_wound_the_shock_and_where_the_shaft_went(fight):
    card = await shoot(fight, HIT, at="head")
    assert re.fullmatch(
        r"(stunned|incapacitated|unconscious|dead)\n.*G4 .*", await state_of(fight, "Bandit 1"), re.S
    )

    ruling = await fight.do(fight.gm, "gm rule", outcome="miss", reason="A tree was in the way")

    assert "hit → miss" in ruling.public_text
    assert "A tree was in the way" in ruling.public_text
    assert card.messages[0].embeds[0].title == "Miss"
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

    fight.dice.load(d12=1, d10=1, d100=1)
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
    fight.dice.load(d100=[99, 99])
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
    fight.dice.load(d100=[MISS, MISS])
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
    assert "left forearm" in card.messages[0].embeds[0].title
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
    assert card.messages[0].embeds[0].title == "Miss"


async def test_undoing_a_ruling_brings_the_shot_back_as_it_was(fight):
    card = await shoot(fight, HIT)
    before = (card.text, await shots(fight), await state_of(fight, "Bandit 1"))
    await fight.do(fight.gm, "gm rule", outcome="miss")
    await fight.do(fight.gm, "undo")
    assert (card.text, await shots(fight), await state_of(fight, "Bandit 1")) == before


async def test_a_ruling_that_sends_a_shot_to_someone_hidden_is_still_public(fight):
    await fight.do(fight.gm, "npc add", name="Lurker", hidden=True)
    card = await shoot(fight, HIT)
    ruling = await fight.do(fight.gm, "gm rule", target="Lurker", outcome="hit", reason="Lurker steps out")
    assert "the target is something unseen" in ruling.public_text
    assert "Lurker" not in ruling.public_text + card.text
    assert ruling.messages[0].ephemeral
    assert "the target is Lurker" in ruling.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Say what to change"),
        ({"outcome": "miss", "damage": 3}, "A miss has no location or damage"),
        ({"entry": 1, "outcome": "hit"}, "not a shot"),
        ({"entry": 999, "outcome": "hit"}, "no entry #999"),
        ({"entry": -4, "outcome": "hit"}, "no entry #-4"),
        ({"target": "Ann"}, "is the shooter"),
        ({"location": "antler"}, "no location called"),
        ({"damage": -1}, "from 0 to 999"),
    ],
)
async def test_a_ruling_that_cannot_be_made_says_why(fight, options, cause):
    await shoot(fight, HIT)
    assert cause in (await fight.refuse(fight.gm, "gm rule", **options)).text


async def test_a_gm_may_allow_a_shot_that_the_rules_refuse(bands):
    refusal = await bands.refuse(bands.ann, "shoot", target="Straw Butt", distance="91")
    await bands.refuse(bands.ann, "shoot", target="Straw Butt", distance="91", allow=True)
    request = await bands.click(bands.ann, refusal, "Ask the GM")
    assert (await bands.click(bands.ann, request, "Allow")).refused
    assert await bands.quiver(bands.ann, "Arrow") == (12, 0, 0, 0)
    await bands.click(bands.gm, request, "Allow")
    assert "allowed by the gm" in request.text.lower()
    assert await bands.quiver(bands.ann, "Arrow") == (11, 0, 0, 1)
