"""A card is made on the event loop only while its work is small."""

import threading

import pytest

from cogs.core import large_cards
from rules.combat.visibility import Viewer
from rules.model.game import the_bot


async def is_made_on_the_loop(table, build=lambda game: None):
    """A card about the newest entry."""
    campaigns = table.bot.campaigns
    campaign = await campaigns.find(table.channel.id)
    game = await campaigns.view_in(campaign, the_bot(table.channel.id))
    newest = await campaigns.log.before(campaign, game.entry, 1)

    def where():
        build(game)
        return threading.current_thread()

    return await large_cards.make(game, where, newest) is threading.current_thread()


@pytest.mark.parametrize(("count", "on_the_loop"), [(3, True), (190, False)])
async def test_the_size_of_its_entry_counts(mastery, count, on_the_loop):
    await mastery.do(mastery.gm, "npc add", name="Orc", template="bandit", count=count, position="90")
    assert await is_made_on_the_loop(mastery) == on_the_loop


@pytest.mark.parametrize(("count", "on_the_loop"), [(3, True), (190, False)])
async def test_the_modifiers_that_it_lists_count(mastery, count, on_the_loop):
    await mastery.do(mastery.gm, "npc add", name="Orc", template="bandit", count=count)
    for name in ("Fog", "Rain"):
        await mastery.do(mastery.gm, "gm modifier", name=name, value=-1, shooter="Orc")
    await mastery.do(mastery.gm, "roll", dice="d6")
    assert await is_made_on_the_loop(mastery, lambda game: Viewer.public(game).modifiers(game)) == on_the_loop
