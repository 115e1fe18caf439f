"""Users, commands and messages, as the stand-in sends them to the bot."""

from typing import NamedTuple

APPLICATION = 4242


class User(NamedTuple):
    """The value of a user option."""

    id: int
    bot: bool = False
    member: bool = True


class Role(NamedTuple):
    id: int


_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Role: 8}


def user_data(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def member_data(roles=()):
    return {"roles": [str(each) for each in roles], "flags": 0, "permissions": "0"}


def channel_data(number, parent=None):
    """With a parent, it is a public thread."""
    channel = {"id": str(number), "type": 0, "name": f"table-{number}", "position": 0}
    if parent is None:
        return channel
    metadata = {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    }
    counts = {"message_count": 0, "member_count": 1}
    return (
        channel
        | counts
        | {"type": 11, "parent_id": str(parent), "owner_id": "1", "thread_metadata": metadata}
    )


def message_data(message):
    shown = {
        key: message[key] for key in ("id", "channel_id", "flags", "embeds", "components") if message.get(key)
    }
    return {"author": user_data(APPLICATION), "type": 0, "content": ""} | shown


def command_data(command, options, focused=None):
    name, *sub = command.split()
    given, resolved = [], {"users": {}, "members": {}, "roles": {}}
    for key, value in options.items():
        wire = str(value.id) if isinstance(value, User | Role) else value
        given.append(
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": wire, "focused": key == focused}
        )
        if isinstance(value, Role):
            resolved["roles"][wire] = {"id": wire, "name": "A role"}
        elif isinstance(value, User):
            resolved["users"][wire] = user_data(value.id) | {"bot": value.bot}
            if value.member:
                resolved["members"][wire] = member_data()
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    return {"id": "1", "name": name, "type": 1, "options": nested, "resolved": resolved}
