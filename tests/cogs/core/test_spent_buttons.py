"""A button leaves its card once it would do nothing."""

import pytest

from rules.combat.field import spoils
from rules.model.game import Actor
from tests.support.turns import labels, public, start_a_fight, tap


def offered(table):
    return [label for each in public(table) for label in labels(each) if label not in ("Details", "Ruling")]


@pytest.mark.parametrize("restarts", [False, True])
async def test_only_the_newest_shot_can_be_repeated_once_one_has_been(mastery, restarts):
    mastery.dice.load(attack=[22] * 3)
    await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    shot = await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    assert offered(mastery) == ["Shoot again"] * 2
    if restarts:
        await mastery.restart()
    await mastery.click(mastery.ann, shot, "Shoot again")
    assert offered(mastery) == ["Shoot again"]
    assert "Shoot again" in labels(public(mastery)[-1])


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("turn order", {"names": "Ann"}),
        ("npc remove", {"character": "Bandit"}),
        ("gm condition", {"character": "Ann", "condition": "unconscious"}),
    ],
)
async def test_shoot_again_goes_when_it_cannot_be_done(mastery, command, options):
    await mastery.do(mastery.gm, "npc add", name="Bandit", template="bandit")
    mastery.dice.load(attack=98)
    await mastery.do(mastery.ann, "shoot", target="Bandit", distance="30")
    assert "Shoot again" in offered(mastery)
    await mastery.do(mastery.gm, command, **options)
    assert "Shoot again" not in offered(mastery)


