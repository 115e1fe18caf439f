"""Taking a private menu away once something has been chosen from it."""

import logging

import discord
from cachetools import TTLCache

from cogs.cards.card import Card, Tone
from cogs.core.messages import TOKEN_LIFE, UNDELIVERED, describe_failure, edit_arguments
from cogs.core.sender import Sender

log = logging.getLogger(__name__)


class OpenMenus:
    """Only the interaction that opened a private card can delete it.

    One that is not remembered stays where it is, and its buttons say what has changed.
    """

    def __init__(self) -> None:
        self._opened_by: TTLCache[int, discord.Interaction] = TTLCache(500, TOKEN_LIFE)

    def opened(self, message: int, interaction: discord.Interaction) -> None:
        self._opened_by[message] = interaction

    def has(self, message: discord.Message | None) -> bool:
        return message is not None and message.id in self._opened_by

    def forget(self, message: discord.Message | None) -> discord.Interaction | None:
        return self._opened_by.pop(message.id, None) if message else None

    async def close(self, sender: Sender) -> None:
        """The menu that was pressed, if any. It is only emptied if a public message is a reply to it."""
        if interaction := self.forget(sender.pressed):
            try:
                if sender.has_replied:
                    await interaction.edit_original_response(
                        **edit_arguments(Card("Done", tone=Tone.VOID), 0)
                    )
                else:
                    await interaction.delete_original_response()
            except UNDELIVERED as error:
                log.info("A menu could not be removed: %s", describe_failure(error))
