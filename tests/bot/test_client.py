"""What the bot asks of Discord and of its host."""

import stat
import sys

import discord

from cogs.core import dispatch, upkeep
from tests.support.standin import FORM


async def test_the_bot_asks_for_no_privileged_intent_and_keeps_its_file_private(mastery):
    assert mastery.bot.intents == discord.Intents(guilds=True)
    if sys.platform != "win32":
        assert {
            stat.S_IMODE(each.stat().st_mode) for each in mastery.database.parent.glob("bowshot.db*")
        } == {0o600}


def test_stopping_fits_in_the_ten_seconds_that_docker_allows():
    """With two to spare, for closing the gateway and the database."""
    assert dispatch.DRAIN_SECONDS + upkeep.DRAIN_SECONDS <= 8


async def test_the_commands_and_forms_are_among_the_requests_that_tests_check(mastery):
    await mastery.do(mastery.ann, "character edit")
    bodies = [each.json for each in mastery.env.http_requests]
    assert any(isinstance(each, list) and len(each) > 20 for each in bodies)
    assert any(isinstance(each, dict) and each.get("type") == FORM for each in bodies)
