"""/quiver."""

from tests.support.scenes import ARROW, MISS, bandits, fire


async def test_the_history_names_targets_and_receivers_and_counts_an_undo_once(mastery):
    t = mastery
    await bandits(t)
    await fire(t, "Bandit", {"attack": MISS})
    await t.do(t.ann, "quiver give", to="Bob", item=ARROW, count=2)
    await t.do(t.ann, "undo")
    gift, shot, made = (await t.do(t.ann, "quiver history")).text.splitlines()[2:-1]
    assert gift.endswith(f"to Bob · *{ARROW} −2 serviceable*~~ (void)")
    assert shot.endswith(f"Ann misses Bandit · *{ARROW} −1 serviceable, +1 on the field*")
    assert made.endswith(f"{ARROW} +12 serviceable*")


async def test_bands_is_not_told_of_damaged_arrows_that_it_does_not_have(bands):
    t = bands
    await fire(t, "Straw Butt", {"attack": MISS})
    for command in ("quiver show", "recover", "character show"):
        assert "damaged" not in (await t.do(t.ann, command)).text


async def test_several_give_to_one(mastery):
    t = mastery
    await t.do(t.member("Cy"), "character create", name="Cy", template="archer")
    await t.do(t.member("Di"), "character create", name="Di")
    full = (await t.quiver(t.ann, ARROW))[0]
    gift = {"character": "party", "item": ARROW, "count": 2}
    assert "Di is passed over" in (await t.do(t.gm, "quiver give", to="Ann", **gift)).text
    assert [(await t.quiver(each, ARROW))[0] for each in (t.ann, t.bob)] == [full + 4, full - 2]
    assert "Name one giver" in (await t.refuse(t.gm, "quiver give", to="Ann, Bob", **gift)).text
    assert "not your character" in (await t.refuse(t.ann, "quiver give", to="Ann", **gift)).text
