"""/status, and answering what waits."""

import pytest

from tests.support.scenes import bandits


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
    t.dice.load(attack=31, defence=99)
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
    ("label", "outcome"),
    [("Block", "miss"), ("Dodge", "miss"), ("Counterstrike: Longbow 100", "miss"), ("Ignore", "hit")],
)
async def test_each_defence_has_its_button(mastery, label, outcome):
    t = mastery
    await t.do(t.bob, "character equip", item="Buckler")
    waiting = await t.do(t.ann, "shoot", target="Bob", distance="5")
    t.dice.load(attack=31, defence=5)
    await t.click(t.bob, waiting, label)
    assert next(each for each in await t.log(t.gm) if each["kind"] == "shot")["outcome"] == outcome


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


async def test_buttons_for_a_group_with_a_long_name_can_be_told_apart(mastery):
    name = "Sworn archer of the Bishop's own household"
    await mastery.do(mastery.gm, "npc add", name=name, count=2)
    await mastery.do(mastery.gm, "gm condition", character=name, condition="stunned")
    buttons = (await mastery.do(mastery.gm, "status")).buttons
    assert [label[-2:] for label in buttons if label.startswith("Shake it off")] == [" 1", " 2"]


async def test_status_lists_every_wait_and_always_has_a_players_own_buttons(mastery):
    await bandits(mastery)
    for target in ["Ann"] * 6 + ["Bob"]:
        last = await mastery.do(mastery.gm, "shoot", target=target, character="Bandit", distance="50")
    for_gm = (await mastery.do(mastery.gm, "status")).text
    assert for_gm.count("choose a defence") == 7
    assert "the other 4" in for_gm
    for_bob = await mastery.do(mastery.bob, "status")
    assert f"Waiting\n#{last.entry} Bob" in for_bob.text
    assert for_bob.buttons == ["Dodge", "Ignore", "Act"]


async def test_a_member_who_has_left_the_ranks_is_listed_apart(mastery):
    t = mastery
    await bandits(t, 3, position="90")
    await t.do(t.gm, "move", character="Bandit 1", to="10")
    text = (await t.do(t.ann, "status")).text
    assert "Bandit 1 · at 10 ft" in text
    assert "Bandit 2–3 · around 90 ft" in text


async def test_a_long_list_of_npcs_has_further_pages(mastery):
    t = mastery
    for number in range(60):
        await t.do(t.gm, "npc add", name=f"Sworn archer of the household no {number}x")
    page = await t.do(t.ann, "status")
    text = page.text
    while "Next" in page.buttons:
        page = await t.click(t.ann, page, "Next")
        text += page.text
    assert "Page 2" in text
    assert all(f"no {number}x" in text for number in range(60))


async def test_a_saved_fight_whose_name_is_too_long_for_a_menu_is_left_to_the_list(mastery):
    t = mastery
    await t.do(t.gm, "npc add", template="bandit")
    for name in ("Ford", "🏹" * 51):
        await t.do(t.gm, "encounter save", name=name)
    await t.do(t.gm, "npc remove", character="Bandit")
    menu = (await t.do(t.gm, "status")).messages[-1].components[-1]["components"][0]
    assert [each["value"] for each in menu["options"]] == ["Ford"]
    assert "/encounter list has the rest" in menu["placeholder"]


async def test_a_hidden_npc_who_is_kept_leaves_the_gm_the_partys_card(either):
    t = either
    await t.do(t.gm, "npc add", name="Spy", template="thug", hidden=True)
    await t.do(t.gm, "turn order")
    assert "The encounter, round 1" in (await t.do(t.gm, "status")).text
    await t.click(t.gm, await t.do(t.gm, "gm end"), "Keep them")
    status = await t.do(t.gm, "status")
    assert "The party\n" in status.text
    assert "Out of sight\nSpy · hidden" in status.text
    assert "Let time pass" in status.buttons
    assert "Out of sight" not in (await t.do(t.ann, "status")).text


async def test_where_a_gm_prepares_the_hidden_are_the_encounter(mastery):
    t, den = mastery, await mastery.thread()
    await t.do(t.gm, "gm setup", channel=den, private=True)
    await t.do(t.gm, "npc add", channel=den, name="Spy", template="thug", hidden=True)
    assert "The encounter\n" in (await t.do(t.gm, "status", channel=den)).text
