"""The card of one attack."""

from cogs.cards.card import Tone
from tests.support.scenes import HIT, MISS, bandits, fire, goblins


async def test_a_hit_on_someone_else_names_them_at_the_top(bands):
    await bandits(bands, 2)
    bands.dice.load(attack=22, defence=MISS, collateral=2)
    reply = await bands.do(bands.ann, "shoot", target="Bandit 1", distance="9", crowd="Bandit 2")
    await bands.click(bands.gm, reply, "Collateral")
    assert "Ann → Bandit 1, striking Bandit 2\nBandit 2 takes a" in reply.text


async def test_a_defence_that_was_beaten_is_not_called_a_success(mastery):
    await bandits(mastery)
    mastery.dice.load(attack=10, defence=11)
    text = (await mastery.do(mastery.ann, "shoot", target="Bandit", distance="20")).text
    assert "Bandit tries to dodge, but it is not enough." in text


async def test_a_shot_that_passive_defense_stopped_says_so(bands):
    await bands.do(bands.gm, "npc add", name="Gob", stats="passive_defense 2")
    card = await fire(bands, "Gob", {"attack": 54, "defence": MISS})
    assert "Gob's Passive Defense stops Ann" in card.text


async def test_the_count_follows_the_magazine_and_a_setback(table):
    t = table
    await t.set_up("bands", "gunner")
    card = await fire(t, "Straw Butt", {"attack": 88, "dropped": 3})
    assert "23 × Pistol Round left, 7 in the magazine" in card.text
    await t.pick(t.gm, card, "drop ammunition")
    assert "20 × Pistol Round left, 7 in the magazine" in card.text
    card = await fire(t, "Straw Butt", {"attack": 88})
    await t.pick(t.gm, card, "run dry")
    assert "19 × Pistol Round left, 0 in the magazine" in card.text


async def test_nobody_falls_or_drops_a_thing_twice(mastery):
    t = mastery
    await bandits(t)
    await t.do(t.gm, "gm condition", character="Bandit", condition="prone")
    t.dice.load(shock=5)
    leg = await t.do(t.gm, "gm wound", character="Bandit", impact="18", location="left calf", aspect="blunt")
    assert "Impact 18 (blunt)." in leg.text
    assert "prone" not in leg.text
    assert "feet" not in leg.text
    await t.do(t.gm, "npc add", name="Gob", template="bandit")
    dice = {"attack": HIT, "defence": 100, "defence_fumble": 99, "zone": 3, "impact": 12, "shock": 5}
    arm = await fire(t, "Gob", dice, at="arms")
    assert "(G4)" in arm.text
    assert arm.text.count("drops what they hold") == 1


async def test_a_failed_shock_test_is_not_called_withstanding(mastery):
    t = mastery
    await goblins(t)
    t.dice.load(shock=51)
    card = await t.do(t.gm, "gm wound", character="Gob", impact="12", location="right foot", aspect="blunt")
    assert "fails the shock test" in card.public_text


async def test_a_tie_is_explained_and_the_sums_follow_the_story(mastery):
    await bandits(mastery)
    card = await fire(mastery, "Bandit", {"attack": 10, "defence": 30})
    assert card.text.splitlines()[1:6] == [
        "Bandit dodges Ann",
        "Bandit's dodge is critical too, and wins the tie.",
        "",
        "Longbow 100 · Standard Arrow · 20 ft · point blank",
        "Archery 65. Rolled 10: critical success.",
    ]


async def test_a_counterstrike_that_fells_is_a_hit_everywhere(mastery):
    t = mastery
    await bandits(t, position="3")
    await t.do(t.ann, "move", to="0")
    card = await t.do(t.gm, "strike", character="Bandit", target="Ann")
    t.dice.load(attack=MISS, defence=HIT, zone=1, part=1, location=1, impact=6, shock=MISS)
    await t.click(t.ann, card, "Counterstrike: Longbow 100")
    embed = card.messages[0].embeds[0]
    assert (embed.title, embed.colour.value) == ("Ann fells Bandit", Tone.HIT)
    log = (await t.do(t.ann, "log")).text
    assert "Bandit misses Ann. Ann's counterstrike hits Bandit's skull" in log
    assert "Ann fells Bandit." in log
    assert "miss; 1 counterstrike hit" in (await t.do(t.gm, "undo", entry=card.entry)).public_text


async def test_a_player_sees_that_their_evasion_counted(either):
    t = either
    await bandits(t)
    await t.do(t.ann, "evade")
    card = await fire(t, "Ann", {"attack": MISS}, t.gm, character="Bandit")
    assert "Ann is evading: −2" in card.public_text


async def test_nobody_is_felled_twice(mastery):
    t = mastery
    await goblins(t)
    await t.do(t.gm, "gm condition", character="Gob", condition="unconscious")
    card = await fire(t, "Gob", {"attack": HIT, "zone": 1, "part": 1, "location": 1, "impact": 1, "shock": 1})
    assert card.messages[0].embeds[0].title == "Gob takes a serious wound (S2)"
    assert "Gob is still unconscious." in card.text
