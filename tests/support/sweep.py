"""Walking the whole command tree and every button, so that a sweep cannot miss a new one."""

from discord import AppCommandOptionType as Type
from discord.app_commands import Command

from tests.support.table import Reply, controls_of

_TEXT = {
    "target": "Straw Butt",
    "character": "Ann",
    "to": "Bob",
    "name": "Newcomer",
    "item": "Javelin",
    "skill": "strength",
}


def commands(table):
    return {each.qualified_name: each for each in table.bot.tree.walk_commands() if isinstance(each, Command)}


def sample(table, parameter):
    """A value that Discord would accept for an option."""
    if parameter.choices:
        return parameter.choices[0].value
    values = {
        Type.string: _TEXT.get(parameter.name, "10"),
        Type.integer: 1,
        Type.number: 1.0,
        Type.boolean: True,
        Type.user: table.bob,
        Type.attachment: ("upload.json", b"{}"),
    }
    return values[parameter.type]


def required(table, command):
    return {each.name: sample(table, each) for each in command.parameters if each.required}


def verb_of(control):
    return control["custom_id"].split(":")[2]


def controls_in(channel, viewer):
    """Every button and menu that someone can see, with its message, by id."""
    return {
        control["custom_id"]: (message, control)
        for message in channel.history(viewer=viewer)
        for control in controls_of(message)
    }


async def press(who, message, control):
    if "options" in control:
        return Reply(
            await who.select(message, [control["options"][-1]["value"]], custom_id=control["custom_id"])
        )
    return Reply(await who.click(message, custom_id=control["custom_id"]))
