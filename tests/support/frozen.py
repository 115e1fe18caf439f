"""The frozen files of any format, and playing on from one on a new simulated Discord."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import discord

from data import repository as sql
from tests.support.table import Reply

FIXTURES = Path(__file__).parents[1] / "fixtures"


def unpacked(folder, ruleset, name):
    return gzip.decompress((folder / ruleset / f"{name}.gz").read_bytes())


@cache
def expected(folder, ruleset):
    return json.loads(unpacked(folder, ruleset, "expected.json"))


async def same_server(table, ids):
    """Make the people and channels again, and give the database their new ids."""
    users = {"Gwen": table.gm, "Ann": table.ann, "Bob": table.bob}
    users |= {name: table.member(name) for name in ids["users"] if name not in users}
    channels = {"table": table.channel}
    others = [name for name in ids["channels"] if name not in ("table", "side")]
    channels |= {name: table.guild.create_text_channel(name) for name in others}
    await table.env.settle()
    channels["side"] = await table.thread("side")

    now = {ids["users"][name]: user.id for name, user in users.items()}
    now |= {ids["channels"][name]: channel.id for name, channel in channels.items()}

    def renumber(db):
        db.create_function("renumbered", 1, lambda text: re.sub(r"\d{19}", new_id, str(text)))
        db.execute("UPDATE campaigns SET guild = ?", (table.guild.id,))
        db.execute("UPDATE state SET body = renumbered(body)")
        db.execute("UPDATE boards SET channel = renumbered(channel)")
        db.execute("UPDATE steps SET user = renumbered(user)")
        joined = db.execute("DELETE FROM channels RETURNING id, campaign").fetchall()
        db.executemany(sql.PUT_CHANNEL, [(now[channel], campaign) for channel, campaign in joined])

    def new_id(found):
        return str(now.get(int(found[0]), 0))

    with closing(sqlite3.connect(table.database)) as db, db:
        renumber(db)
    return users, channels


async def press(table, user, channel, custom_id, pick=None):
    """An old button, or with `pick` an old menu, on a card that is posted to hold it."""
    view = discord.ui.View(timeout=None)
    if pick is None:
        view.add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    else:
        view.add_item(discord.ui.Select(custom_id=custom_id, options=[discord.SelectOption(label=pick)]))
    view.stop()
    message = await table.bot.get_channel(channel.id).send("An old card", view=view)
    await table.env.settle()
    if pick is None:
        return Reply(await user.click(message, custom_id=custom_id))
    return Reply(await user.select(message, [pick], custom_id=custom_id))


async def take(table, user, channel, action):
    """One action of a follow-up."""
    if "press" in action:
        reply = await press(table, user, channel, action["press"], action.get("pick"))
    else:
        reply = await table.run(user, action["command"], channel=channel, **action["options"])
    if "form" in action:
        reply = await table.submit(user, reply, **action["form"])
    return reply


def fix_dice(table, d100):
    """Any other die shows its middle face, so the order of rolling does not matter."""
    table.dice.face = lambda _, sides: d100 if sides == 100 else (sides + 1) // 2


def differences(found, wanted, *, more_fields=False):
    """Only the parts that differ, so that a failure can be read. A list's length always counts."""
    if isinstance(found, list) and isinstance(wanted, list):
        found, wanted = dict(enumerate(found)), dict(enumerate(wanted))
        keys = found | wanted
    elif isinstance(found, dict) and isinstance(wanted, dict):
        keys = wanted if more_fields else found | wanted
    else:
        return {} if found == wanted else {"found": found, "wanted": wanted}
    pairs = {key: (found.get(key, "missing"), wanted.get(key, "missing")) for key in keys}
    parts = {key: differences(*pair, more_fields=more_fields) for key, pair in pairs.items()}
    return {key: part for key, part in parts.items() if part}
