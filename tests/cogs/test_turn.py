"""/turn."""

from tests.support.scenes import goblins
from tests.support.turns import turn_card


async def test_the_turn_order_goes_by_initiative_counts_rounds_and_blocks_nobody(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit", count=3, stats="initiative 70")
    await mastery.do(mastery.gm, "npc add", name="Lurker", stats="initiative 99", hidden=True)
    await mastery.do(mastery.ann, "move", to="0")
    titles = []
    for _ in range(4):
        await mastery.do(mastery.gm, "turn next")
        titles.append(turn_card(mastery).embeds[0].title)
    assert titles[0] == "Round 1 · Bandit (×3)'s turn"
    assert [title[:7] for title in titles] == ["Round 1"] * 3 + ["Round 2"]
    await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    assert "Ann, Bandit" in (await mastery.do(mastery.gm, "turn order", names="Ann")).text


async def test_members_of_a_group_can_be_ordered_apart(either):
    await goblins(either, 2)
    order = await either.do(either.gm, "turn order", names="Gob 1, Ann, Gob 2")
    assert "Gob 1, Ann, Gob 2 and Bob" in order.text


async def test_removing_a_groups_first_member_does_not_give_it_another_turn(either):
    t = either
    await goblins(t, 3)
    await t.do(t.gm, "turn order", names="Gob, Ann, Bob")
    await t.do(t.gm, "npc remove", character="Gob 1")
    assert "Ann's turn" in (await t.do(t.gm, "turn next")).text


async def test_the_dead_are_not_counted_in_their_group(mastery):
    t = mastery
    await goblins(t, 3)
    await t.do(t.gm, "gm condition", character="Gob 2", condition="dead")
    assert "Gob (×2)" in (await t.do(t.gm, "turn order")).text
