"""/gm: settings, modifiers, wounds and the end of an encounter."""

import pytest

from tests.support.scenes import HIT, MISS, bandits, fire, goblins, shots, state_of


async def chance(table, who, target, **options):
    table.dice.load(attack=12)
    await table.do(who, "shoot", target=target, distance="30", **options)
    return (await table.log(table.gm))[-1]["chance"]


async def test_a_house_rule_takes_effect_and_is_reset(bands):
    await bands.do(bands.gm, "npc add", name="Thug", stats="health 99")
    await bands.do(bands.gm, "evade", character="Thug")
    assert await chance(bands, bands.ann, "Thug") == 60 - 5 * 4
    await bands.do(bands.gm, "gm settings", name="evasion step", value="1")
    await bands.restart()
    assert await chance(bands, bands.ann, "Thug") == 60 - 4
    await bands.refuse(bands.gm, "gm settings", name="evasion_step", value="lots")
    await bands.do(bands.gm, "gm settings", name="evasion_step", reset=True)
    assert await chance(bands, bands.ann, "Thug") == 60 - 5 * 4


async def test_standing_modifiers_apply_where_they_are_put_until_the_end(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit")
    await mastery.do(mastery.gm, "gm modifier", name="fog", value=-20)
    await mastery.do(mastery.gm, "gm modifier", name="blessed", value=5, shooter="Ann")
    await mastery.do(mastery.gm, "gm modifier", name="cover", value=-10, target="Bandit")
    assert await chance(mastery, mastery.ann, "Bandit") == 65 - 20 + 5 - 10
    assert await chance(mastery, mastery.bob, "Straw Butt") == 65 - 20
    await mastery.do(mastery.gm, "gm modifier", name="Fog", value=0)
    assert await chance(mastery, mastery.ann, "Straw Butt") == 65 + 5
    await mastery.do(mastery.gm, "gm end", fled="none")
    assert await chance(mastery, mastery.ann, "Straw Butt") == 65


async def test_a_wound_is_cleared_by_its_location_and_healed_by_its_level(mastery):
    t = mastery
    for location in ("left foot", "right thigh"):
        await t.do(t.gm, "gm wound", character="Ann", amount="S2", location=location)
    await t.do(t.gm, "gm wound", character="Ann", action="clear", location="left foot")
    assert await state_of(t, "Ann") == "S2 right thigh"
    await t.do(t.gm, "gm wound", character="Ann", action="heal", amount="S2")
    assert await state_of(t, "Ann") == "unhurt"


async def test_a_shock_that_waits_stops_its_character_and_is_applied_at_the_end(mastery):
    t = mastery
    await bandits(t)
    t.dice.load(shock=99)
    await t.do(t.gm, "gm wound", character="Ann", impact="30", location="skull", aspect="blunt")
    assert "shock to take: dead" in await state_of(t, "Ann")
    for command, options in {
        "shoot": {"target": "Straw Butt"},
        "strike": {"target": "Bandit"},
        "move": {"to": "5"},
        "aim": {"at": "legs"},
        "evade": {},
        "ready": {},
    }.items():
        assert "Take shock" in (await t.refuse(t.ann, command, **options)).buttons
    assert "Ann takes the shock that was waiting, and is dead" in (await t.do(t.gm, "gm end")).public_text


async def test_the_end_says_whom_a_waiting_shot_brought_down(bands):
    t = bands
    await t.do(t.gm, "gm wound", character="Bob", amount="11")
    await fire(t, "Bob", {"attack": HIT, "defence": MISS})
    assert "Bob takes the shot that was waiting, and is down" in (await t.do(t.gm, "gm end")).public_text


@pytest.mark.parametrize(
    ("command", "options"), [("npc remove", {"character": "Gob"}), ("gm end", {"fled": "none"})]
)
async def test_a_called_hit_whose_damage_was_never_entered_says_so(bands, command, options):
    t = bands
    await t.do(t.gm, "gm settings", name="exchange", value="called")
    await goblins(t)
    card = await fire(t, "Gob", {})
    await t.click(t.ann, card, "Success")
    await t.do(t.gm, command, **options)
    assert "the damage was never entered" in card.text
    assert "damage" not in (await shots(t))[0]


async def test_a_blow_that_does_nothing_is_called_harmless(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Troll", hide=20)
    reply = await t.do(t.gm, "gm wound", character="Troll", impact="2", aspect="blunt", location="abdomen")
    assert "harmless blow to the abdomen" in reply.text.lower()
