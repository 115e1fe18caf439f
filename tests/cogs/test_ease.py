"""How few steps the common things take, and that the cards read well."""

import pytest

from rules.registry import RULESETS
from tests.support.table import text_of

HIT, MISS = 12, 91
"""Neither is a critical in mastery, nor a Complication in bands."""


@pytest.fixture(params=list(RULESETS))
async def either(table, request):
    await table.set_up(request.param)
    return table


async def bandits(table, count=1, **options):
    return await table.do(table.gm, "npc add", name="Bandit", template="bandit", count=count, **options)


async def shots(table):
    return [entry for entry in await table.log(table.gm) if entry["kind"] == "shot"]


async def crossbowman(table):
    """Someone who has just loosed their only loaded bolt."""
    cy = table.member("Cy")
    await table.do(cy, "character create", name="Cy", template="crossbowman")
    table.dice.load(d100=MISS)
    return cy, await table.do(cy, "shoot", target="Straw Butt")


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_newcomers_first_arrow_takes_three_actions(table, ruleset):
    reply = await table.run(table.gm, "shoot", target="Straw Butt")
    reply = await table.click(table.gm, reply, ruleset.capitalize())
    reply = await table.click(table.gm, reply, "Archer")
    assert "Gwen → Straw Butt" in reply.public_text
    assert [shot["outcome"] in ("hit", "miss") for shot in await shots(table)] == [True]


async def test_a_first_shot_is_one_command_and_a_repeat_is_one_click(either):
    await bandits(either)
    either.dice.load(d100=[MISS] * 4)
    first = await either.do(either.ann, "shoot", target="bandit", distance="20")
    await either.click(either.ann, first, "Shoot again")
    assert [(shot["target"], shot["distance"], shot["outcome"]) for shot in await shots(either)] == [
        ("Bandit", 20, "miss")
    ] * 2


async def test_a_crossbows_repeat_is_one_click_and_only_once(either):
    cy, first = await crossbowman(either)
    either.dice.load(d100=MISS)
    second = await either.click(cy, first, "Ready and shoot")
    assert "readies" in second.public_text
    assert len(await shots(either)) == 2
    assert first.buttons == ["Details", "Ruling"]
    assert second.buttons == ["Ready and shoot", "Shoot again", "Details", "Ruling"]


async def test_a_jam_is_cleared_and_the_shot_repeated_in_one_click(bands):
    await bandits(bands)
    await bands.do(bands.ann, "character create", name="Doc", template="gunner")
    await bands.do(bands.ann, "character use", character="Doc")
    bands.dice.load(d100=[88, MISS])
    first = await bands.do(bands.ann, "shoot", target="Bandit", distance="9")
    await bands.click(bands.gm, first, "Jam")
    assert "clears the Pistol" in (await bands.click(bands.ann, first, "Ready and shoot")).public_text
    assert len(await shots(bands)) == 2


async def test_only_its_player_can_ready_and_shoot(either):
    _, first = await crossbowman(either)
    before = await either.stored()
    assert (await either.click(either.bob, first, "Ready and shoot")).refused
    assert await either.stored() == before


async def test_a_bow_offers_no_readying(either):
    either.dice.load(d100=MISS)
    reply = await either.do(either.ann, "shoot", target="Straw Butt")
    assert reply.buttons == ["Shoot again", "Details", "Ruling"]


async def test_a_shot_refused_as_unready_need_not_be_typed_again(either):
    cy, _ = await crossbowman(either)
    refusal = await either.refuse(cy, "shoot", target="Straw Butt", distance="7", note="For the king")
    assert refusal.buttons == ["Ready and shoot", "Ready"]
    assert "For the king" in (await either.click(cy, refusal, "Ready and shoot")).public_text


async def test_the_ready_card_repeats_the_last_shot_once(either):
    cy, first = await crossbowman(either)
    ready = await either.click(cy, await either.click(cy, first, "Shoot again"), "Ready")
    await either.do(either.ann, "shoot", target="Straw Butt")
    assert "Cy → Straw Butt" in (await either.click(cy, ready, "Shoot again")).public_text
    assert "repeated already" in (await either.click(cy, ready, "Shoot again")).text


