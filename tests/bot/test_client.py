"""What the bot asks of Discord and of its host."""

import stat
import sys

import discord


async def test_the_bot_asks_for_no_privileged_intent_and_keeps_its_file_private(mastery):
    assert mastery.bot.intents == discord.Intents(guilds=True)
    if sys.platform != "win32":
        assert {
            stat.S_IMODE(each.stat().st_mode) for each in mastery.database.parent.glob("bowshot.db*")
        } == {0o600}
