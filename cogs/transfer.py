"""Fetching what a user uploaded."""

import discord

from cogs.responder import UNDELIVERED
from data.files.upload import check_size
from rules.engine.errors import Refusal


async def download(file: discord.Attachment, most: int) -> bytes:
    check_size(file.size, most)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("Discord would not hand over that file. Upload it again.") from None
