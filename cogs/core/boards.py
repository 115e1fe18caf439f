"""Keeping each encounter's board true, with as few uploads as that allows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cogs.cards import notices
from cogs.cards.board import board_card, closed_board_card, has_no_encounter, left_board_card
from cogs.cards.card import Card
from cogs.core import large_cards
from cogs.core.channels import Channels, Delivery
from cogs.core.messages import digest_of, edit_arguments, figure_digest
from cogs.core.scenes import SceneKey, public_view
from cogs.core.sender import Sender
from data.boards import Board, Message
from data.campaigns import Campaigns
from rules.model.game import Game


def _where(board: Board) -> Message:
    return Message(board.channel, board.message)


async def _live_card(game: Game) -> Card:
    return await large_cards.make(game, lambda: board_card(game))


class BoardKeeper:
    """A board is drawn afresh from the stored game, so an edit that fails is made good by the next."""

    def __init__(self, campaigns: Campaigns, channels: Channels) -> None:
        self._campaigns, self._channels, self._stored = campaigns, channels, campaigns.boards
        self._posting: set[SceneKey] = set()

    async def post(self, key: SceneKey, sender: Sender) -> None:
        """At the foot of the channel, in place of any older one. Its map comes with the next edit."""
        self._posting.add(key)
        try:
            game = await public_view(self._campaigns, self._channels, key, sender.channel)
            card = await _live_card(game) if game else None
            posted = await sender.announce(card) if card else None
            if not (game and card and posted):
                return
            old = await self._stored.get(*key)
            new = Board(sender.channel, posted.message, digest_of(card), "", game.encounter_of(key.scene))
            await self._stored.put(*key, new._replace(warned=bool(old and old.warned)))
            # A board whose id was lost in a crash would stand still for ever, and they are few.
            await self._campaigns.store.writer.flush()
        finally:
            self._posting.discard(key)
        if old and old.message and not old.closed:
            await sender.acknowledge()
            if old.channel == new.channel:
                await self._channels.delete(_where(old))
            else:
                await self._channels.edit(_where(old), **edit_arguments(left_board_card(), key.campaign))

    async def post_if_missing(self, key: SceneKey, sender: Sender, game: Game) -> None:
        """While a round runs: if it has none, or none that can be edited. One that was deleted stays so."""
        board = await self._stored.get(*key)
        if key in self._posting:
            return
        if board is None or board.channel != sender.channel or self._is_of_the_past(board, game, key):
            await self.post(key, sender)
        elif board.message and not self._channels.can_reach(_where(board)):
            view = await public_view(self._campaigns, self._channels, key, board.channel)
            if view and digest_of(await _live_card(view)) != board.text_digest:
                await self.post(key, sender)

    async def warn(self, key: SceneKey, gm: Sender) -> None:
        """Tell the GM, once, that the board is not being edited."""
        board = await self._stored.get(*key)
        if board and not board.warned:
            await self._stored.put(*key, board._replace(warned=True))
            await gm.send(notices.board_not_edited(board.channel), private=True)

    async def update(self, key: SceneKey) -> Delivery | None:
        """None if it needed no edit."""
        old = await self._stored.get(*key)
        if old is None or not old.message:
            return None
        game = await public_view(self._campaigns, self._channels, key, old.channel)
        if old.closed and (game is None or self._is_of_the_past(old, game, key)):
            return None
        if game is None:
            card, new = left_board_card(), old._replace(closed=True)
        elif has_no_encounter(game):
            card, new = closed_board_card(game), old._replace(closed=True)
        else:
            card = await _live_card(game)
            new = old._replace(closed=False, encounter=game.encounter_of(key.scene))
        if not self._channels.may_attach(old.channel):
            card = replace(card, figure=None)
        new = new._replace(text_digest=digest_of(card), map_digest=figure_digest(card))
        # An edit that changed nothing would still tell the table that the GM had done something.
        if (new.text_digest, new.map_digest) == (old.text_digest, old.map_digest):
            await self._store_unless_replaced(key, new)
            return None
        if not self._channels.can_reach(_where(old)):
            return Delivery.FORBIDDEN

        arguments = await self._edit_arguments(card, key.campaign, same_map=new.map_digest == old.map_digest)
        delivery = await self._channels.edit(_where(old), **arguments)
        if delivery is Delivery.DONE:
            await self._store_unless_replaced(key, new)
        elif delivery is Delivery.GONE:
            await self._store_unless_replaced(key, new, deleted=True)
        return delivery

    @staticmethod
    def _is_of_the_past(board: Board, game: Game, key: SceneKey) -> bool:
        """A closed board comes back only with its own encounter, as when the end is undone."""
        return (board.closed or not board.message) and board.encounter != game.encounter_of(key.scene)

    async def _edit_arguments(self, card: Card, campaign: int, *, same_map: bool) -> Mapping[str, Any]:
        arguments = edit_arguments(card, campaign, picture=card.figure is not None)
        if card.figure and same_map:
            del arguments["attachments"]
        elif card.figure:
            arguments["attachments"] = [await self._channels.pictures.draw(card.figure, campaign)]
        return arguments

    async def _store_unless_replaced(self, key: SceneKey, new: Board, *, deleted: bool = False) -> None:
        now = await self._stored.get(*key)
        if now and now.message == new.message:
            new = new._replace(message=0 if deleted else new.message, warned=now.warned)
            if new != now:
                await self._stored.put(*key, new)
