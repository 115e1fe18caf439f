"""A month of campaign in each ruleset, by buttons wherever there is one, with nothing kept on paper."""

from data.doctor import examine
from tests.support.scenes import HIT
from tests.support.turns import tap, turn_card


async def ambush(t, at_bob, at_bandit, **bandit):
    """A hidden bandit wounds Bob and is felled by Ann. The GM has a second fight saved."""
    await t.do(t.gm, "npc add", name="Outlaw", template="bandit", position="20")
    await t.do(t.gm, "encounter save", name="Ford")
    await t.do(t.gm, "npc remove", character="Outlaw")
    await t.do(t.ann, "move", to="0")
    await t.do(t.bob, "move", to="0 5")
    await t.do(t.gm, "npc add", name="Bandit", template="bandit", position="20", hidden=True, **bandit)
    await t.do(t.gm, "turn order", names="Bandit, Ann, Bob")
    t.dice.load(attack=HIT, **at_bob)
    await t.do(t.gm, "shoot", character="Bandit", target="Bob")
    await t.do(t.gm, "npc reveal", character="Bandit")
    t.dice.load(attack=HIT, defence=98, **at_bandit)
    await tap(t.ann, turn_card(t), "Shoot", "Bandit")

    ended = await t.submit(t.gm, await tap(t.gm, turn_card(t), "End the fight"))
    assert "Ann looks for 1 ×" in (await t.click(t.ann, ended, "Recover")).public_text
    assert "Bob takes" in (await t.click(t.bob, ended, "Loot")).public_text
    form = await t.click(t.bob, await t.do(t.bob, "character show"), "Notes")
    await t.submit(t.bob, form, notes="14 pence, from the bandit")
    await t.do(t.gm, "gm condition", character="Bob", condition="wanted")


async def let_pass(t, length, times=1):
    """From the GM's /status. Returns what the table is told."""
    told = []
    for _ in range(times):
        lengths = await t.click(t.gm, await t.do(t.gm, "status"), "Let time pass")
        told.append((await t.click(t.gm, lengths, length)).public_text)
    return "\n".join(told)


async def second_fight(t):
    await t.restart()
    status = await t.do(t.gm, "status")
    assert "The party, day 31" in status.text
    sheet = (await t.do(t.bob, "character show")).text
    assert [each in sheet for each in ("14 pence", "wanted", "prone", "Healing")] == [
        True,
        True,
        False,
        False,
    ]

    await t.click(t.gm, await t.pick(t.gm, status, "Ford"), "Start it here")
    await tap(t.ann, turn_card(t), "End turn")
    t.dice.load(attack=HIT, defence=98)
    shot = await tap(t.bob, turn_card(t), "Shoot", "Outlaw")
    assert "Bob hits Outlaw" in shot.public_text
    assert "wounded" not in shot.text
    assert not {each["kind"] for each in await t.log(t.gm)} & {"wound", "ruling"}
    assert (await examine(t.database)).faults == []


async def test_mastery(mastery):
    t = mastery
    await t.do(t.ann, "character edit", stats="physician 72")
    await ambush(
        t,
        at_bob={"zone": 10, "part": 1, "location": 51, "impact": 4, "wound_stumble": 99, "shock": 5},
        at_bandit={"zone": 1, "impact": 12, "shock": 100},
    )

    t.dice.load(physician=99)
    offered = await t.click(t.ann, await t.do(t.ann, "status"), "Treat")
    assert "badly: Healing Rate 4" in (await t.click(t.ann, offered, "Ann · 72%")).public_text
    t.dice.load(healing=100)
    assert "S2 left calf is infected" in await let_pass(t, "5 days")
    assert "infected, at Healing Rate 5, test in 5 days" in (await t.do(t.bob, "character show")).text
    t.dice.load(infection=[99, 5], healing=[1, 1])
    weeks = await let_pass(t, "5 days", times=5)
    for news in ("S2 left calf gets over an infection", "S2 left calf heals to M1", "M1 left calf heals."):
        assert news in weeks

    before = await t.quiver(t.ann, "Standard Arrow")
    t.dice.load(fletching=11)
    await t.do(t.ann, "quiver make", item="Standard Arrow")
    assert (await t.quiver(t.ann, "Standard Arrow"))[0] == before[0] + 12
    await second_fight(t)


async def test_bands(bands):
    t = bands
    await ambush(t, at_bob={}, at_bandit={}, stats="health 6")
    assert "Whole after 4 nights of rest" in (await t.do(t.bob, "character show")).text
    assert "Bob rests and is back to 7 health" in await let_pass(t, "8 hours")
    assert "Bob rests, and next gets health back in 8 hours" in await let_pass(t, "8 hours", times=2)
    assert "Bob rests and is whole again" in (await t.do(t.gm, "gm time", days=29)).public_text
    await t.do(t.bob, "quiver give", to="Ann", item="Arrow", count=6)
    assert (await t.quiver(t.bob, "Arrow"))[0] == 17
    await second_fight(t)
