"""A fight from set-up to the bench, through the real commands."""

import json
import stat
import sys

import discord
import pytest

ARROW = "Standard Arrow"


async def test_arrows_add_up_through_a_restart_a_recovery_and_the_bench(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    assert await t.quiver(t.ann, ARROW) == (12, 0, 0, 0)
    for left in range(11, 6, -1):
        t.dice.load(d100=[99, 99])
        assert f"{left} × {ARROW} left" in (await t.do(t.ann, "shoot", target="Bandit", distance="100")).text
    await t.restart()
    assert await t.quiver(t.ann, ARROW) == (7, 0, 0, 5)
    assert "7 serviceable, 5 on the field" in (await t.do(t.ann, "quiver show")).text

    await t.do(t.gm, "gm end")
    t.dice.load(d100=[1, 70, 71, 85, 86])
    assert "2 serviceable, 2 damaged, 1 lost" in (await t.do(t.ann, "recover")).public_text
    assert await t.quiver(t.ann, ARROW) == (9, 0, 2, 0)
    await t.refuse(t.ann, "recover")
    t.dice.load(d100=11)
    await t.do(t.ann, "quiver repair")
    assert await t.quiver(t.ann, ARROW) == (11, 0, 0, 0)


async def test_in_bands_five_arrows_spent_give_two_back_once(bands):
    t = bands
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    for _ in range(5):
        t.dice.load(d100=98)
        await t.do(t.ann, "shoot", target="Bandit", distance="20")
    await t.restart()
    assert await t.quiver(t.ann, "Arrow") == (7, 0, 0, 5)
    await t.do(t.gm, "gm end")
    await t.do(t.ann, "recover")
    assert await t.quiver(t.ann, "Arrow") == (9, 0, 0, 0)
    assert "nothing on the field" in (await t.refuse(t.ann, "recover")).text


async def test_aim_evasion_and_an_unanswered_shot_outlive_a_restart(mastery):
    t = mastery
    await t.do(t.bob, "evade")
    waiting = await t.do(t.ann, "shoot", target="Bob", distance="50")
    assert t.bob.mention in waiting.messages[0].content
    await t.do(t.ann, "aim", at="legs")
    await t.restart()
    await t.env.advance_time(14 * 24 * 3600)

    status = (await t.do(t.gm, "status")).text
    assert "aiming at the legs" in status
    assert "evading −25" in status
    card = waiting.holding("Dodge")
    t.dice.load(d100=[31, 99])
    await t.bob.click(card, label="Dodge")
    shot = next(each for each in await t.log(t.gm) if each["kind"] == "shot")
    assert (shot["outcome"], shot["chance"], shot["defence"]) == (
        "hit",
        40,
        {"kind": "dodge", "chance": 50, "roll": 99},
    )
    assert "Archery 65 · evading −25 = 40" in waiting.text
    assert "Dodge" not in waiting.buttons


@pytest.mark.parametrize(
    ("choice", "made"), [("best", "dodge"), ("dodge", "dodge"), ("block", "dodge"), ("ignore", None)]
)
async def test_a_standing_defence_answers_at_once(mastery, choice, made):
    t = mastery
    await t.do(t.bob, "character defence", choice=choice)
    await t.do(t.ann, "shoot", target="Bob", distance="50")
    shot = (await t.log(t.gm))[-1]
    assert shot["outcome"] != "pending"
    assert (shot["defence"] or {}).get("kind") == made


@pytest.mark.parametrize(
    ("label", "outcome"), [("Block", "miss"), ("Dodge", "miss"), ("Counterstrike", "miss"), ("Ignore", "hit")]
)
async def test_each_defence_has_its_button(mastery, label, outcome):
    t = mastery
    await t.do(t.bob, "character equip", item="Buckler")
    waiting = await t.do(t.ann, "shoot", target="Bob", distance="5")
    t.dice.load(d100=[31, 5])
    await t.click(t.bob, waiting, label)
    assert next(each for each in await t.log(t.gm) if each["kind"] == "shot")["outcome"] == outcome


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
        ({"target": "Straw Butt", "note": "x" * 301}, "300 characters"),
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
    t.dice.load(d100=11)
    await t.do(t.ann, "shoot", target="Straw Butt")
    refusal = await t.refuse(t.ann, "shoot", target="Straw Butt")
    assert "not loaded" in refusal.text
    await t.click(t.ann, refusal, "Ready")
    assert await t.quiver(t.ann, "Standard Bolt") == (10, 1, 0, 1)


async def test_someone_elses_button_changes_nothing(mastery):
    t = mastery
    waiting, resolved = (
        await t.do(t.ann, "shoot", target="Bob", distance="50"),
        await t.do(t.ann, "shoot", target="Straw Butt"),
    )
    before = await t.stored()
    assert "for Bob to answer" in (await t.click(t.ann, waiting, "Ignore")).text
    for who, card, label in (
        (t.ann, waiting, "Dodge"),
        (t.bob, resolved, "Shoot again"),
        (t.ann, resolved, "Ruling"),
    ):
        assert (await t.click(who, card, label)).refused
    assert await t.stored() == before


async def test_shoot_again_keeps_the_weapon_ammunition_and_aim_and_drops_the_rest(mastery):
    t = mastery
    await t.do(t.ann, "quiver add", item="Light Blunt Arrow", count=5)
    t.dice.load(d100=11)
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


async def test_a_declared_distance_is_marked_and_not_repeated(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", position="100")
    await t.do(t.ann, "move", to="0")
    t.dice.load(d100=[99, 99])
    first = await t.do(t.ann, "shoot", target="Bandit", distance="30")
    assert "30 ft (declared)" in first.text
    assert "100 ft (from positions)" in (await t.click(t.ann, first, "Shoot again")).text


async def test_channels_threads_and_posts_share_quivers_but_not_encounters(table):
    t = table
    await t.do(t.gm, "gm setup", ruleset="mastery", campaign="The Long March")
    await t.do(t.ann, "character create", name="Ann", template="archer")
    await t.do(t.gm, "npc add", name="Bandit")
    other, forum = t.guild.create_text_channel("other"), t.guild.create_forum_channel("posts")
    await t.refuse(t.ann, "gm setup", channel=other, ruleset="mastery", campaign="the long march")
    await t.refuse(t.gm, "gm setup", channel=other, ruleset="bands", campaign="the long march")
    post = await t.thread(parent=forum)
    for channel in (other, post):
        await t.do(t.gm, "gm setup", channel=channel, ruleset="mastery", campaign="the long march")

    for channel in (other, await t.thread(), await t.thread("second", forum)):
        await t.refuse(t.ann, "shoot", channel=channel, target="Bandit", distance="50")
        await t.do(t.gm, "npc add", channel=channel, name="Wolf")
        t.dice.load(d100=[99, 99])
        await t.do(t.ann, "shoot", channel=channel, target="Wolf", distance="50")
    assert await t.quiver(t.ann, ARROW) == (9, 0, 0, 3)

    await t.do(t.gm, "gm end", channel=other, field="lost")
    assert "the field was lost" in (await t.do(t.ann, "recover")).text
    assert await t.quiver(t.ann, ARROW) == (9, 0, 0, 2)
    assert "Bandit" in (await t.do(t.ann, "status")).text


async def test_recovering_in_an_open_encounter_asks_the_gm(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit")
    t.dice.load(d100=[99, 99])
    await t.do(t.ann, "shoot", target="Bandit", distance="50")
    asked = await t.do(t.ann, "recover")
    assert (await t.click(t.ann, asked, "Field held")).refused
    ground = next(each["custom_id"] for each in asked.messages[0].components[0]["components"])
    await t.gm.select(asked.messages[0], ["hard"], custom_id=ground)
    t.dice.load(d100=26)
    await t.click(t.gm, asked, "Field held")
    assert "hard ground" in asked.text
    assert await t.quiver(t.ann, ARROW) == (11, 0, 1, 0)
    await t.refuse(t.ann, "shoot", target="Bandit", distance="50")


async def test_shafts_at_the_butt_need_no_gm_and_end_nothing(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit")
    await t.do(t.ann, "shoot", target="Straw Butt")
    t.dice.load(d100=95)
    assert not (await t.do(t.ann, "recover")).buttons
    assert await t.quiver(t.ann, ARROW) == (12, 0, 0, 0)
    assert "Bandit" in (await t.do(t.ann, "status")).text


async def test_a_character_is_made_changed_and_retired(mastery):
    t = mastery
    await t.do(t.ann, "character create", name="Wat", stats="archery 50")
    assert "no missile weapon" in (await t.refuse(t.ann, "shoot", target="Straw Butt", character="wat")).text
    await t.do(t.ann, "character use", character="Wat")
    await t.do(t.ann, "character equip", item="Longbow 50")
    await t.do(t.bob, "quiver give", to="Wat", item=ARROW, count=4)
    await t.do(t.ann, "quiver remove", item=ARROW, count=1)
    await t.refuse(t.ann, "quiver remove", item=ARROW, count=4)
    await t.refuse(t.ann, "quiver add", item=ARROW, count=9997)
    await t.submit(t.ann, await t.do(t.ann, "character edit"), stats="archery 55; str=14")
    export = json.loads(await (await t.do(t.ann, "character export")).file())
    assert {key: export[key] for key in ("format", "name", "ruleset", "stats", "gear", "quiver")} == {
        "format": 1,
        "name": "Wat",
        "ruleset": "mastery",
        "stats": {"archery": 55, "strength": 14},
        "gear": ["Longbow 50"],
        "quiver": {ARROW: {"serviceable": 3, "loaded": 0, "damaged": 0, "on_field": 0}},
    }
    await t.do(t.ann, "character unequip", item="longbow")
    await t.do(t.ann, "character retire")
    assert "Wat · Ann · retired" in (await t.do(t.bob, "character list")).text
    assert await t.quiver(t.ann, ARROW) == (12, 0, 0, 0)
    await t.do(t.ann, "character use", character="Wat")
    assert await t.quiver(t.ann, ARROW) == (3, 0, 0, 0)


async def test_every_suggestion_works_as_a_value_and_as_a_pasted_label(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Ghost", position="40", hidden=True)
    await t.do(t.bob, "character create", name="Ghost")
    await t.do(t.ann, "move", to="0")
    choices = await t.gm.autocomplete(t.channel, "shoot", "target", "", character="Ann")
    assert len(choices) == 4
    for typed in (each[key] for each in choices for key in ("name", "value")):
        await t.do(t.gm, "odds", target=typed, distance="50", character="Ann")


async def test_the_bot_asks_for_no_privileged_intent_and_keeps_its_file_private(mastery):
    assert mastery.bot.intents == discord.Intents(guilds=True)
    if sys.platform != "win32":
        assert {
            stat.S_IMODE(each.stat().st_mode) for each in mastery.database.parent.glob("bowshot.db*")
        } == {0o600}


async def test_a_group_that_must_reload_is_told_so_though_its_first_has_fallen(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Guard", template="crossbowman", count=2)
    t.dice.load(d100=[11, 11])
    await t.do(t.gm, "shoot", target="Straw Butt", character="Guard")
    await t.do(t.gm, "gm condition", character="Guard 1", condition="dead")
    assert "Ready" in (await t.refuse(t.gm, "shoot", target="Straw Butt", character="Guard")).buttons


async def test_a_called_shot_posts_its_success_target_and_cannot_be_resolved_for_the_table(bands):
    t = bands
    await t.do(t.gm, "gm settings", name="exchange", value="called")
    assert "Success Target 70" in (await t.do(t.ann, "shoot", target="Bob", distance="15")).text
    assert "Resolve all" not in (await t.do(t.gm, "status")).buttons
