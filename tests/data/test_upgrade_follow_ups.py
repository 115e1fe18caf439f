"""Steps that the last release played on its own database give the same results on the upgraded one.

The suite plays a sample. With ALL_FOLLOW_UPS=1 in the environment it plays them all.
"""

import os
import re

import pytest

from tests.support.format1 import comparable, expected, logs, old_database, questions, sheets
from tests.support.frozen import differences, fix_dice, same_server, take
from tests.support.table import open_table

_FIELD_AND_BENCH = ("search the ended encounter", "recover for everyone", "repair")
CORRECTED = {
    "A ruling no longer brings back what has been healed, mended or cleared since": {
        "mastery": ["rule 122 target"],
        "bands": [
            *(f"rule {entry} outcome" for entry in (107, 110, 113, 116, 119, 128)),
            *("rule 110 target", "rule 119 damage", "rule 147 damage"),
            "press b:adbcd0c49401:rule:119",
        ],
    },
    "An impact that the GM sets would give an NPC's armour away": {
        "mastery": ["rule 89 damage", "rule 127 damage", "press b:901acc74f5d:rule:106"]
    },
    "An attack that now fails shows no defence": {"bands": ["rule 51 modifier"]},
    "Damage that was never entered is not 0": {"bands": ["end the encounter and recover"]},
    "A called shot stays called when the setting changes": {"bands": ["rule 167 outcome"]},
    "Ruling a hit does not take away the target's standing defence": {"bands": ["rule 181 outcome"]},
    "Shoot again keeps a typed distance until someone moves": {"mastery": ["press b:901acc74f5d:again:128"]},
    "A ruled miss shows no defence by someone who has left, whose figures an old shot lacks": {
        "mastery": ["rule 55 outcome"],
        "bands": ["rule 53 outcome"],
    },
    "Nobody in a running turn order searches a field or works at the bench": {
        "mastery": [*_FIELD_AND_BENCH, "press b:901acc74f5d:recover", "press b:901acc74f5d:repair:20002:49"],
        "bands": [*_FIELD_AND_BENCH, "press b:adbcd0c49401:recover", "press b:adbcd0c49401:repair:20002:48"],
    },
    "The stunned try to shake it off at the end of their turn": {
        "mastery": [
            "pass the turn",
            *(f"press b:901acc74f5d:{each}" for each in ("turn:144", "rally:570001:0", "rally:570003:0")),
        ]
    },
    "Ending a fight first asks who fled": {"mastery": ["end the encounter and recover"]},
    "A prone target is harder to hit": {"mastery": ["answer 157.0.allow allow"]},
}
"""The steps whose results differ on purpose, by the reason."""


def _steps():
    for ruleset in ("mastery", "bands"):
        corrected = {name for names in CORRECTED.values() for name in names.get(ruleset, ())}
        steps = [each for each in expected(ruleset)["follow_ups"] if each["name"] not in corrected]
        for step in steps if os.environ.get("ALL_FOLLOW_UPS") else steps[::16]:
            yield pytest.param(ruleset, step, id=f"{ruleset}: {step['name']}")


async def _take(table, user, channel, action):
    reply = await take(table, user, channel, action)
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


@pytest.mark.parametrize(("ruleset", "step"), list(_steps()))
async def test_a_follow_up(tmp_path, ruleset, step):
    frozen = expected(ruleset)
    async with open_table(old_database(tmp_path, ruleset)) as table:
        users, channels = await same_server(table, frozen["ids"])
        fix_dice(table, step["d100"])
        for action in step["actions"]:
            reply = await _take(table, users[action["user"]], channels[action["channel"]], action)
            assert reply.refused == action["refused"], reply.text
        campaigns = table.bot.dispatcher.campaigns
        state = await campaigns.state(frozen["campaign"])
        both_logs = await logs(campaigns, frozen["campaign"])

    after = {name: comparable(sheet) for name, sheet in (frozen["sheets"] | step["sheets"]).items() if sheet}
    assert differences(sheets(state), after) == {}
    assert _unnumbered(questions(state)) == _unnumbered(step["questions"])
    last = frozen["gm_log"][-1]["id"]
    for name, log in zip(("gm_log", "player_log"), both_logs, strict=True):
        wanted = _by_entry(frozen[name], last) | _by_entry(step[name], last)
        for entry in step.get(f"{name}_gone", ()):
            del wanted[entry]
        assert differences(_by_entry(log, last), wanted) == {}
