"""Work that finishes after something else has happened."""

import asyncio

import pytest

from cogs.cards.card import Card
from cogs.core.messages import Posted
from cogs.core.pictures import PictureQueue
from rules.combat.figures import Map, Marker


@pytest.mark.parametrize("overtaken", [False, True])
async def test_a_late_picture_never_puts_an_old_card_back(overtaken):
    queue, edits = PictureQueue(), []

    async def edit(**parts):
        edits.append(parts["embed"].title)

    card = Card("Old", figure=Map("ft", (Marker("Ann", 0, 0, npc=False),)))
    drawing = asyncio.create_task(queue.add(card, Posted(7, edit)))
    await asyncio.sleep(0)
    if overtaken:
        queue.cancel(7)
    await drawing
    assert edits == ([] if overtaken else ["Old"])


async def test_an_erasure_that_stops_half_way_says_so(mastery):
    t = mastery
    await t.do(t.ann, "gm setup", channel=t.guild.create_text_channel("other"), ruleset="bands")
    store = t.bot.store
    last = (await store.with_user(t.ann.id))[-1]
    trigger = (
        f"CREATE TEMP TRIGGER fail BEFORE INSERT ON entries WHEN new.campaign = {last} "
        "BEGIN SELECT RAISE(ABORT, 'no'); END"
    )
    await store.writer.run(lambda db: db.executescript(trigger))
    asked = await t.click(t.ann, await t.do(t.ann, "privacy"), "Erase")
    assert "erased from 1 of 2 campaigns" in (await t.click(t.ann, asked, "Erase me")).text
    assert await store.with_user(t.ann.id) == [last]


async def test_a_campaign_is_found_by_its_name_as_it_was_stored(table):
    await table.do(table.gm, "gm setup", ruleset="bands", campaign="Keep")
    other = table.guild.create_text_channel("other")
    joined = await table.do(table.gm, "gm setup", channel=other, ruleset="bands", campaign="Keep\u200b")
    assert "now plays in Keep" in joined.text
