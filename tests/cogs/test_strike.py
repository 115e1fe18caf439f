"""/strike, /cover and /gm wound impact, through the real commands."""

import pytest

from rules.engine import limits


@pytest.fixture
async def duel(mastery):
    """Ann is within a bandit's reach, and Bob is far off."""
    await mastery.do(mastery.gm, "npc add", name="Bandit", template="bandit", position="5")
    await mastery.do(mastery.ann, "move", to="0")
    await mastery.do(mastery.bob, "move", to="-60")
    return mastery


async def strikes(table):
    found = [each for each in await table.log(table.gm) if each["kind"] == "strike"]
    return [(each["actor"], each["target"], each["outcome"], each["void"]) for each in found]


async def both_are_hit(table):
    card = await table.do(table.gm, "strike", character="Bandit", target="Ann")
    table.dice.load(attack=11, defence=12, impact=[6, 6], shock=[1, 1])
    await table.click(table.ann, card, "Counterstrike: Longbow 100")
    return card


async def test_a_strike_is_logged_with_a_shots_fields_and_its_mode(duel):
    duel.dice.load(attack=11, defence=98, impact=3, shock=1)
    await duel.do(duel.ann, "strike", target="Bandit", mode="cut", note="Have at you")
    await duel.do(duel.bob, "shoot", target="Bandit")
    await duel.do(duel.gm, "gm rule", outcome="hit")
    strike, shot, _ = (await duel.log(duel.gm))[-3:]
    assert set(strike) >= {*shot, "mode"}
    assert [strike[key] for key in ("kind", "weapon", "mode", "chance", "roll", "outcome", "note")] == [
        "strike", "Dagger", "cut", 40, 11, "hit", "Have at you",
    ]  # fmt: skip


async def test_strike_again_is_the_strikers_and_works_once(duel):
    duel.dice.load(attack=[61, 62], defence=[11, 11])
    card = await duel.do(duel.ann, "strike", target="Bandit", mode="kick")
    assert (await duel.click(duel.bob, card, "Strike again")).refused
    assert "Kick" in (await duel.click(duel.ann, card, "Strike again")).public_text
    assert "Strike again" not in card.buttons
    assert await strikes(duel) == [("Ann", "Bandit", "miss", False)] * 2


async def test_a_strike_out_of_reach_offers_to_close_and_leaves_cover(duel):
    await duel.do(duel.bob, "cover", height="low")
    refusal = await duel.refuse(duel.bob, "strike", target="Bandit")
    assert "65 ft away" in refusal.text
    duel.dice.load(attack=61, defence=11)
    assert "Bob leaves cover" in (await duel.click(duel.bob, refusal, "Close and strike")).public_text
    assert await strikes(duel) == [("Bob", "Bandit", "miss", False)]


async def test_a_counterstrike_is_a_further_record_and_is_undone_with_the_attack(duel):
    before = (await duel.do(duel.gm, "npc show", character="Bandit")).text
    card = await both_are_hit(duel)
    assert "Ann's counterstrike hits Bandit's" in card.text
    assert await strikes(duel) == [("Bandit", "Ann", "hit", False), ("Ann", "Bandit", "hit", False)]
    assert (await duel.do(duel.gm, "npc show", character="Bandit")).text != before
    await duel.do(duel.gm, "undo", entry=card.entry)
    assert (await duel.do(duel.gm, "npc show", character="Bandit")).text == before
    assert "unhurt" in (await duel.do(duel.ann, "character show")).text


async def test_a_counterstrike_at_an_npc_who_has_left_says_why_there_is_no_blow(duel):
    card = await duel.do(duel.gm, "strike", character="Bandit", target="Ann")
    await duel.do(duel.gm, "npc remove", character="Bandit")
    duel.dice.load(attack=11, defence=12, impact=6, shock=1)
    await duel.click(duel.ann, card, "Counterstrike: Longbow 100")
    assert "Ann would land a counterstrike, but their attacker has left" in card.text
    assert await strikes(duel) == [("Bandit", "Ann", "hit", False)]


async def test_a_counterstrike_that_landed_still_reads_so_when_ruled_on_after_the_npc_has_left(duel):
    card = await both_are_hit(duel)
    await duel.do(duel.gm, "npc remove", character="Bandit")
    await duel.do(duel.gm, "gm rule", entry=card.entry, modifier=1)
    assert "Ann's counterstrike hits Bandit's" in card.text


async def test_a_late_ruling_on_the_level_spares_the_target_of_an_npc_who_has_left(duel):
    card = await both_are_hit(duel)
    await duel.do(duel.gm, "npc remove", character="Bandit")
    await duel.do(duel.gm, "gm rule", entry=card.entry, level="marginal failure", reason="Fate")
    assert await strikes(duel) == [("Bandit", "Ann", "miss", False), ("Ann", "Bandit", "hit", False)]
    assert "unhurt" in (await duel.do(duel.ann, "character show")).text
    assert "Strike again" not in card.buttons


async def test_a_group_shares_out_its_targets(bands):
    await bands.do(bands.gm, "npc add", name="Gob", template="bandit", count=4)
    card = await bands.do(bands.gm, "strike", character="Gob", target="party")
    assert [each["target"] for each in await bands.log(bands.gm) if each["id"] == card.entry] == [
        "Ann", "Bob", "Ann", "Bob",
    ]  # fmt: skip


