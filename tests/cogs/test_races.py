"""Whatever arrives twice, or together, acts once."""

import pytest

from data.doctor import examine
from tests.support.overlap import all_at_once

ARROW = "Standard Arrow"


async def entries(table):
    return [
        row[0] for row in await table.bot.store.db.execute_fetchall("SELECT kind FROM entries ORDER BY rowid")
    ]


async def test_an_interaction_delivered_twice_acts_once(mastery):
    async with all_at_once(mastery, deliveries=2):
        reply = await mastery.run(mastery.ann, "quiver add", item=ARROW, count=5)
    assert len(reply.messages) == 1
    assert await mastery.quiver(mastery.ann, ARROW) == (17, 0, 0, 0)


async def test_fifty_shots_at_once_with_ten_arrows_loose_ten(mastery):
    await mastery.do(mastery.ann, "quiver set", item=ARROW, count=10)
    mastery.dice.load(attack=[22] * 50)
    async with all_at_once(mastery):
        replies = [await mastery.run(mastery.ann, "shoot", target="Straw Butt") for _ in range(50)]
    assert sum(each.refused for each in replies) == 40
    assert len({each.entry for each in replies if not each.refused}) == 10
    await mastery.restart()
    assert await mastery.quiver(mastery.ann, ARROW) == (0, 0, 0, 10)
    assert (await examine(mastery.database)).faults == []


async def shot_at_bob(t):
    await t.set_up()
    t.dice.load(attack=[22, 23])
    return await t.do(t.ann, "shoot", target="Bob", distance="60")


async def shot_at_the_butt(t):
    await t.set_up()
    t.dice.load(attack=[22, 23, 24])
    return await t.do(t.ann, "shoot", target="Straw Butt")


async def defence(t):
    return t.bob, await shot_at_bob(t), "Dodge"


async def shoot_again(t):
    return t.ann, await shot_at_the_butt(t), "Shoot again"


async def ready(t):
    await crossbow_shot(t)
    return t.ann, await t.refuse(t.ann, "shoot", target="Straw Butt"), "Ready"


async def crossbow_shot(t):
    await t.set_up(template="crossbowman")
    await t.run(t.ann, "ready")
    t.dice.load(attack=[22, 23, 24])
    return await t.do(t.ann, "shoot", target="Straw Butt")


async def ready_and_shoot(t):
    return t.ann, await crossbow_shot(t), "Ready and shoot"


async def shoot_again_after_readying(t):
    await crossbow_shot(t)
    return t.ann, await t.do(t.ann, "ready"), "Shoot again"


async def shake_it_off(t):
    await t.set_up()
    await t.do(t.gm, "gm condition", character="Ann", condition="stunned")
    t.dice.load(shock=[98, 98])
    return t.ann, await t.do(t.ann, "status"), "Shake it off"


async def next_turn(t):
    await t.set_up()
    await t.do(t.gm, "turn order", names="Ann, Bob")
    return t.gm, await t.do(t.gm, "turn next"), "End turn"


async def resolve_all(t):
    await shot_at_bob(t)
    t.dice.load(attack=3, defence=3)
    return t.gm, await t.do(t.gm, "status"), "Resolve all"


async def field_held(t):
    await t.set_up()
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    t.dice.load(attack=98)
    await t.do(t.ann, "shoot", target="Bandit", distance="60")
    return t.gm, await t.do(t.ann, "recover"), "Field held"


async def recover(t):
    await t.set_up()
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    for _ in range(8):
        t.dice.load(attack=98)
        await t.do(t.ann, "shoot", target="Bandit", distance="60")
    return t.ann, await t.do(t.gm, "gm end", ground="hard", method="bulk"), "Recover"


async def repair(t):
    who, card, label = await recover(t)
    # So many that one sitting at the bench leaves some for another.
    await t.do(t.ann, "quiver add", item=ARROW, count=500, damaged=True)
    return who, await t.click(who, card, label), "Repair"


async def undo_approval(t):
    await shot_at_the_butt(t)
    return t.gm, await t.do(t.ann, "undo"), "Approve"


async def homebrew(t):
    await t.set_up()
    return t.gm, await t.do(t.gm, "gm homebrew", name="Elf Bow", like="Longbow 100"), "Apply"


async def campaign_import(t):
    await t.set_up()
    file = await (await t.do(t.gm, "gm export")).file()
    return t.gm, await t.do(t.gm, "gm import", file=("campaign.json", file)), "Import"


async def set_up(t):
    return t.gm, await t.run(t.gm, "status"), "Mastery"


async def template(t):
    await t.do(t.gm, "gm setup", ruleset="mastery")
    return t.ann, await t.run(t.ann, "quiver show"), "Archer"


BUTTONS = [
    defence,
    shoot_again,
    ready,
    ready_and_shoot,
    shoot_again_after_readying,
    shake_it_off,
    next_turn,
    resolve_all,
    field_held,
    recover,
    repair,
    undo_approval,
    homebrew,
    campaign_import,
    set_up,
    template,
]


@pytest.mark.parametrize("scene", BUTTONS)
async def test_two_clicks_at_once_act_once(table, scene):
    who, card, label = await scene(table)
    before = await entries(table)
    async with all_at_once(table):
        clicks = [await table.click(who, card, label) for _ in range(2)]
    # One click may do the readying and the other the shot, so a refusal can follow a public card.
    assert sorted("Not done" in each.text for each in clicks) == [False, True], [each.text for each in clicks]
    # An import brings the file's log with it, and readying is an entry of its own.
    added = {campaign_import: len(before) + 1, ready_and_shoot: 2}.get(scene, 1)
    assert len(await entries(table)) == len(before) + added
    assert (await examine(table.database)).faults == []


async def test_a_player_and_the_gm_answering_together_give_one_defence(table):
    card = await shot_at_bob(table)
    async with all_at_once(table):
        clicks = [await table.click(table.bob, card, "Dodge"), await table.click(table.gm, card, "Ignore")]
    assert [each.refused for each in clicks] == [False, True]
    assert (await table.log(table.gm))[-2]["defence"]["kind"] == "dodge"


async def test_two_people_setting_up_together_make_one_campaign(table):
    async with all_at_once(table):
        replies = [await table.run(who, "gm setup", ruleset="mastery") for who in (table.ann, table.bob)]
    assert [each.refused for each in replies] == [False, True]
    assert await entries(table) == ["setup"]


async def test_a_double_click_on_a_template_takes_the_interrupted_shot_once(table):
    await table.do(table.gm, "gm setup", ruleset="mastery")
    card = await table.run(table.ann, "shoot", target="Straw Butt")
    table.dice.load(attack=[22, 23])
    async with all_at_once(table):
        for label in ("Archer", "Skirmisher"):
            await table.click(table.ann, card, label)
    assert (await entries(table))[2:] == ["shot"]
    assert await table.quiver(table.ann, ARROW) == (11, 0, 0, 1)
