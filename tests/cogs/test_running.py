"""The GM's standing tools: settings, modifiers, NPCs and the turn order."""

import pytest

from data.catalogue import book
from rules.actions.table import ChangeSetting
from rules.model.settings import shown
from rules.rows import Choice
from tests.support.game import Playthrough


async def chance(table, who, target, **options):
    table.dice.load(d100=12)
    await table.do(who, "shoot", target=target, distance="30", **options)
    return (await table.log(table.gm))[-1]["chance"]


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
def test_every_setting_can_be_changed_and_put_back(ruleset):
    game = Playthrough(ruleset)
    for name, each in book(ruleset).settings.items():
        others = {bool: (True, False), int: (each.low, each.high)}.get(type(each.default), each.choices)
        value = next(
            (it for it in others if it != each.default), {"dice": "2d7", "shares": "1/2/97"}.get(each.form)
        )
        game.do(ChangeSetting(name=name, value=shown(value)))
        assert game.state.setting(name) == value != each.default
    game.do(ChangeSetting())
    assert not game.state.rows(Choice)


async def test_a_house_rule_takes_effect_and_is_reset(bands):
    await bands.do(bands.gm, "npc add", name="Thug", stats="health 99")
    await bands.do(bands.gm, "evade", character="Thug")
    assert await chance(bands, bands.ann, "Thug") == 60 - 5 * 4
    await bands.do(bands.gm, "gm settings", name="evasion step", value="1")
    await bands.restart()
    assert await chance(bands, bands.ann, "Thug") == 60 - 4
    await bands.refuse(bands.gm, "gm settings", name="evasion_step", value="lots")
    await bands.do(bands.gm, "gm settings", name="evasion_step", reset=True)
    assert await chance(bands, bands.ann, "Thug") == 60 - 5 * 4


async def test_standing_modifiers_apply_where_they_are_put_until_the_end(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit")
    await mastery.do(mastery.gm, "gm modifier", name="fog", value=-20)
    await mastery.do(mastery.gm, "gm modifier", name="blessed", value=5, shooter="Ann")
    await mastery.do(mastery.gm, "gm modifier", name="cover", value=-10, target="Bandit")
    assert await chance(mastery, mastery.ann, "Bandit") == 65 - 20 + 5 - 10
    assert await chance(mastery, mastery.bob, "Straw Butt") == 65 - 20
    await mastery.do(mastery.gm, "gm modifier", name="Fog", value=0)
    assert await chance(mastery, mastery.ann, "Straw Butt") == 65 + 5
    await mastery.do(mastery.gm, "gm end")
    assert await chance(mastery, mastery.ann, "Straw Butt") == 65


async def test_an_npc_is_edited_revealed_and_removed(mastery):
    gm, ann = mastery.gm, mastery.ann
    assert (await mastery.do(gm, "npc add", name="Bandit", template="bandit", count=2, hidden=True)).private
    form = await mastery.do(gm, "npc edit", character="Bandit")
    assert (await mastery.submit(gm, form, stats="archery 77")).private
    assert "archery 77" in (await mastery.do(gm, "npc show", character="Bandit 2")).text
    assert (
        "Bandit 1 comes into sight" in (await mastery.do(gm, "npc reveal", character="Bandit 1")).public_text
    )
    assert await mastery.suggest(ann, "shoot", "target", "ban") == ["Bandit 1"]

    card = await mastery.do(gm, "shoot", character="Bandit 1", target="Ann", distance="30")
    await mastery.do(gm, "npc remove", character="Bandit")
    assert "Dodge" not in card.buttons
    assert await mastery.suggest(gm, "shoot", "target", "ban") == []


async def test_the_turn_order_goes_by_initiative_counts_rounds_and_blocks_nobody(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit", count=3, stats="initiative 70")
    await mastery.do(mastery.gm, "npc add", name="Lurker", stats="initiative 99", hidden=True)
    await mastery.do(mastery.ann, "move", to="0")
    cards = [await mastery.do(mastery.gm, "turn next") for _ in range(3)]
    assert [card.messages[0].embeds[0].title for card in cards] == ["Round 1", "Round 1", "Round 2"]
    assert "turn of Bandit" in cards[0].text
    assert f"<@{mastery.ann.id}>" in cards[1].text
    await mastery.do(mastery.ann, "shoot", target="Straw Butt")
    assert "Ann and Bandit" in (await mastery.do(mastery.gm, "turn order", names="Ann")).text
