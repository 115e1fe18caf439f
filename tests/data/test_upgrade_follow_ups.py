"""Steps that the last release played on its own database give the same results on the upgraded one.

The suite plays a sample. With ALL_FOLLOW_UPS=1 in the environment it plays them all.
"""

import os

import discord
import pytest

from tests.support.format1 import comparable, expected, logs, old_database, questions, sheets
from tests.support.table import Reply, open_table

CORRECTED = {}


def _steps():
    for ruleset in ("mastery", "bands"):
        steps = [each for each in expected(ruleset)["follow_ups"] if (ruleset, each["name"]) not in CORRECTED]
        for step in steps if os.environ.get("ALL_FOLLOW_UPS") else steps[::16]:
            yield pytest.param(ruleset, step, id=f"{ruleset}: {step['name']}")


async def _same_server(table):
    """Made in the same order as then, so that everything has the same id."""
    users = {"Gwen": table.gm, "Ann": table.ann, "Bob": table.bob}
    users |= {name: table.member(name) for name in ("Cat", "Dan", "Eve")}
    table.guild.create_role("Referees")
    channels = {"table": table.channel}
    channels |= {name: table.guild.create_text_channel(name) for name in ("second", "annex")}
    await table.env.settle()
    return users, channels | {"side": await table.thread("side")}


async def _press(table, user, channel, custom_id):
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    message = await table.bot.get_channel(channel.id).send("An old card", view=view)
    await table.env.settle()
    return Reply(await user.click(message, custom_id=custom_id))


async def _take(table, user, channel, action):
    if "press" in action:
        reply = await _press(table, user, channel, action["press"])
    else:
        reply = await table.run(user, action["command"], channel=channel, **action["options"])
    if "form" in action:
        reply = await table.submit(user, reply, **action["form"])
    if confirm := next((label for label in reply.buttons if label.startswith("Undo all")), None):
        reply = await table.click(user, reply, confirm)
    return reply


def _by_entry(log, last):
    """A new entry is worded afresh, so only its facts are compared."""
    found = {}
    for record in log:
        found.setdefault(record["id"], []).append(record | {"text": ""} if record["id"] > last else record)
    return found


@pytest.mark.parametrize(("ruleset", "step"), _steps())
async def test_a_follow_up(tmp_path, ruleset, step):
    frozen = expected(ruleset)
    async with open_table(old_database(tmp_path, ruleset)) as table:
        users, channels = await _same_server(table)
        table.dice.face = lambda _, sides: step["d100"] if sides == 100 else (sides + 1) // 2
        for action in step["actions"]:
            reply = await _take(table, users[action["user"]], channels[action["channel"]], action)
            assert reply.refused == action["refused"], reply.text
        campaigns = table.bot.dispatcher.campaigns
        state = await campaigns.state(frozen["campaign"])
        both_logs = await logs(campaigns, frozen["campaign"])

    after = {name: comparable(sheet) for name, sheet in (frozen["sheets"] | step["sheets"]).items() if sheet}
    assert sheets(state) == after
    assert questions(state) == step["questions"]
    last = frozen["gm_log"][-1]["id"]
    for name, log in zip(("gm_log", "player_log"), both_logs, strict=True):
        wanted = _by_entry(frozen[name], last) | _by_entry(step[name], last)
        for entry in step.get(f"{name}_gone", ()):
            del wanted[entry]
        assert _by_entry(log, last) == wanted
