"""/undo and /log."""

import pytest

from tests.support.scenes import ARROW, HIT, MISS, bandits, fire


async def voided(table):
    return [each["id"] for each in await table.log(table.gm) if each["void"]]


async def test_undo_defaults_to_ones_own_latest(mastery):
    anns = await mastery.do(mastery.ann, "quiver add", item=ARROW, count=5)
    bobs = await mastery.do(mastery.bob, "quiver add", item=ARROW, count=7)
    undo = await mastery.do(mastery.ann, "undo")
    assert f"#{anns.entry}" in undo.public_text
    assert "Void" in anns.text
    assert await mastery.quiver(mastery.ann, ARROW) == (12, 0, 0, 0)
    await mastery.do(mastery.gm, "undo")
    assert await voided(mastery) == [anns.entry, bobs.entry]


async def test_what_cannot_be_undone_says_why(mastery):
    card = await mastery.do(mastery.ann, "evade")
    assert "someone else's" in (await mastery.refuse(mastery.bob, "undo", entry=card.entry)).text
    undo = await mastery.do(mastery.ann, "undo")
    for entry, cause in (
        (card.entry, "void already"),
        (undo.entry, "cannot be undone"),
        (1, "cannot be undone"),
        (0, "no entry #0"),
        (2**53 - 1, "no entry"),
    ):
        assert cause in (await mastery.refuse(mastery.gm, "undo", entry=entry)).text
    assert "nothing here" in (await mastery.refuse(mastery.member("Cy"), "undo")).text


async def test_undoing_a_shot_gives_back_the_aim_and_the_loaded_bolt(table):
    await table.set_up("bands", "crossbowman")
    await table.do(table.ann, "aim", ap=2)
    table.dice.load(attack=12)
    card = await table.do(table.ann, "shoot", target="Straw Butt")
    await table.do(table.gm, "undo")
    assert "Void" in card.text
    assert card.buttons == []
    assert await table.quiver(table.ann, "Bolt") == (11, 1, 0, 0)
    assert "aiming (2 AP)" in (await table.do(table.ann, "status")).text


async def test_undoing_a_hit_on_someone_already_down_leaves_them_down(bands):
    await bands.do(bands.gm, "gm wound", character="Bob", amount="12")
    bands.dice.load(attack=12)
    await bands.do(bands.ann, "shoot", target="Bob", distance="5")
    await bands.do(bands.gm, "undo")
    assert "health 0/12" in (await bands.do(bands.bob, "character show")).text
    await bands.do(bands.gm, "undo")
    assert "health 12/12" in (await bands.do(bands.bob, "character show")).text


async def test_a_shot_is_undone_with_its_defence_in_one_step(mastery):
    card = await mastery.do(mastery.ann, "shoot", target="Bob", distance="30")
    mastery.dice.load(attack=12, defence=99)
    await mastery.click(mastery.bob, card, "Dodge")
    await mastery.do(mastery.gm, "undo")
    assert "Void" in card.text
    assert "unhurt" in (await mastery.do(mastery.bob, "character show")).text
    assert "Waiting" not in (await mastery.do(mastery.gm, "status")).text


async def test_dependents_are_listed_and_offered_and_the_rest_stand(mastery):
    added = await mastery.do(mastery.gm, "npc add", name="Bandit")
    shot = await mastery.do(mastery.ann, "shoot", target="Bandit", distance="30")
    await mastery.do(mastery.bob, "shoot", target="Straw Butt")
    refusal = await mastery.refuse(mastery.gm, "undo", entry=added.entry)
    assert f"#{shot.entry} (Ann hits Bandit" in refusal.text
    await mastery.click(mastery.gm, refusal, "Undo all 2")
    assert await voided(mastery) == [added.entry, shot.entry]
    assert await mastery.quiver(mastery.ann, ARROW) == (12, 0, 0, 0)
    assert await mastery.quiver(mastery.bob, ARROW) == (11, 0, 0, 1)


async def test_a_gift_that_has_been_spent_takes_the_shot_with_it(mastery):
    await mastery.do(mastery.bob, "quiver set", item=ARROW, count=0)
    gift = await mastery.do(mastery.ann, "quiver give", to="Bob", item=ARROW, count=1)
    shot = await mastery.do(mastery.bob, "shoot", target="Straw Butt")
    request = await mastery.do(mastery.ann, "undo")
    assert f"#{shot.entry}" in request.public_text
    await mastery.click(mastery.gm, request, "Approve")
    assert await voided(mastery) == [gift.entry, shot.entry]
    assert await mastery.quiver(mastery.bob, ARROW) == (0, 0, 0, 0)