async def test_a_missing_distance_is_asked_for_in_a_form(either):
    await bandits(either)
    refusal = await either.refuse(either.ann, "shoot", target="Bandit", note="Stand!")
    form = await either.click(either.ann, refusal, "Give the distance")
    assert "Stand!" in (await either.submit(either.ann, form, distance="20")).public_text
    assert [shot["distance"] for shot in await shots(either)] == [20]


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
    mastery.dice.load(d100=[MISS] * 16)
    for _ in range(8):
        await mastery.do(mastery.ann, "shoot", target="Knight", distance="20")
    await mastery.do(mastery.gm, "gm end", ground="hard", method="bulk")
    found = await mastery.do(mastery.ann, "recover")
    assert (await mastery.quiver(mastery.ann, "Standard Arrow"))[2] == 4
    assert (await mastery.click(mastery.bob, found, "Repair")).refused
    await mastery.click(mastery.ann, found, "Repair")
    assert (await mastery.quiver(mastery.ann, "Standard Arrow"))[2] == 0
    assert not found.buttons


async def test_a_groups_numbers_do_not_give_a_hidden_member_away(mastery):
    await bandits(mastery, 2)
    await bandits(mastery, hidden=True)
    assert "Bandit 3 is hidden" in (await mastery.refuse(mastery.gm, "npc add", name="Bandit")).text


async def test_a_card_says_when_its_buttons_do_not_serve_everyone(bands):
    await bandits(bands, 3)
    bands.dice.load(d100=[88] * 3)
    reply = await bands.do(bands.gm, "shoot", target="Ann", character="Bandit", distance="9")
    assert "more to answer than there is room for" in reply.text


async def test_the_gm_is_not_shown_the_same_lines_twice(mastery):
    secret, public = (await bandits(mastery, 2)).messages
    assert public.embeds[0].title == "NPCs added"
    assert "Bandit 1 and Bandit 2 are here" in text_of(public)
    assert "archery 45" in text_of(secret)
    assert "are here" not in text_of(secret)

    await mastery.do(mastery.gm, "gm condition", character="Bandit 1", condition="unconscious")
    secret, public = (await mastery.do(mastery.gm, "evade", character="Bandit")).messages
    assert "Passed over" in text_of(secret)
    assert "is evading" not in text_of(secret)

    await mastery.do(mastery.gm, "npc edit", character="Bandit", hidden=True)
    secret, public = (await mastery.do(mastery.gm, "npc reveal", character="Bandit")).messages
    assert "into sight" in text_of(public)
    assert "into sight" not in text_of(secret)
    assert "NPCs removed" in (await mastery.do(mastery.gm, "npc remove", character="Bandit")).text


async def test_an_unseen_shooters_repeat_is_on_the_gms_card_alone(mastery):
    await bandits(mastery, hidden=True)
    mastery.dice.load(d100=[MISS] * 2)
    reply = await mastery.do(mastery.gm, "shoot", target="Ann", character="Bandit", distance="50")
    assert reply.holding("Shoot again").ephemeral
    assert reply.buttons.count("Shoot again") == 1
    assert "Someone unseen → Ann" in (await mastery.click(mastery.gm, reply, "Shoot again")).public_text


async def test_a_salvo_says_each_thing_once_and_puts_hits_first(mastery):
    await bandits(mastery, 4)
    reply = await mastery.do(mastery.gm, "shoot", target="Ann", character="Bandit", distance="50")
    assert reply.text.lower().count("waiting for a defence") == 2  # The title, and one line of names.
    mastery.dice.load(d100=[MISS, MISS, MISS, HIT, 1, 1], d12=1)
    await mastery.click(mastery.ann, reply, "Ignore")
    lines = reply.public_text.splitlines()
    assert lines[3].startswith("4 Bandit 4 · hit")
    assert "Miss · 1\xa0Bandit 1, 2\xa0Bandit 2, 3\xa0Bandit 3" in lines


async def test_no_card_uses_subtext_which_embeds_may_not_draw(bands):
    await bandits(bands, 2)
    await bands.do(bands.ann, "character create", name="Doc", template="gunner")
    await bands.do(bands.ann, "character use", character="Doc")
    bands.dice.load(d100=[MISS] * 2)
    reply = await bands.do(bands.ann, "shoot", target="Bandit 1", also="Bandit 2 @ 9", distance="5")
    assert "5 to 9 m" in reply.text
    assert "rolled 91" in reply.text
    assert "-#" not in reply.text


async def test_a_hit_on_someone_else_names_them_at_the_top(bands):
    await bandits(bands, 2)
    bands.dice.load(d100=[22, MISS], d2=2)
    reply = await bands.do(bands.ann, "shoot", target="Bandit 1", distance="9", crowd="Bandit 2")
    await bands.click(bands.gm, reply, "Collateral")
    assert "Ann → Bandit 1, striking Bandit 2\nHit" in reply.text


