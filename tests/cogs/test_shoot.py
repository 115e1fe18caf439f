"""/shoot, and the buttons that shoot again."""

import pytest

from tests.support.scenes import ARROW, MISS, bandits, crossbowman, fire, goblins, shots
from tests.support.table import controls_of


async def test_a_gm_may_allow_a_shot_that_the_rules_refuse(bands):
    refusal = await bands.refuse(bands.ann, "shoot", target="Straw Butt", distance="91")
    await bands.refuse(bands.ann, "shoot", target="Straw Butt", distance="91", allow=True)
    request = await bands.click(bands.ann, refusal, "Ask the GM")
    assert (await bands.click(bands.ann, request, "Allow")).refused
    assert await bands.quiver(bands.ann, "Arrow") == (12, 0, 0, 0)
    await bands.click(bands.gm, request, "Allow")
    assert "allowed by the gm" in request.text.lower()
    assert await bands.quiver(bands.ann, "Arrow") == (11, 0, 0, 1)


async def test_ready_and_shoot_keeps_to_the_character_it_was_made_for(table):
    t = table
    await t.set_up(template="crossbowman")
    await t.do(t.ann, "character create", name="Cy", template="archer")
    await t.do(t.ann, "character use", character="Ann")
    t.dice.load(attack=[22, 22])
    while not (refusal := await t.run(t.ann, "shoot", target="Straw Butt")).refused:
        pass
    await t.do(t.ann, "character use", character="Cy")
    assert not (await t.click(t.ann, refusal, "Ready and shoot")).refused
    assert (await t.quiver(t.ann, ARROW))[0] == 12


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "Nobody"}, "no target called"),
        ({"target": "Bandit", "distance": "50"}, "could be Bandit 1 or Bandit 2"),
        ({"target": "Bandot 1"}, "Did you mean Bandit 1"),
        ({"target": "Bandit 1"}, "How far"),
        ({"target": "Bandit 1", "distance": "a way off"}, "cannot read"),
        ({"target": "Bandit 1", "distance": "841"}, "out of reach"),
        ({"target": "Straw Butt", "ammo": "Standard Bolt"}, "takes only arrow"),
        ({"target": "Straw Butt", "ammo": "Heavy Bodkin Arrow"}, "has no Heavy Bodkin Arrow"),
        ({"target": "Straw Butt", "weapon": "Sling"}, "does not carry"),
        ({"target": "Straw Butt", "character": "Bob"}, "not your character"),
        ({"target": "Straw Butt", "character": "Bandit 1"}, "not your character"),
        ({"target": "Straw Butt", "roll": 1}, "player_rolls"),
        ({"target": "Straw Butt", "note": "x" * 1001}, "1,000 characters"),
        ({"target": "Straw Butt", "modifier": 1000}, "999"),
        ({"target": "Bob", "distance": "9", "unaware": True}, "Only this campaign's GM"),
        ({"target": "Ann", "distance": "9"}, "themselves"),
    ],
)
async def test_a_refusal_is_private_names_its_cause_and_keeps_the_aim(mastery, options, cause):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", count=2)
    await t.do(t.ann, "aim", at="head")
    assert cause in (await t.refuse(t.ann, "shoot", **options)).text


async def test_an_empty_quiver_is_refused_after_a_warning(mastery):
    t = mastery
    await t.do(t.ann, "quiver set", item="arrows", count=1)
    assert "the last Standard Arrow" in (await t.do(t.ann, "shoot", target="Straw Butt")).text
    assert "/recover the 1 on the field" in (await t.refuse(t.ann, "shoot", target="Straw Butt")).text


async def test_an_unready_crossbow_is_refused_with_a_button_to_ready_it(table):
    t = table
    await t.set_up(template="crossbowman")
    t.dice.load(attack=11)
    await t.do(t.ann, "shoot", target="Straw Butt")
    refusal = await t.refuse(t.ann, "shoot", target="Straw Butt")
    assert "not loaded" in refusal.text
    await t.click(t.ann, refusal, "Ready")
    assert await t.quiver(t.ann, "Standard Bolt") == (10, 1, 0, 1)


async def test_shoot_again_keeps_the_weapon_ammunition_and_aim_and_drops_the_rest(mastery):
    t = mastery
    await t.do(t.ann, "quiver add", item="Light Blunt Arrow", count=5)
    t.dice.load(attack=11)
    first = await t.do(
        t.ann,
        "shoot",
        target="Straw Butt",
        ammo="blunt",
        at="legs",
        modifier=-20,
        unaware=True,
        distance="90",
    )
    assert "declared" in first.text
    again = await t.click(t.ann, first, "Shoot again")
    assert all(words in again.text for words in ("Light Blunt Arrow", "aimed at the legs", "90 ft"))
    assert "declared" not in again.text
    assert "Shoot again" not in first.buttons


