"""/ready."""

from tests.support.scenes import fire


async def test_a_loaded_weapon_is_not_loaded_again(either):
    await either.do(either.ann, "character create", name="Cy", template="crossbowman")
    assert "ready already" in (await either.refuse(either.ann, "ready", character="Cy")).text


async def test_a_firearm_with_no_magazine_must_be_readied_after_running_dry(bands):
    t = bands
    preview = await t.do(
        t.gm,
        "gm homebrew",
        name="Zapper",
        line="kind launcher, takes shell, range 20, damage 3, firearm yes",
    )
    await t.click(t.gm, preview, "Apply")
    await t.do(t.ann, "character equip", item="Zapper")
    await t.do(t.ann, "quiver add", item="Shell", count=5)
    await t.pick(t.gm, await fire(t, "Straw Butt", {"attack": 88}), "run dry")
    assert "Ready" in (await t.refuse(t.ann, "shoot", target="Straw Butt")).buttons
