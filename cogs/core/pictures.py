"""Adding a picture to a card that is already out, so that it can neither delay nor lose a result."""

import asyncio
import io
import logging

import discord

from cogs import images
from cogs.cards.card import PICTURE, Card
from cogs.core.messages import UNDELIVERED, Posted, describe_failure
from rules.combat.figures import Figure

log = logging.getLogger(__name__)


class PictureQueue:
    def __init__(self) -> None:
        # One at a time, which bounds their memory.
        self._drawing = asyncio.Lock()
        self._wanted: dict[int, Card] = {}

    def cancel(self, message: int) -> None:
        """The message is about to show another card, which a late picture must not overwrite."""
        self._wanted.pop(message, None)

    async def draw(self, figure: Figure) -> discord.File:
        async with self._drawing:
            png = await asyncio.to_thread(images.draw, figure)
        return discord.File(io.BytesIO(png), PICTURE, description=images.describe(figure))

    async def add(self, card: Card, posted: Posted | None) -> None:
        if card.figure is None or posted is None:
            return
        self._wanted[posted.message] = card
        try:
            file = await self.draw(card.figure)
            if self._wanted.get(posted.message) is card:
                await posted.edit(embed=card.embed(picture=True), attachments=[file])
        except UNDELIVERED as error:
            log.warning("A picture could not be added to its card: %s", describe_failure(error))
        except Exception:
            log.exception("A picture could not be drawn")
        finally:
            if self._wanted.get(posted.message) is card:
                self.cancel(posted.message)
