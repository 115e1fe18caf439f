"""Six rounds in each ruleset, from the first arrow to the loot, with nothing worked out outside the bot."""

from data.doctor import examine
from tests.support.table import text_of
from tests.support.turns import tap, turn_card


class Fight:
    """Ann and Bob, behind cover, against two bandits."""

    def __init__(self, table):
        self.table, self.round = table, 1

    async def begin(self, distance):
        t = self.table
        await t.do(t.gm, "npc add", name="Bandit", template="bandit", count=2, position=distance)
        await t.do(t.gm, "move", character="party", to="0")
        await t.do(t.gm, "turn order", names="Ann, Bob, Bandit")
        await t.do(t.ann, "cover", height="high")
        await t.do(t.bob, "cover", height="low")

    async def next_round(self):
        for _ in range(3):
            await self.table.do(self.table.gm, "turn next")
        self.round += 1
        assert f"Round {self.round}" in text_of(turn_card(self.table))

    async def check_the_end(self, kinds):
        log = await self.table.log(self.table.gm)
        assert self.round == 6
        assert {each["kind"] for each in log} >= kinds
        assert not {each["kind"] for each in log} & {"wound", "ruling"}
        assert (await examine(self.table.database)).faults == []


async def test_mastery(mastery):
    t, fight, arrow = mastery, Fight(mastery), "Standard Arrow"
    gm, ann, bob, load = t.gm, t.ann, t.bob, t.dice.load
    await t.do(ann, "character edit", stats="physician 50")
    await t.do(bob, "character equip", item="Broadsword, Roundshield")
    await fight.begin("90")

    load(attack=61, defence=11)
    await t.do(ann, "shoot", target="Bandit 1")
    await t.do(gm, "shoot", character="Bandit 1", target="Ann", at="torso")
    load(attack=11, defence=98, zone=1)
    shot = await tap(ann, turn_card(t), "Dodge")
    assert "Ann's cover stops" in shot.text

    await fight.next_round()
    load(attack=11, defence=98, zone=1, part=1, location=1, impact=12, shock=95)
    assert "Bandit 1 is dead" in (await t.do(ann, "shoot", target="Bandit 1", at="head")).text
    await t.do(gm, "npc edit", character="Bandit 2", gear="Broadsword")
    await t.do(gm, "move", character="Bandit 2", to="Bob")

    await fight.next_round()
    await t.do(gm, "strike", character="Bandit 2", target="Bob", mode="cut", at="torso")
    load(attack=11, defence=12, zone=[1, 5], part=[1, 1], location=[41, 1], impact=[10, 1], shock=[5, 5])
    blow = await tap(bob, turn_card(t), "Counterstrike: Broadsword")
    assert [each["outcome"] for each in await t.log(gm) if each["id"] == blow.entry] == ["hit", "hit"]
    assert "abdomen: serious (S3), bleeding" in blow.text
    assert (await t.log(gm))[-2]["weapon"] == "Broadsword"

    await fight.next_round()
    refusal = await t.refuse(ann, "strike", target="Bandit 2", at="head")
    load(attack=61, defence=11)
    await t.click(ann, refusal, "Charge")

    await fight.next_round()
    load(attack=11, defence=98, zone=1, part=1, location=1, impact=8, shock=95)
    assert "Bandit 2 is dead" in (await t.do(ann, "strike", target="Bandit 2", at="head")).text

    await fight.next_round()
    load(physician=11)
    await t.do(gm, "move", character="Ann", to="Bob")
    asked = await t.click(ann, blow, "Staunch")
    await t.click(ann, asked, asked.buttons[0])
    end = await t.do(gm, "gm end")
    assert "Bob is still bleeding" in end.text
    load(blood_loss=10)
    assert "stops bleeding" in (await t.click(gm, end, "5 minutes pass")).text

    load(shaft=[1, 1])
    await t.click(ann, end, "Recover")
    assert await t.quiver(ann, arrow) == (12, 0, 0, 0)
    await t.do(ann, "loot", item=arrow, count=11)
    load(bench=11)
    await t.do(ann, "quiver make", item=arrow)
    assert await t.quiver(ann, arrow) == (35, 0, 0, 0)
    await fight.check_the_end({"shot", "strike", "staunch", "time", "loot", "make"})


async def test_bands(bands):
    """These rules have no counterstrike, bleeding or fletching, so the two sides trade blows instead."""
    t, fight = bands, Fight(bands)
    gm, ann, bob, load = t.gm, t.ann, t.bob, t.dice.load
    await t.do(bob, "character equip", item="Sword")
    await fight.begin("20")

    load(attack=98)
    await t.do(ann, "shoot", target="Bandit 1")
    load(attack=26)
    assert "Bandit 1 misses Ann" in (await t.do(gm, "shoot", character="Bandit 1", target="Ann")).text
    assert (await t.log(gm))[-1]["chance"] == 45 - 20

    await fight.next_round()
    load(attack=1, defence=98)
    await t.do(ann, "shoot", target="Bandit 1")
    await t.do(gm, "move", character="Bandit 2", to="Bob")

    await fight.next_round()
    load(attack=39, defence=98)
    await t.do(bob, "strike", target="Bandit 2", weapon="Sword")
    load(attack=39)
    await t.do(gm, "strike", character="Bandit 2", target="Bob")
    load(defence=98)
    await tap(bob, turn_card(t), "Defend")
    assert "health 9/12" in (await t.do(bob, "character show")).text

    await fight.next_round()
    assert "threatened" in (await t.refuse(bob, "aim", ap=1)).text
    load(attack=1, defence=98)
    assert "Bandit 1 goes down" in (await t.do(ann, "shoot", target="Bandit 1")).text

    await fight.next_round()
    load(attack=1, defence=98)
    assert "Bandit 2 goes down" in (await t.do(bob, "strike", target="Bandit 2", weapon="Sword")).text

    await fight.next_round()
    end = await t.do(gm, "gm end")
    await t.click(ann, end, "Recover")
    await t.click(bob, end, "Loot")
    assert [await t.quiver(who, "Arrow") for who in (ann, bob)] == [(10, 0, 0, 0), (35, 0, 0, 0)]
    await fight.check_the_end({"shot", "strike", "loot"})
