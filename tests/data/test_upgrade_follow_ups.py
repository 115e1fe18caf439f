"""Steps that the last release played on its own database give the same results on the upgraded one.

The suite plays a sample. With ALL_FOLLOW_UPS=1 in the environment it plays them all.
"""

import os
import re

import discord
import pytest

from data import repository as sql
from tests.support.format1 import comparable, expected, logs, old_database, questions, sheets
from tests.support.table import Reply, open_table

CORRECTED = {
    "A ruling no longer brings back what has been healed, mended or cleared since": {
        "mastery": ["rule 122 target"],
        "bands": [
            *(f"rule {entry} outcome" for entry in (107, 110, 113, 116, 119, 128)),
            *("rule 110 target", "rule 119 damage", "rule 147 damage"),
            "press b:adbcd0c49401:rule:119",
        ],
    },
    "A shot keeps its target's figures, so it can be ruled a hit after they have left": {
        "mastery": [*(f"rule {entry} outcome" for entry in (35, 37, 38, 40, 54)), "rule 40 damage"],
        "bands": [*(f"rule {entry} outcome" for entry in (34, 36, 37, 39, 54)), "rule 39 damage"],
    },
    "An impact that the GM sets would give an NPC's armour away": {
        "mastery": ["rule 89 damage", "rule 127 damage", "press b:901acc74f5d:rule:106"]
    },
    "An attack that now fails shows no defence": {"bands": ["rule 51 modifier"]},
    "Damage that was never entered is not 0": {"bands": ["end the encounter and recover"]},
    "A called shot stays called when the setting changes": {"bands": ["rule 167 outcome"]},
    "Ruling a hit does not take away the target's standing defence": {"bands": ["rule 181 outcome"]},
    "Shoot again keeps a typed distance until someone moves": {"mastery": ["press b:901acc74f5d:again:128"]},
    "A prone target is harder to hit": {"mastery": ["answer 157.0.allow allow"]},
}
"""The steps whose results differ on purpose, by the reason."""


def _steps():
    for ruleset in ("mastery", "bands"):
        corrected = {name for names in CORRECTED.values() for name in names.get(ruleset, ())}
        steps = [each for each in expected(ruleset)["follow_ups"] if each["name"] not in corrected]
        for step in steps if os.environ.get("ALL_FOLLOW_UPS") else steps[::16]:
            yield pytest.param(ruleset, step, id=f"{ruleset}: {step['name']}")


async def _same_server(table, ids):
    """Make the people and channels again, and give the database their new ids."""
    users = {"Gwen": table.gm, "Ann": table.ann, "Bob": table.bob}
    users |= {name: table.member(name) for name in ("Cat", "Dan", "Eve")}
    channels = {"table": table.channel}
    channels |= {name: table.guild.create_text_channel(name) for name in ("second", "annex")}
    await table.env.settle()
    channels["side"] = await table.thread("side")

    now = {ids["users"][name]: user.id for name, user in users.items()}
    now |= {ids["channels"][name]: channel.id for name, channel in channels.items()}

    def renumber(db):
        db.create_function("renumbered", 1, lambda text: re.sub(r"\d{19}", new_id, text))
        db.execute("UPDATE campaigns SET guild = ?", (table.guild.id,))
        db.execute("UPDATE state SET body = renumbered(body)")
        joined = db.execute("DELETE FROM channels RETURNING id, campaign").fetchall()
        db.executemany(sql.PUT_CHANNEL, [(now[channel], campaign) for channel, campaign in joined])

    def new_id(found):
        return str(now.get(int(found[0]), 0))

    await table.bot.store.writer.run(renumber)
    return users, channels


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
    """A new entry is worded afresh, and a Complication is now told only once the defence is chosen."""
    found = {}
    for record in log:
        ignored = {"text": None} if record["id"] > last else {}
        if record.get("outcome") == "pending":
            ignored["complication"] = None
        found.setdefault(record["id"], []).append(record | ignored)
    return found


def _unnumbered(ids):
    """The number in a question about the field only keeps it apart from the others."""
    return [re.sub(r"\.\d+\.field", ".field", each) for each in ids]


def _differences(found, wanted):
    """Only the parts that differ, so that a failure can be read."""
    if isinstance(found, list) and isinstance(wanted, list):
        found, wanted = dict(enumerate(found)), dict(enumerate(wanted))
    if not (isinstance(found, dict) and isinstance(wanted, dict)):
        return {"found": found, "wanted": wanted}
    pairs = {key: (found.get(key, "missing"), wanted.get(key, "missing")) for key in found | wanted}
    return {key: _differences(*pair) for key, pair in pairs.items() if pair[0] != pair[1]}


@pytest.mark.parametrize(("ruleset", "step"), list(_steps()))
async def test_a_follow_up(tmp_path, ruleset, step):
    frozen = expected(ruleset)
    async with open_table(old_database(tmp_path, ruleset)) as table:
        users, channels = await _same_server(table, frozen["ids"])
        table.dice.face = lambda _, sides: step["d100"] if sides == 100 else (sides + 1) // 2
        for action in step["actions"]:
            reply = await _take(table, users[action["user"]], channels[action["channel"]], action)
            assert reply.refused == action["refused"], reply.text
        campaigns = table.bot.dispatcher.campaigns
        state = await campaigns.state(frozen["campaign"])
        both_logs = await logs(campaigns, frozen["campaign"])

    after = {name: comparable(sheet) for name, sheet in (frozen["sheets"] | step["sheets"]).items() if sheet}
    assert _differences(sheets(state), after) == {}
    assert _unnumbered(questions(state)) == _unnumbered(step["questions"])
    last = frozen["gm_log"][-1]["id"]
    for name, log in zip(("gm_log", "player_log"), both_logs, strict=True):
        wanted = _by_entry(frozen[name], last) | _by_entry(step[name], last)
        for entry in step.get(f"{name}_gone", ()):
            del wanted[entry]
        assert _differences(_by_entry(log, last), wanted) == {}
