"""/odds."""

from tests.support.scenes import ARROW, bandits, crossbowman


async def test_odds_list_only_the_aims_that_change_something(mastery):
    await bandits(mastery)
    await mastery.do(mastery.gm, "npc add", name="Knight", template="man-at-arms")
    assert "If you aim" not in (await mastery.do(mastery.ann, "odds", target="Bandit", distance="20")).text
    armoured = await mastery.do(mastery.gm, "odds", target="Knight", distance="20", character="Ann")
    assert "If you aim\nAs it is" in armoured.text


async def test_odds_gather_damage_into_ranges(bands):
    text = (await bands.do(bands.ann, "odds", target="Straw Butt")).text
    rows = [line for line in text.splitlines() if " damage: " in line]
    assert len(rows) == 3
    assert f"{sum(float(row.split()[-1][:-1]) for row in rows):.1f}% to hit" in text


async def test_odds_say_that_the_shooter_is_stunned_and_out_of_arrows(mastery):
    t = mastery
    await t.do(t.gm, "gm condition", character="Ann", condition="stunned")
    await t.do(t.ann, "quiver set", item=ARROW, count=0)
    text = (await t.do(t.ann, "odds", target="Straw Butt")).text
    assert "13.0% to hit" in text
    assert "Ann is stunned" in text
    assert f"no {ARROW} left" in text


async def test_odds_say_that_the_weapon_is_not_loaded(either):
    cy, _ = await crossbowman(either)
    assert "not loaded" in (await either.do(cy, "odds", target="Straw Butt")).text


async def test_a_table_that_calls_its_rolls_is_shown_the_success_target_and_no_percentage(bands):
    await bands.do(bands.gm, "gm settings", name="exchange", value="called")
    odds = await bands.do(bands.ann, "odds", target="Bob", distance="20")
    assert odds.messages[0].embeds[0].title == "Success Target 60"
    assert "%" not in odds.text
    assert not odds.messages[0].attachments
