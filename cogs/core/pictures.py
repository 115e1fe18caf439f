"""Adding a picture to a card that is already out, so that it can neither delay nor lose a result."""

import asyncio
import io
import logging

import discord

from cogs import images
from cogs.cards.card import PICTURE, Card
from cogs.core.messages import UNDELIVERED, Posted, describe_failure
from data.pictures import Pictures
from rules.combat.figures import Figure, Map

log = logging.getLogger(__name__)


def _render(figure: Figure, ground: bytes | None) -> tuple[bytes, str]:
    return images.draw(figure, ground), images.describe(figure)


class PictureQueue:
    def __init__(self, kept: Pictures) -> None:
        self._kept = kept
        # One at a time, which bounds their memory.
        self._drawing = asyncio.Lock()
        self._wanted: dict[int, Card] = {}

    def cancel(self, message: int) -> None:
        """The message is about to show another card, which a late picture must not overwrite."""
        self._wanted.pop(message, None)

    async def draw(self, figure: Figure, campaign: int) -> discord.File:
        async with self._drawing:
            key = figure.picture if isinstance(figure, Map) else ""
            ground = await self._kept.get(campaign, key) if key else None
            jpeg, alt_text = await asyncio.to_thread(_render, figure, ground)
        return discord.File(io.BytesIO(jpeg), PICTURE, description=alt_text)

    async def add(self, card: Card, posted: Posted | None, campaign: int) -> None:
        if card.figure is None or posted is None:
            return
        self._wanted[posted.message] = card
        try:
            file = await self.draw(card.figure, campaign)
            if self._wanted.get(posted.message) is card:
                await posted.edit(embed=card.embed(picture=True), attachments=[file])
        except discord.NotFound:
            log.info("A card was deleted before its picture was ready")
        except UNDELIVERED as error:
            log.warning("A picture could not be added to its card: %s", describe_failure(error))
        except Exception:
            log.exception("A picture could not be drawn")
        finally:
            if self._wanted.get(posted.message) is card:
                self.cancel(posted.message)