async def test_a_shot_depends_on_the_load_it_spent_though_the_weapon_is_loaded_again(table):
    await table.set_up("bands", "crossbowman")
    cards = []
    for command in ("shoot", "ready", "shoot", "ready"):
        table.dice.load(attack=12)
        cards.append(
            await table.do(table.ann, command, **{"target": "Straw Butt"} if command == "shoot" else {})
        )
    refusal = await table.refuse(table.gm, "undo", entry=cards[1].entry)
    await table.click(table.gm, refusal, "Undo all 3")
    assert await voided(table) == [card.entry for card in cards[1:]]
    assert await table.quiver(table.ann, "Bolt") == (11, 0, 0, 1)


async def test_nobody_rerolls_a_miss_without_the_gm(mastery):
    mastery.dice.load(attack=99)
    shot = await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    request = await mastery.do(mastery.ann, "undo")
    assert f"<@{mastery.gm.id}>" in request.public_text
    assert "asked about" in (await mastery.refuse(mastery.ann, "undo")).text
    assert (await mastery.click(mastery.ann, request, "Approve")).refused
    await mastery.click(mastery.gm, request, "Refuse")
    assert await voided(mastery) == []

    request = await mastery.do(mastery.ann, "undo")
    await mastery.restart()
    await mastery.click(mastery.gm, request, "Approve")
    assert await voided(mastery) == [shot.entry]
    assert request.buttons == []


async def test_a_shot_that_still_waits_is_the_players_to_take_back(mastery):
    shot = await mastery.do(mastery.ann, "shoot", target="Bob", distance="30")
    await mastery.do(mastery.ann, "undo")
    assert await voided(mastery) == [shot.entry]


async def test_a_miss_called_at_the_table_needs_the_gm_too(bands):
    await bands.do(bands.gm, "gm settings", name="exchange", value="called")
    card = await bands.do(bands.ann, "shoot", target="Bob", distance="10")
    await bands.click(bands.ann, card, "Failure")
    assert "Approve" in (await bands.do(bands.ann, "undo")).buttons
    assert await voided(bands) == []


async def test_a_request_lapses_with_the_character_who_made_it(bands):
    refusal = await bands.refuse(bands.ann, "shoot", target="Straw Butt", distance="91")
    await bands.click(bands.ann, refusal, "Ask the GM")
    await bands.do(bands.gm, "undo", entry=2)
    assert "Waiting" not in (await bands.do(bands.gm, "status")).text


