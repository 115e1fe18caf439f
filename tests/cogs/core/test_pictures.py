"""Pictures, which are drawn after their card is posted."""

import asyncio

import pytest

from cogs.cards.card import Card
from cogs.core.messages import Posted
from cogs.core.pictures import PictureQueue
from rules.combat.figures import Map


@pytest.mark.parametrize("overtaken", [False, True])
async def test_a_late_picture_never_puts_an_old_card_back(overtaken):
    queue, edits = PictureQueue(None), []

    async def edit(**parts):
        edits.append(parts["embed"].title)

    card = Card("Old", figure=Map("ft"))
    drawing = asyncio.create_task(queue.add(card, Posted(7, edit), 1))
    await asyncio.sleep(0)
    if overtaken:
        queue.cancel(7)
    await drawing
    assert edits == ([] if overtaken else ["Old"])
