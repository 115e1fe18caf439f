"""Reading the options that are not text: files and users."""

import discord

from cogs.core.messages import UNDELIVERED
from data.files.upload import check_size
from rules.actions.table.campaign import User
from rules.engine.errors import Refusal


async def download(file: discord.Attachment, most: int) -> bytes:
    check_size(file.size, most)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("Discord would not hand over that file. Upload it again.") from None


def person(user: discord.User | discord.Member, *, must_be_here: bool = True) -> User:
    """Their id and name. Only someone who can give commands here can be given a part in the game."""
    if must_be_here and user.bot:
        raise Refusal(f"{user.display_name} is a bot, which cannot give commands. Choose a person.")
    if must_be_here and not isinstance(user, discord.Member):
        raise Refusal(f"{user.display_name} is not in this server. Choose someone who is.")
    return User(user.id, user.display_name)