async def test_undoing_the_end_of_an_encounter_brings_it_all_back(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit", template="bandit", position="60")
    await mastery.do(mastery.gm, "shoot", character="Bandit", target="Ann", distance="60")
    before = (await mastery.do(mastery.gm, "status")).text
    end = await mastery.do(mastery.gm, "gm end")
    await mastery.do(mastery.gm, "undo", entry=end.entry)
    after = await mastery.do(mastery.gm, "status")
    assert after.text.partition("Latest")[0] == before.partition("Latest")[0]
    assert "Dodge" in after.buttons


async def test_the_log_does_not_wound_the_straw_butt(mastery):
    mastery.dice.load(attack=11, zone=6, part=1, location=1)
    await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    assert "Ann hits Straw Butt's thorax." in (await mastery.do(mastery.ann, "log")).text


@pytest.mark.parametrize(("ruleset", "label"), [("mastery", "Ignore"), ("bands", "Passive")])
async def test_undo_after_an_answer_takes_back_the_answer_and_not_the_move(table, ruleset, label):
    t = table
    await t.set_up(ruleset)
    await bandits(t)
    await t.do(t.ann, "move", to="10")
    card = await fire(t, "Ann", {"attack": HIT}, t.gm, character="Bandit")
    await t.click(t.ann, card, label)
    request = await t.do(t.ann, "undo")
    assert f"Answer to #{card.entry} for Ann" in request.text
    await t.click(t.gm, request, "Approve")
    assert await voided(t) == [card.entry + 1]
    assert label in card.buttons


async def test_a_gms_own_answer_is_undone_alone(mastery):
    t = mastery
    card = await fire(t, "Bob", {"attack": MISS})
    await t.click(t.gm, card, "Ignore")
    await t.do(t.gm, "undo")
    assert await voided(t) == [card.entry + 1]


@pytest.mark.parametrize("allowed", [False, True])
async def test_undo_after_asking_the_gm_does_not_take_back_something_older(bands, allowed):
    t = bands
    move = await t.do(t.ann, "move", to="10")
    refusal = await t.refuse(t.ann, "shoot", target="Straw Butt", distance="91")
    request = await t.click(t.ann, refusal, "Ask the GM")
    if allowed:
        await t.click(t.gm, request, "Allow")
    assert f"give its number: {move.entry}" in (await t.refuse(t.ann, "undo")).text


async def test_undo_finds_a_ruling_that_was_made_from_the_parent_channel(either):
    t = either
    card = await fire(t, "Straw Butt", {"attack": HIT}, channel=await t.thread())
    ruling = await t.do(t.gm, "gm rule", entry=card.entry, outcome="miss")
    await t.do(t.gm, "undo")
    assert await voided(t) == [ruling.entry]


async def test_undo_keeps_a_quiver_within_its_limit(mastery):
    t, zeroes = mastery, []
    for _ in range(2):
        await t.do(t.ann, "quiver set", item=ARROW, count=9999)
        zeroes.append(await t.do(t.ann, "quiver set", item=ARROW, count=0))
    await t.do(t.ann, "undo", entry=zeroes[1].entry)
    assert "9,999" in (await t.refuse(t.ann, "undo", entry=zeroes[0].entry)).text


async def test_undoing_an_equip_unloads_the_weapon(bands):
    t = bands
    equip = await t.do(t.ann, "character equip", item="Crossbow")
    await t.do(t.ann, "quiver add", item="Bolt", count=2)
    await t.do(t.ann, "ready")
    assert await t.quiver(t.ann, "Bolt") == (1, 1, 0, 0)
    await t.click(t.ann, await t.refuse(t.ann, "undo", entry=equip.entry), "Undo all 2")
    assert await t.quiver(t.ann, "Bolt") == (2, 0, 0, 0)


async def test_a_gift_needs_the_gm_once_its_receiver_has_played_on(mastery):
    t = mastery
    await t.do(t.ann, "quiver give", to="Bob", item=ARROW, count=2)
    await t.do(t.bob, "evade")
    assert "Approve" in (await t.do(t.ann, "undo")).buttons
    assert await voided(t) == []


async def test_a_request_loses_its_buttons_when_the_gm_undoes_the_entry_themselves(either):
    await fire(either, "Straw Butt", {"attack": MISS})
    request = await either.do(either.ann, "undo")
    await either.do(either.gm, "undo")
    assert request.buttons == []


async def test_an_undo_names_all_who_shared_the_deed(mastery):
    await mastery.do(mastery.gm, "npc add", name="Gob", template="bandit", count=3)
    await mastery.do(mastery.gm, "npc remove", character="Gob")
    assert "Gob 1 leaves the encounter (also Gob 2–3)" in (await mastery.do(mastery.gm, "undo")).text


async def test_the_ping_after_an_answer_is_undone_names_the_attacks_card(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Gob", template="bandit")
    shot = await t.do(t.gm, "shoot", character="Gob", target="Ann", distance="30")
    t.dice.load(attack=98)
    await t.click(t.ann, shot, "Dodge")
    approved = await t.click(t.gm, await t.do(t.ann, "undo"), "Approve")
    assert f"The buttons are on card #{shot.entry}," in approved.text


async def test_a_bare_undo_after_a_resume_voids_nothing_older(mastery):
    earlier = await mastery.do(mastery.gm, "npc add", name="Vex", template="bandit")
    channel = await mastery.thread()
    await mastery.do(mastery.gm, "gm resume", channel=channel, encounter="1")
    refusal = await mastery.refuse(mastery.gm, "undo", channel=channel)
    assert f"give its number: {earlier.entry}" in refusal.text
    assert not any(each["void"] for each in await mastery.log(mastery.gm))


async def test_a_bare_undo_does_not_reach_back_past_the_start_of_the_fight(either):
    t = either
    added = await t.do(t.ann, "character edit", notes="Rope")
    await t.do(t.gm, "turn next")
    refusal = await t.refuse(t.ann, "undo")
    assert f"#{added.entry} is from before the fight began" in refusal.text
    await t.click(t.ann, refusal, f"Undo #{added.entry}")
    assert await voided(t) == [added.entry]


@pytest.mark.parametrize("begin", [("turn next", {}), ("turn order", {"names": "Ann"})])
async def test_a_placing_from_before_the_fight_is_undone_only_with_the_gms_approval(either, begin):
    t = either
    await bandits(t, position="60")
    placing = await t.do(t.ann, "move", to="0")
    await t.do(t.gm, begin[0], **begin[1])
    step = await t.do(t.ann, "move", to="3")
    await t.do(t.ann, "undo")
    await t.refuse(t.ann, "undo")
    request = await t.do(t.ann, "undo", entry=placing.entry)
    assert await voided(t) == [step.entry]
    await t.click(t.gm, request, "Approve")
    assert await voided(t) == [placing.entry, step.entry]


async def test_a_fight_that_was_undone_or_is_elsewhere_does_not_stop_a_bare_undo(either):
    t = either
    placing = await t.do(t.ann, "move", to="0")
    await t.do(t.gm, "turn next")
    await t.do(t.gm, "undo")
    await t.do(t.gm, "turn order", names="Bob", channel=await t.thread())
    await t.do(t.ann, "undo")
    assert placing.entry in await voided(t)
