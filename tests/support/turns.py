"""A fight in turn order, and tapping through it."""

from tests.support.table import Reply, controls_of, is_board, is_turn_message, text_of

FAR = {"mastery": "90", "bands": "20"}


async def start_a_fight(table, ruleset="mastery", order="Ann, Bandit, Bob", **npcs):
    """Ann and Bob against three bandits."""
    await table.set_up(ruleset)
    await table.do(table.ann, "move", to="0")
    await table.do(table.bob, "move", to="0 10")
    await table.do(
        table.gm, "npc add", name="Bandit", template="bandit", count=3, position=FAR[ruleset], **npcs
    )
    await table.do(table.gm, "turn order", names=order)


def public(table, channel=None):
    return (channel or table.channel).history()


def labels(message):
    return [control["label"] for control in controls_of(message) if "label" in control]


def last_row(message):
    """A drop-down list has no label."""
    row = message.components[-1]
    return [each.get("label") for each in (row if isinstance(row, dict) else row.to_dict())["components"]]


def boards(table, channel=None):
    return [each for each in public(table, channel) if is_board(each)]


def board_text(table, channel=None):
    (board,) = boards(table, channel)
    return text_of(board)


def turn_card(table, channel=None):
    """The turn's message, which must be the only one."""
    (message,) = filter(is_turn_message, public(table, channel))
    return message


def last_pinged(table):
    """Those whom the newest message notified, as against only named."""
    bodies = (
        each.json.get("data", each.json)
        for each in reversed(table.env.http_requests)
        if each.method == "POST" and each.json
    )
    return set(
        map(int, next(each for each in bodies if "embeds" in each)["allowed_mentions"].get("users", ()))
    )


async def tap(who, message, *path):
    """Each step is the start of a label on what the last one brought."""
    for start in path:
        label = next((each for each in labels(message) if each.startswith(start)), None)
        assert label, f"no {start!r} among {labels(message)} on:\n{text_of(message)}"
        reply = Reply(await who.click(message, label=label))
        message = next(iter(reply.messages), None)
    return reply


async def pick(who, message, placeholder, *starts):
    menu = next(each for each in controls_of(message) if each.get("placeholder", "").startswith(placeholder))
    values = [each["value"] for each in menu["options"] if each["label"].startswith(starts)]
    assert len(values) == len(starts)
    return Reply(await who.select(message, values, custom_id=menu["custom_id"]))


async def game_of(table):
    return await table.bot.campaigns.state(await table.bot.campaigns.find(table.channel.id))


async def entries(table):
    return (await game_of(table)).last_entry
