"""The party between fights, and lists of sheets and quivers."""

from tests.support.scenes import MISS, bandits, fire, goblins


async def test_status_shows_wounds_and_ammunition_with_a_button_for_what_waits(mastery):
    t = mastery
    await goblins(t)
    await fire(t, "Gob", {"attack": MISS})
    await t.do(t.gm, "npc remove", character="Gob")
    await t.do(t.gm, "gm end", field="held")
    await t.do(t.gm, "gm wound", character="Bob", action="add", amount="S2", location="thorax")
    await t.do(t.bob, "quiver add", item="Standard Arrow", count=2, damaged=True)

    anns, bobs, gms = [await t.do(who, "status") for who in (t.ann, t.bob, t.gm)]
    assert "The party" in anns.text
    assert "Ann · unhurt\n\N{EM SPACE}11 × Standard Arrow (1 to recover)" in anns.text
    assert "Bob · S2 thorax" in anns.text
    assert "12 × Standard Arrow (2 to repair)" in anns.text
    offered = [{"Recover", "Repair", "Repair · Bob"} & set(each.buttons) for each in (anns, bobs, gms)]
    assert ["Treat" in each.buttons for each in (anns, bobs, gms)] == [True] * 3
    assert ["Let time pass" in each.buttons for each in (anns, gms)] == [False, True]
    assert offered == [{"Recover"}, {"Repair"}, {"Recover", "Repair · Bob"}]

    assert not (await t.click(t.ann, anns, "Recover")).refused
    assert not (await t.click(t.bob, bobs, "Repair")).refused
    assert "to recover" not in (await t.do(t.ann, "status")).text


async def test_a_hidden_npc_does_not_change_what_a_player_is_shown(either):
    t = either
    before = (await t.do(t.ann, "status")).text
    await t.do(t.gm, "npc add", name="Spy", hidden=True)
    assert (await t.do(t.ann, "status")).text == before


async def test_a_gm_can_start_a_saved_fight_from_status(either):
    t = either
    await bandits(t, position="30")
    await t.do(t.gm, "encounter save", name="Ambush")
    await t.do(t.gm, "npc remove", character="Bandit")
    assert "Ambush" not in (await t.do(t.ann, "status")).menu_options
    shown = await t.pick(t.gm, await t.do(t.gm, "status"), "Ambush")
    assert shown.private
    await t.click(t.gm, shown, "Start it here")
    assert "The encounter, round 1" in (await t.do(t.ann, "status")).text


async def test_the_partys_quivers_are_one_table(mastery):
    t = mastery
    await t.do(t.bob, "quiver add", item="Standard Arrow", count=2, damaged=True)
    for names in ("party", "Ann, Bob"):
        table = (await t.do(t.ann, "quiver show", character=names)).text.splitlines()[1:6]
        assert [" ".join(line.split()) for line in table] == [
            "Ready Damaged Field",
            "Ann",
            "12 0 0 Standard Arrow",
            "Bob",
            "12 2 0 Standard Arrow",
        ]


async def test_a_list_of_sheets_is_shown_whole_or_refused(mastery):
    t = mastery
    for command in ("character show", "character export", "quiver history"):
        assert "Name just one" in (await t.refuse(t.ann, command, character="party")).text
    await bandits(t, 3)
    await t.do(t.gm, "gm condition", character="Bandit 3", condition="prone")
    group = (await t.do(t.gm, "npc show", character="Bandit")).text
    assert "Bandit 1–2 · unhurt\nBandit 3 · prone" in group
    await goblins(t)
    assert "Name just one" in (await t.refuse(t.gm, "npc show", character="Bandit, Gob")).text
    assert "secret" in (await t.refuse(t.ann, "quiver show", character="Ann, Gob")).text


async def test_an_ally_and_a_prisoner_who_are_kept_leave_it_the_partys_status(mastery):
    t = mastery
    await t.do(t.gm, "npc add", name="Guide", side="ally")
    await t.do(t.gm, "npc add", name="Thug")
    await t.do(t.bob, "move", to="0")
    await t.do(t.gm, "gm wound", character="Thug", amount="S2", location="thorax")
    await t.do(t.gm, "gm condition", character="Thug", condition="surrendered")
    assert "The encounter" in (await t.do(t.gm, "status")).text
    await t.do(t.gm, "gm end", keep="Thug")
    await t.pass_time(days=2)

    status = await t.do(t.gm, "status")
    assert "The party, day 3" in status.text
    assert "12 × Standard Arrow" in status.text
    assert "With them\nGuide\nThug · surrendered · S2 thorax" in status.text
    assert {"Treat", "Let time pass"} <= set(status.buttons)
    await t.do(t.gm, "gm condition", character="Thug", condition="surrendered", off=True)
    assert "The encounter" in (await t.do(t.gm, "status")).text


async def test_labels_never_hide_that_someone_is_dead(mastery):
    t = mastery
    for label in ("cold", "wet", "cursed", "hungry", "lost", "tired", "poor", "late", "dead"):
        await t.do(t.gm, "gm condition", character="Bob", condition=label)
    assert "Bob · cold · wet · dead · cursed" in (await t.do(t.ann, "status")).text


async def test_whoever_is_in_another_channels_fight_neither_loots_nor_trades_here(either):
    t = either
    await bandits(t)
    await t.do(t.gm, "gm condition", character="Bandit", condition="surrendered")
    await t.do(t.gm, "gm end")
    side = await t.thread()
    await t.do(t.gm, "npc add", name="Wolf", channel=side)
    await t.do(t.ann, "move", to="0", channel=side)
    await t.do(t.gm, "turn order", names="Ann, Wolf", channel=side)
    for command, options in (("loot", {}), ("quiver give", {"to": "Bob", "item": "Dagger"})):
        assert "Ann is in another channel's fight" in (await t.refuse(t.ann, command, **options)).text
