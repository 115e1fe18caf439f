"""A fight in turn order, and tapping through it."""

from tests.support.table import Reply, controls_of, text_of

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


def boards(table, channel=None):
    return [each for each in public(table, channel) if "Bring down" in labels(each)]


def board_text(table, channel=None):
    (board,) = boards(table, channel)
    return text_of(board)


def turn_card(table):
    """The newest card with a turn's buttons."""
    offers = ("End turn", "Take the turn")
    cards = [each for each in public(table) if "Bring down" not in labels(each)]
    return next(each for each in reversed(cards) if any(label.startswith(offers) for label in labels(each)))


async def tap(who, message, *path):
    """Each step is the start of a label on what the last one brought."""
    for start in path:
        label = next((each for each in labels(message) if each.startswith(start)), None)
        assert label, f"no {start!r} among {labels(message)} on:\n{text_of(message)}"
        reply = Reply(await who.click(message, label=label))
        message = reply.messages[0]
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
