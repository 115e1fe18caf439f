"""A turn's buttons are only those that would work."""

from tests.support.turns import tap, turn_card


async def test_tactics_ask_for_no_distance_to_throw_at(either):
    t = either
    await t.do(t.gm, "npc add", name="Foe", template="raider", gear="Javelin")
    await t.do(t.gm, "character defence", character="party", choice="ignore")
    await t.do(t.ann, "shoot", target="Foe", distance="12", modifier=-90)
    await t.do(t.gm, "turn order", names="Foe")
    await t.do(t.bob, "turn leave")
    thrown = await tap(t.gm, turn_card(t), "Let them act")
    assert "Foe → Ann" in thrown.public_text
    assert "Javelin" in thrown.public_text
