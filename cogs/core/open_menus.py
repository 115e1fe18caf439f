"""Taking a private menu away once something has been chosen from it."""

import logging

import discord
from cachetools import TTLCache

from cogs.core.messages import UNDELIVERED, describe_failure

log = logging.getLogger(__name__)

_TOKEN_LIFE = 14 * 60
"""Seconds. Only the interaction that opened a private card can delete it, and only for 15 minutes."""


class OpenMenus:
    """One that is not remembered stays where it is, and its buttons say what has changed."""

    def __init__(self) -> None:
        self._opened_by: TTLCache[int, discord.Interaction] = TTLCache(500, _TOKEN_LIFE)

    def opened(self, message: int, interaction: discord.Interaction) -> None:
        self._opened_by[message] = interaction

    def has(self, message: discord.Message | None) -> bool:
        return message is not None and message.id in self._opened_by

    async def close(self, message: discord.Message | None) -> None:
        if message and (interaction := self._opened_by.pop(message.id, None)):
            try:
                await interaction.delete_original_response()
            except UNDELIVERED as error:
                log.info("A menu could not be removed: %s", describe_failure(error))
