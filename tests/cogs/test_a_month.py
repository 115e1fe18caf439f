"""A month of campaign in each ruleset: an ambush, the weeks after it, and a second fight."""

from data.doctor import examine


async def ambush(t, **dice):
    """A bandit's arrow wounds Bob, who is then knocked down. The bandit runs."""
    await t.do(t.bob, "character defence", choice="ignore")
    await t.do(t.gm, "npc add", name="Bandit", template="bandit")
    await t.do(t.gm, "turn order", names="Bandit, Ann, Bob")
    t.dice.load(attack=11, **dice)
    await t.do(t.gm, "shoot", character="Bandit", target="Bob", distance="20")
    await t.do(t.gm, "gm condition", character="Bob", condition="prone")
    await t.do(t.gm, "gm end", fled="Bandit")


async def second_fight(t):
    sheet = (await t.do(t.bob, "character show")).text
    assert "prone" not in sheet
    assert "Healing" not in sheet
    await t.do(t.gm, "npc add", name="Outlaw", template="bandit")
    t.dice.load(attack=11, defence=98)
    assert "wounded" not in (await t.do(t.bob, "shoot", target="Outlaw", distance="20")).text
    assert not {each["kind"] for each in await t.log(t.gm)} & {"wound", "ruling"}
    assert (await examine(t.database)).faults == []


async def test_mastery(mastery):
    t = mastery
    await t.do(t.ann, "character edit", stats="physician 72")
    await ambush(t, zone=10, part=1, location=51, impact=4, wound_stumble=5, shock=5)

    t.dice.load(physician=99)
    offered = await t.click(t.ann, await t.do(t.ann, "status"), "Treat")
    assert "badly" in (await t.click(t.ann, offered, offered.buttons[0])).public_text
    t.dice.load(healing=100)
    assert "is infected" in (await t.do(t.gm, "gm time", days=7)).public_text
    assert "infected, at Healing Rate 5, test in 3 days" in (await t.do(t.bob, "character show")).text
    t.dice.load(infection=[99, 5], healing=[5, 5])
    lengths = await t.click(t.gm, await t.do(t.gm, "status"), "Let time pass")
    assert "gets over an infection and heals" in (await t.click(t.gm, lengths, "30 days")).public_text

    await t.do(t.ann, "quiver make", item="Standard Arrow")
    await second_fight(t)


async def test_bands(bands):
    t = bands
    await ambush(t)
    assert "of rest" in (await t.do(t.bob, "character show")).text
    assert "Bob rests and is whole again" in (await t.do(t.gm, "gm time", days=21)).public_text
    await t.do(t.bob, "quiver add", item="Arrow", count=12)
    await second_fight(t)