async def test_a_declared_distance_is_marked_and_kept_until_someone_moves(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", position="100")
    await t.do(t.ann, "move", to="0")
    t.dice.load(attack=[MISS] * 3)
    first = await t.do(t.ann, "shoot", target="Bandit", distance="30")
    assert "30 ft (declared)" in first.text
    second = await t.click(t.ann, first, "Shoot again")
    assert "30 ft (declared)" in second.text
    await t.do(t.gm, "move", character="Bandit", to="90")
    third = await t.click(t.ann, second, "Shoot again")
    assert "90 ft (from positions)" in third.text
    assert "Not repeated: the typed distance" in third.text


async def test_a_group_that_must_reload_is_told_so_though_its_first_has_fallen(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Guard", template="crossbowman", count=2)
    t.dice.load(attack=[11, 11])
    await t.do(t.gm, "shoot", target="Straw Butt", character="Guard")
    await t.do(t.gm, "gm condition", character="Guard 1", condition="dead")
    assert "Ready" in (await t.refuse(t.gm, "shoot", target="Straw Butt", character="Guard")).buttons


async def test_a_first_shot_is_one_command_and_a_repeat_is_one_click(either):
    await bandits(either)
    either.dice.load(attack=[MISS] * 4)
    first = await either.do(either.ann, "shoot", target="bandit", distance="20")
    await either.click(either.ann, first, "Shoot again")
    assert [(shot["target"], shot["distance"], shot["outcome"]) for shot in await shots(either)] == [
        ("Bandit", 20, "miss")
    ] * 2


async def test_a_crossbows_repeat_is_one_click_and_only_once(either):
    cy, first = await crossbowman(either)
    either.dice.load(attack=MISS)
    second = await either.click(cy, first, "Ready and shoot")
    assert "readies" in second.public_text
    assert len(await shots(either)) == 2
    assert first.buttons == ["Details", "Ruling"]
    assert second.buttons == ["Ready and shoot", "Shoot again", "Details", "Ruling"]


async def test_a_jam_is_cleared_and_the_shot_repeated_in_one_click(bands):
    await bandits(bands)
    await bands.do(bands.ann, "character create", name="Doc", template="gunner")
    await bands.do(bands.ann, "character use", character="Doc")
    bands.dice.load(attack=[88, MISS])
    first = await bands.do(bands.ann, "shoot", target="Bandit", distance="9")
    await bands.pick(bands.gm, first, "jam")
    assert "clears the Pistol" in (await bands.click(bands.ann, first, "Ready and shoot")).public_text
    assert len(await shots(bands)) == 2


async def test_only_its_player_can_ready_and_shoot(either):
    _, first = await crossbowman(either)
    before = await either.stored()
    assert (await either.click(either.bob, first, "Ready and shoot")).refused
    assert await either.stored() == before


async def test_a_bow_offers_no_readying(either):
    either.dice.load(attack=MISS)
    reply = await either.do(either.ann, "shoot", target="Straw Butt")
    assert reply.buttons == ["Shoot again", "Details", "Ruling"]


async def test_a_shot_refused_as_unready_need_not_be_typed_again(either):
    cy, _ = await crossbowman(either)
    refusal = await either.refuse(cy, "shoot", target="Straw Butt", distance="7", note="For the king")
    assert refusal.buttons == ["Ready and shoot", "Ready"]
    assert "For the king" in (await either.click(cy, refusal, "Ready and shoot")).public_text


@pytest.mark.parametrize("label", ["Ready and shoot", "Ready"])
async def test_an_old_ready_button_keeps_to_the_weapon_that_its_card_names(either, label):
    cy, _ = await crossbowman(either)
    refusal = await either.refuse(cy, "shoot", target="Straw Butt", distance="7")
    await either.do(cy, "character equip", item="Sling")
    await either.do(cy, "ready", weapon="Sling")
    done = (await either.click(cy, refusal, label)).public_text
    assert "Crossbow" in done
    assert "Sling" not in done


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


async def test_an_unseen_shooters_repeat_is_on_the_gms_card_alone(mastery):
    await bandits(mastery, hidden=True)
    mastery.dice.load(attack=[MISS] * 2)
    reply = await mastery.do(mastery.gm, "shoot", target="Ann", character="Bandit", distance="50")
    assert reply.holding("Shoot again").ephemeral
    assert reply.buttons.count("Shoot again") == 1
    assert "Someone unseen → Ann" in (await mastery.click(mastery.gm, reply, "Shoot again")).public_text


async def test_shoot_again_on_a_ready_card_shoots_what_was_readied(table):
    t = table
    await t.set_up(template="crossbowman")
    t.dice.load(attack=11)
    await t.do(t.ann, "shoot", target="Straw Butt")
    await t.do(t.ann, "quiver add", item="Heavy Bodkin Bolt", count=5)
    shot = await t.click(t.ann, await t.do(t.ann, "ready", ammo="bodkin"), "Shoot again")
    assert "4 × Heavy Bodkin Bolt left" in shot.text


async def test_shoot_again_on_a_ready_card_never_uses_another_weapon(table):
    t = table
    await t.set_up(template="crossbowman")
    t.dice.load(attack=[11] * 2)
    await t.do(t.ann, "quiver add", item="Javelin", count=2)
    await t.do(t.ann, "shoot", target="Straw Butt")
    ready = await t.do(t.ann, "ready")
    (button,) = controls_of(ready.holding("Shoot again"))
    await t.do(t.ann, "shoot", target="Straw Butt", weapon="Javelin")
    card = next(each for each in t.channel.history() if each.id == ready.messages[0].id)
    assert button["custom_id"] not in [each["custom_id"] for each in controls_of(card)]


async def test_shoot_again_uses_an_aim_taken_since_and_says_what_it_dropped(mastery):
    t = mastery
    first = await fire(t, "Straw Butt", {"attack": [MISS] * 2}, at="head", distance="200", modifier=-20)
    await t.do(t.ann, "aim", at="legs")
    again = (await t.click(t.ann, first, "Shoot again")).text
    assert "200 ft" in again
    assert "aimed at the legs" in again
    assert "Not repeated: the −20 modifier" in again


async def test_a_players_claims_are_shown_to_the_gm_and_stay_the_players(bands):
    t = bands
    await bandits(t)
    refusal = await t.refuse(t.ann, "shoot", target="Bandit", distance="91", modifier=20, unaware=True)
    request = await t.click(t.ann, refusal, "Ask the GM")
    assert "declares a modifier of +20 and that the target is unaware" in request.text
    await t.click(t.gm, request, "Allow")
    assert "declared modifier +20" in request.text
    assert "Unaware: declared" in request.text


@pytest.mark.parametrize(("ruleset", "bow"), [("mastery", "Longbow 50"), ("bands", "Longbow")])
async def test_a_newly_equipped_bow_is_the_one_used(table, ruleset, bow):
    await table.set_up(ruleset)
    await fire(table, "Straw Butt", {"attack": MISS})
    await table.do(table.ann, "character equip", item=bow)
    await fire(table, "Straw Butt", {"attack": MISS})
    assert (await shots(table))[-1]["weapon"] == bow


async def test_the_first_shot_spends_a_common_arrow(mastery):
    await mastery.do(mastery.ann, "quiver add", item="Heavy Bodkin Arrow", count=3)
    assert f"11 × {ARROW} left" in (await fire(mastery, "Straw Butt", {"attack": MISS})).text


async def test_the_others_make_up_the_shafts_of_an_archer_who_cannot_shoot(mastery):
    t = mastery
    await bandits(t, 3, position="0")
    await t.do(t.gm, "gm condition", character="Bandit 2", condition="dead")
    volley = await t.do(t.gm, "volley", character="Bandit", target="300 0", shafts=30)
    assert "from 30 shafts" in volley.public_text
    assert "Longbow 75 · 300 ft" in volley.public_text


@pytest.mark.parametrize(("fallen", "is_asked"), [(False, True), (True, False)])
async def test_the_fallen_do_not_crowd_a_line_of_fire(bands, fallen, is_asked):
    t = bands
    await goblins(t, position="20")
    await bandits(t, position="10")
    await t.do(t.ann, "move", to="0")
    if fallen:
        await t.do(t.gm, "gm wound", character="Bandit", amount="99")
    assert ("Collateral" in (await fire(t, "Gob", {"attack": 22})).buttons) is is_asked


async def test_a_volleys_map_shows_who_had_fallen_before_it(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Yeoman", template="yeoman", position="0", count=2)
    await t.do(t.gm, "npc add", name="Thug", template="thug", position="300")
    await t.do(t.gm, "npc add", name="Body", template="thug", position="300 20")
    await t.do(t.gm, "gm condition", character="Body", condition="dead")
    t.dice.load(attack=[99, 99])
    card = await t.do(t.gm, "volley", character="Yeoman", target="Thug")
    assert "Body (foe, down" in card.text
    assert "Thug (foe, down" not in card.text