async def test_recover_and_loot_go_once_nothing_is_left(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    t.dice.load(attack=98)
    await t.do(t.ann, "shoot", target="Bandit", distance="30")
    await t.do(t.gm, "gm condition", character="Bandit", condition="dead")
    end = await t.do(t.gm, "gm end")
    await t.click(t.ann, end, "Recover")
    assert offered(t) == ["Loot"]
    await t.do(t.gm, "character create", name="Porter")
    for item in spoils(
        await t.bot.campaigns.view_in(await t.bot.campaigns.find(t.channel.id), Actor(0, "", t.channel.id))
    ):
        assert "Loot" in offered(t)
        await t.do(t.gm, "loot", character="Porter", item=item)
    assert "Loot" not in offered(t)


async def test_staunch_goes_once_the_bleeding_has_stopped(mastery):
    t = mastery
    t.dice.load(shock=1)
    wound = await t.do(t.gm, "gm wound", character="Ann", impact="22", aspect="edged", location="left thigh")
    await t.click(t.gm, await t.click(t.gm, wound, "Staunch"), "Just stop it")
    assert "Staunch" not in offered(t)


async def test_leave_out_goes_with_its_character_and_then_with_the_first_round(table):
    await start_a_fight(table)
    (begins,) = [each for each in public(table) if "Leave out Bob" in labels(each)]
    await tap(table.gm, begins, "Leave out Bob")
    assert [each for each in offered(table) if each.startswith("Leave out")] == ["Leave out Ann"]
    for _ in range(2):
        await table.do(table.gm, "turn next")
    assert "Leave out Ann" not in offered(table)


@pytest.mark.parametrize("attacker", ["Ann", "Bandit 1"])
async def test_leave_out_goes_once_the_character_has_acted_or_is_attacked(table, attacker):
    await start_a_fight(table)
    table.dice.load(attack=22)
    await table.do(table.gm, "shoot", character=attacker, target="Bandit 2" if attacker == "Ann" else "Ann")
    assert [each for each in offered(table) if each.startswith("Leave out")] == ["Leave out Bob"]


async def test_a_party_that_is_all_down_is_not_offered_the_field_or_treatment(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    t.dice.load(attack=98)
    await t.do(t.ann, "shoot", target="Bandit", distance="30")
    await t.do(t.gm, "gm wound", character="Ann", action="add", amount="S2", location="thorax")
    await t.do(t.gm, "gm condition", character="Ann, Bob, Bandit", condition="unconscious")
    after_the_fight = {"Recover", "Loot", "Treat"}
    assert after_the_fight.isdisjoint((await t.do(t.gm, "gm end")).buttons)
    assert after_the_fight.isdisjoint((await t.do(t.gm, "status")).buttons)
    await t.do(t.gm, "gm condition", character="Ann", condition="unconscious", off=True)
    assert after_the_fight <= set((await t.do(t.gm, "status")).buttons)


async def test_the_gm_is_offered_only_those_for_whom_there_is_loot(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Thief", gear="Dagger")
    await t.do(t.gm, "character create", name="Porter")
    await t.do(t.gm, "gm condition", character="Thief", condition="dead")
    assert (await t.click(t.gm, await t.do(t.gm, "gm end"), "Loot")).buttons == ["Porter"]


async def test_a_groups_attack_by_buttons_has_no_shoot_again(table):
    await table.set_up()
    await table.do(table.ann, "move", to="0")
    await table.do(table.gm, "npc add", name="Bandit", template="bandit", count=2, position="60")
    await table.do(table.ann, "character defence", choice="ignore")
    table.dice.load(attack=[98, 98])
    status = await table.do(table.gm, "status")
    shots = await tap(table.gm, status.messages[0], "Act", "Bandit", "Shoot", "Ann")
    assert "Details" in shots.buttons
    assert "Shoot again" not in offered(table)


async def test_shoot_again_passes_over_a_held_aim_at_a_part_that_the_target_lacks(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Boar", template="boar")
    t.dice.load(attack=[98, 98])
    shot = await t.do(t.ann, "shoot", target="Boar", distance="30")
    await t.do(t.ann, "aim", at="legs")
    assert "Ann misses Boar" in (await t.click(t.ann, shot, "Shoot again")).public_text


async def test_a_reminders_answers_go_once_the_question_is_answered(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    t.dice.load(attack=98)
    shot = await t.do(t.gm, "shoot", character="Bandit", target="Ann", distance="30")
    await t.click(t.gm, await t.do(t.gm, "status"), "Remind Ann")
    assert offered(t).count("Dodge") == 2
    await t.click(t.ann, shot, "Ignore")
    assert "Dodge" not in offered(t)


async def test_no_card_has_shoot_again_once_the_last_shaft_is_gone(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    await t.do(t.ann, "quiver set", item="Standard Arrow", count=2)
    t.dice.load(attack=[97, 97])
    await t.do(t.ann, "shoot", target="Bandit", distance="30")
    assert "Shoot again" in offered(t)
    await t.do(t.ann, "shoot", target="Straw Butt")
    assert "Shoot again" not in offered(t)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm condition", {"condition": "unconscious"}),
        ("gm wound", {"action": "add", "amount": "G4", "location": "pelvis"}),
    ],
)
async def test_a_player_whose_character_could_not_try_is_not_offered_staunch(mastery, command, options):
    t = mastery
    await t.do(t.gm, "gm wound", character="Ann", action="add", amount="S3", location="neck", bleeding=True)
    await t.do(t.gm, command, character="Ann", **options)
    assert "Staunch" not in (await t.do(t.ann, "status")).buttons
    assert "Staunch" in (await t.do(t.bob, "status")).buttons


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("npc remove", {"character": "Bandit"}),
        ("character retire", {"character": "Ann"}),
    ],
)
async def test_allow_goes_when_what_was_asked_cannot_be_done_and_refuse_stays(either, command, options):
    t = either
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    await t.click(t.ann, await t.refuse(t.ann, "shoot", target="Bandit", distance="2000"), "Ask the GM")
    assert offered(t) == ["Allow", "Refuse"]
    await t.do(t.gm, command, **options)
    assert offered(t) == ["Refuse"]
    assert {"Allow", "Refuse"} & set((await t.do(t.gm, "status")).buttons) == {"Refuse"}


@pytest.mark.parametrize("is_open", [False, True])
async def test_an_npcs_shoot_again_goes_with_their_last_shaft_unless_that_is_secret(mastery, is_open):
    t = mastery
    await t.do(t.gm, "npc add", name="Foe", gear="Longbow 100, 2 Standard Arrow")
    if is_open:
        await t.do(t.gm, "gm settings", name="open_npcs", value="on")
    t.dice.load(attack=[97, 97])
    await t.do(t.gm, "shoot", character="Foe", target="Straw Butt", distance="30")
    assert offered(t) == ["Shoot again"]
    await t.do(t.gm, "shoot", character="Foe", target="Straw Butt", distance="30")
    assert ("Shoot again" in offered(t)) != is_open