async def test_buttons_for_a_group_with_a_long_name_can_be_told_apart(mastery):
    name = "Sworn archer of the Bishop's own household"
    await mastery.do(mastery.gm, "npc add", name=name, count=2)
    await mastery.do(mastery.gm, "gm condition", character=name, condition="stunned")
    assert [label[-2:] for label in (await mastery.do(mastery.gm, "status")).buttons] == [" 1", " 2"]


async def test_a_defence_that_was_beaten_is_not_called_a_success(mastery):
    await bandits(mastery)
    mastery.dice.load(d100=[10, 11])
    text = (await mastery.do(mastery.ann, "shoot", target="Bandit", distance="20")).text
    assert "Bandit tries to dodge, but it is not enough." in text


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


async def test_status_lists_every_wait_and_always_has_a_players_own_buttons(mastery):
    await bandits(mastery)
    for target in ["Ann"] * 6 + ["Bob"]:
        last = await mastery.do(mastery.gm, "shoot", target=target, character="Bandit", distance="50")
    for_gm = (await mastery.do(mastery.gm, "status")).text
    assert for_gm.count("choose a defence") == 7
    assert "the other 3" in for_gm
    for_bob = await mastery.do(mastery.bob, "status")
    assert f"Waiting\n#{last.entry} Bob" in for_bob.text
    assert for_bob.buttons == ["Dodge", "Ignore"]


async def test_a_picture_and_its_card_give_the_same_figures(mastery):
    await bandits(mastery, 10, position="400")
    await mastery.do(mastery.ann, "move", to="0 30")
    odds = await mastery.do(mastery.ann, "odds", target="Bandit 1")
    assert odds.text.count("401.2 ft") == 2
    volley = await mastery.do(mastery.gm, "volley", target="0 30", character="Bandit", shafts=100)
    assert "from 100 shafts" in volley.text
    assert "shafts" not in volley.messages[-1].attachments[0].description


async def test_the_gm_is_told_which_channel_each_open_field_is_in(mastery):
    t, thread = mastery, await mastery.thread()
    for channel in (t.channel, thread):
        t.dice.load(d100=[99, 99])
        await t.do(t.gm, "npc add", channel=channel, name="Orc")
        await t.do(t.ann, "shoot", channel=channel, target="Orc", distance="50")
    asked = await t.do(t.ann, "recover")
    assert f"Field 2: <#{thread.id}>" in asked.text
    await t.click(t.gm, asked, "Field lost · field 2")
    assert "Orc" in await t.suggest(t.ann, "shoot", "target")
    await t.refuse(t.ann, "shoot", channel=thread, target="Orc", distance="50")


async def test_shoot_again_on_a_ready_card_shoots_what_was_readied(table):
    t = table
    await t.set_up(template="crossbowman")
    t.dice.load(d100=11)
    await t.do(t.ann, "shoot", target="Straw Butt")
    await t.do(t.ann, "quiver add", item="Heavy Bodkin Bolt", count=5)
    shot = await t.click(t.ann, await t.do(t.ann, "ready", ammo="bodkin"), "Shoot again")
    assert "4 × Heavy Bodkin Bolt left" in shot.text


async def test_the_gm_alone_is_shown_the_success_target_of_an_npcs_called_shot(bands):
    t = bands
    await t.do(t.gm, "gm settings", name="exchange", value="called")
    await t.do(t.gm, "npc add", name="Thug", template="gunman", stats="ranged 47")
    shot = await t.do(t.gm, "shoot", character="Thug", target="Ann", distance="10")
    assert "Success Target 47" in shot.text
    assert "47" not in shot.messages[-1].embeds[0].title


async def test_a_miss_by_the_unseen_does_not_read_as_the_targets_own(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Ninja", template="bandit", count=2, hidden=True)
    t.dice.load(d100=[99, 98])
    shot = await t.do(t.gm, "shoot", character="Ninja", target="Ann", distance="50")
    assert shot.public_text.count("at Ann") == 2


async def test_a_ruling_keeps_a_note_that_speaks_of_rulings(mastery):
    await mastery.do(mastery.ann, "shoot", target="Straw Butt", note="as per the GM's ruling")
    assert "as per the GM's ruling" in (await mastery.do(mastery.gm, "gm rule", outcome="miss")).text


async def test_the_log_does_not_wound_the_straw_butt(mastery):
    mastery.dice.load(d100=[11, 1], d15=6)
    await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    assert "Ann at Straw Butt: hit, thorax" in (await mastery.do(mastery.ann, "log")).text
