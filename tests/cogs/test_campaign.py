"""Starting a campaign, and the channels that play in it."""

import pytest

from rules.registry import RULESETS
from tests.support.scenes import ARROW, shots


async def test_channels_threads_and_posts_share_quivers_but_not_encounters(table):
    t = table
    await t.do(t.gm, "gm setup", ruleset="mastery", campaign="The Long March")
    await t.do(t.ann, "character create", name="Ann", template="archer")
    await t.do(t.gm, "npc add", name="Bandit")
    other, forum = t.guild.create_text_channel("other"), t.guild.create_forum_channel("posts")
    await t.refuse(t.ann, "gm setup", channel=other, ruleset="mastery", campaign="the long march")
    await t.refuse(t.gm, "gm setup", channel=other, ruleset="bands", campaign="the long march")
    post = await t.thread(parent=forum)
    for channel in (other, post):
        await t.do(t.gm, "gm setup", channel=channel, ruleset="mastery", campaign="the long march")

    for channel in (other, await t.thread(), await t.thread("second", forum)):
        await t.refuse(t.ann, "shoot", channel=channel, target="Bandit", distance="50")
        await t.do(t.gm, "npc add", channel=channel, name="Wolf")
        t.dice.load(attack=99)
        await t.do(t.ann, "shoot", channel=channel, target="Wolf", distance="50")
    assert await t.quiver(t.ann, ARROW) == (9, 0, 0, 3)

    await t.do(t.gm, "gm end", channel=other, field="lost")
    assert "the field was lost" in (await t.do(t.ann, "recover")).text
    assert await t.quiver(t.ann, ARROW) == (9, 0, 0, 2)
    assert "Bandit" in (await t.do(t.ann, "status")).text


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_newcomers_first_arrow_takes_three_actions(table, ruleset):
    reply = await table.run(table.gm, "shoot", target="Straw Butt")
    reply = await table.click(table.gm, reply, ruleset.capitalize())
    reply = await table.click(table.gm, reply, "Archer")
    assert "Gwen → Straw Butt" in reply.public_text
    assert [shot["outcome"] in ("hit", "miss") for shot in await shots(table)] == [True]


async def test_a_campaign_is_found_by_its_name_as_it_was_stored(table):
    await table.do(table.gm, "gm setup", ruleset="bands", campaign="Keep")
    other = table.guild.create_text_channel("other")
    joined = await table.do(table.gm, "gm setup", channel=other, ruleset="bands", campaign="Keep\u200b")
    assert "now plays in Keep" in joined.text


async def test_a_channel_joins_a_campaign_by_its_name_alone(table):
    t, other = table, table.guild.create_text_channel("other")
    await t.do(t.gm, "gm setup", ruleset="bands", campaign="Keep")
    assert "no campaign called" in (await t.refuse(t.gm, "gm setup", channel=other, campaign="Kepe")).text
    await t.refuse(t.ann, "gm setup", channel=other, campaign="Keep")
    assert "now plays in Keep" in (await t.do(t.gm, "gm setup", channel=other, campaign="keep")).text


async def test_setup_with_nothing_given_offers_the_rulesets(table):
    started = await table.click(table.gm, await table.do(table.gm, "gm setup"), "Bands")
    assert "plays by the bands rules" in started.public_text
    await table.refuse(table.gm, "gm setup")
