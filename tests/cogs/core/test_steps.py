"""Next steps and forms: stored whole, used once, and losing nothing that was typed."""

import json

import discord
import pytest

from tests.support.scenes import ARROW
from tests.support.table import Reply


async def test_a_step_outlives_a_restart_and_works_once(bands):
    t = bands
    preview = await t.do(t.gm, "gm homebrew", name="Yew Bow", like="Shortbow")
    await t.restart()
    assert "Yew Bow" in (await t.click(t.gm, preview, "Apply")).text
    assert "has been used" in (await t.click(t.gm, preview, "Apply")).text


async def test_a_cancelled_form_leaves_its_button_working(mastery):
    t = mastery
    refusal = await t.refuse(t.ann, "shoot", target="Bob")
    await t.click(t.ann, refusal, "Give the distance")
    first, second = [await t.click(t.ann, refusal, "Give the distance") for _ in range(2)]
    assert not (await t.submit(t.ann, first, distance="60")).refused
    assert (await t.submit(t.ann, second, distance="60")).refused
    assert (await t.quiver(t.ann, ARROW))[0] == 11


async def test_a_refused_form_reopens_with_what_was_typed(mastery):
    t = mastery
    form = await t.do(t.ann, "character edit")
    refusal = await t.submit(t.ann, form, stats="archery 71, dodge ??")
    assert refusal.refused
    reopened = await t.click(t.ann, refusal, "Edit and try again")
    assert "archery 71, dodge ??" in json.dumps(reopened.result.modal)
    assert "71" in (await t.submit(t.ann, reopened, stats="archery 71, dodge 40")).text


@pytest.mark.parametrize(
    ("custom_id", "answer"),
    [("b:0:juggle:1", "no longer works"), ("b:0:again:x", "no longer works"), ("b:0:offer:abc", "too old")],
)
async def test_an_unknown_or_lapsed_button_is_answered(mastery, custom_id, answer):
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    message = await mastery.bot.get_channel(mastery.channel.id).send("An old card", view=view)
    reply = Reply(await mastery.ann.click(message, label="Old"))
    assert reply.refused
    assert answer in reply.text