async def test_a_throw_at_arms_length_offers_a_strike_that_spends_nothing(table):
    await table.set_up("bands", "skirmisher")
    refusal = await table.refuse(table.ann, "shoot", target="Straw Butt", weapon="Javelin", distance="1")
    table.dice.load(attack=12)
    await table.click(table.ann, refusal, "Strike with it")
    assert await strikes(table) == [("Ann", "Straw Butt", "hit", False)]
    assert await table.quiver(table.ann, "Javelin") == (4, 0, 0, 0)


async def test_the_odds_of_a_strike_spend_nothing(duel):
    before = await duel.stored()
    for options in ({"strike": True}, {"weapon": "Dagger"}):
        odds = await duel.do(duel.ann, "odds", target="Bandit", **options)
        assert (odds.private, "40.0% to hit" in odds.text) == (True, True)
    assert await duel.stored() == before


async def test_cover_is_on_the_status_the_map_the_odds_and_the_card(duel):
    await duel.do(duel.gm, "cover", character="Bandit", height="high")
    status = await duel.do(duel.bob, "status")
    assert "in high cover" in status.text
    assert "high cover" in status.messages[0].attachments[0].description
    assert "high cover" in (await duel.do(duel.bob, "odds", target="Bandit")).text
    duel.dice.load(attack=11, defence=98, zone=1)
    assert (
        "Bandit's cover stops Bob's shot"
        in (await duel.do(duel.bob, "shoot", target="Bandit", at="torso")).text
    )


async def test_a_fall_is_a_wound_with_shock_and_is_not_called_a_hit(mastery):
    mastery.dice.load(impact=[4, 5], shock=98)
    card = await mastery.do(
        mastery.gm, "gm wound", character="Ann", impact="2d6+2", aspect="blunt", location="skull"
    )
    assert card.messages[0].embeds[0].title == "Ann is unconscious"
    assert "Ann takes a serious wound (S3) to the skull." in card.text
    assert "Take shock" in card.buttons


async def test_harm_to_several_names_each_on_the_gms_card_and_for_a_ruling(bands):
    await bands.do(bands.gm, "npc add", name="Gob", template="bandit", count=2)
    card = await bands.do(bands.gm, "gm wound", character="Gob", impact="7")
    secret = card.messages[0].embeds[0].description
    assert (secret.count("Damage 7"), "Gob 1" in secret, "Gob 2" in secret) == (2, True, True)
    assert "Damage 7" not in card.public_text
    assert "1 (Gob 1) or 2 (Gob 2)" in (await bands.refuse(bands.gm, "gm rule", damage=1)).text


async def test_a_modifier_and_a_condition_end_as_the_rounds_pass(bands):
    await bands.do(bands.gm, "turn order", names="Ann, Bob")
    await bands.do(bands.gm, "gm modifier", name="fog", value=-10, rounds=1)
    await bands.do(bands.gm, "gm condition", character="Bob", condition="prone", rounds=1)
    assert "no longer" not in (await bands.do(bands.gm, "turn next")).text
    card = await bands.do(bands.gm, "turn next")
    assert "no longer has fog" in card.text
    assert "Bob is no longer prone" in card.text


BAD_INPUT = [
    ("strike", {"target": "Ann"}, "cannot strike themselves"),
    ("strike", {"target": "Nobody"}, "no target called “Nobody”"),
    ("strike", {"target": "party"}, "One attacker has one target"),
    ("strike", {"target": "Bandit, Bob"}, "One attacker has one target"),
    ("strike", {"target": "Bandit", "weapon": "Banana"}, "can strike with Dagger"),
    ("strike", {"target": "Bandit", "mode": "waltz"}, "no mode called “waltz”"),
    ("strike", {"target": "Bandit", "at": "wing"}, "no part of Bandit called “wing”"),
    ("strike", {"target": "Bandit", "modifier": 1000}, "not 1,000"),
    ("strike", {"target": "Bandit", "roll": 101}, "from 1 to 100"),
    ("strike", {"target": "Bandit", "note": "x" * (limits.NOTE + 1)}, "1,000 characters"),
    ("cover", {"height": "none"}, "not in cover"),
    ("gm wound", {"impact": "lots", "aspect": "blunt"}, "“lots” is not a dice expression"),
    ("gm wound", {"impact": "-3", "aspect": "blunt"}, "cannot be negative"),
    ("gm wound", {"impact": "21d6", "aspect": "blunt"}, "from 1 to 20"),
    ("gm wound", {"impact": "3"}, "aspect"),
    ("gm wound", {"impact": "3", "aspect": "acid"}, "no aspect called “acid”"),
    ("gm wound", {"impact": "3", "aspect": "fire", "location": "wing"}, "no location called “wing”"),
    ("gm wound", {"impact": "3", "aspect": "fire", "amount": "S2"}, "either an impact"),
    ("gm wound", {"aspect": "fire"}, "Give the injury level as the amount"),
    ("gm condition", {"condition": "prone", "rounds": 0}, "from 1 to 100"),
]


async def test_bad_input_is_refused_with_its_cause(duel):
    for command, options, cause in BAD_INPUT:
        assert cause in (await duel.refuse(duel.gm, command, character="Ann", **options)).text
