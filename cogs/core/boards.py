"""Keeping each encounter's board up to date, after the replies and at a pace that Discord allows."""

import asyncio
import logging
from dataclasses import replace
from typing import NamedTuple

import discord
from cachetools import LRUCache

from cogs.cards.board import board_card, closed_board_card, has_no_encounter, left_board_card
from cogs.cards.card import Card
from cogs.core.messages import UNDELIVERED, describe_failure, edit_arguments
from cogs.core.pictures import PictureQueue
from cogs.core.responder import Responder
from data.boards import Message
from data.campaigns import Campaigns, Result
from rules.actions.table.resume import Resumed
from rules.model.campaign import Scene
from rules.model.encounter import Presence, Turn
from rules.model.game import Actor, Game

log = logging.getLogger(__name__)

EDIT_EVERY = 1.0
"""Seconds."""


class Board(NamedTuple):
    campaign: int
    scene: int


def _message(client: discord.Client, where: Message) -> discord.PartialMessage:
    return client.get_partial_messageable(where.channel).get_partial_message(where.message)


def _scenes_touched(result: Result) -> set[int]:
    """A character may be in several encounters, and an undo may reach any."""
    game, done = result.game, result.done
    scenes = {game.scene, game.typed_in}
    scenes.update(getattr(change.row, "scene", 0) for change in done.entry.changes)
    scenes.update(each.after.id for each in done.written if isinstance(each.after, Scene))
    present = game.tables.get(Presence, {})
    scenes.update(scene for scene, ids in present.items() if not ids.keys().isdisjoint(game.draft.involves))
    return scenes - {0}


def _needs_a_new_board(game: Game) -> bool:
    """The first round has just begun, or a round under way has been resumed here."""
    before = game.base.get(Turn, game.scene)
    if not (before and before.round):
        return game.turn.entry == game.entry
    return any(isinstance(each, Resumed) for each in game.events)


class BoardKeeper:
    """A board is drawn afresh from the stored game, so an edit that fails is made good by the next."""

    def __init__(self, campaigns: Campaigns, pictures: PictureQueue) -> None:
        self.edit_every = EDIT_EVERY
        self._campaigns, self._pictures = campaigns, pictures
        self._outdated: set[Board] = set()
        self._workers: dict[Board, asyncio.Task[None]] = {}
        self._edited_at = LRUCache[Board, float](5000)
        self._shown = LRUCache[Message, Card](200)
        self._replacing = asyncio.Lock()

    async def follow(self, reply: Responder, result: Result) -> None:
        """After an action has been answered."""
        campaign, game, _ = result
        scenes = _scenes_touched(result)
        if _needs_a_new_board(game):
            await self.post(reply, campaign, game)
            scenes.discard(game.scene)
        for scene in scenes:
            if await self._campaigns.boards.get(campaign, scene):
                self._update_soon(reply.interaction.client, Board(campaign, scene))

    async def post(self, reply: Responder, campaign: int, game: Game) -> None:
        """At the foot of the channel, in place of any older one."""
        card, client = board_card(game), reply.interaction.client
        posted = await reply.send(card, private=False)
        if posted is None:
            return
        where = Message(reply.channel, posted.message)
        async with self._replacing:
            old = await self._campaigns.boards.get(campaign, game.scene)
            await self._campaigns.boards.put(campaign, game.scene, *where)
        self._shown[where] = replace(card, figure=None)
        # For its map, and for whatever was played while it was on its way.
        self._update_soon(client, Board(campaign, game.scene))
        if old:
            try:
                await _message(client, old).delete()
            except UNDELIVERED as error:
                log.info("An old board could not be removed: %s", describe_failure(error))

    async def drain(self) -> None:
        if self._workers:
            await asyncio.wait([*self._workers.values()], timeout=5)

    def _update_soon(self, client: discord.Client, board: Board) -> None:
        self._outdated.add(board)
        if board not in self._workers:
            self._workers[board] = asyncio.create_task(self._work(client, board))

    async def _work(self, client: discord.Client, board: Board) -> None:
        loop = asyncio.get_running_loop()
        try:
            while board in self._outdated:
                if (last := self._edited_at.get(board)) is not None:
                    await asyncio.sleep(max(0, last + self.edit_every - loop.time()))
                self._outdated.discard(board)
                await self._update(client, board)
        except Exception:
            log.exception("A board could not be updated")
        finally:
            del self._workers[board]

    async def _update(self, client: discord.Client, board: Board) -> None:
        where = await self._campaigns.boards.get(*board)
        if where is None:
            return
        game = await self._campaigns.view_in(board.campaign, Actor(0, "", where.channel))
        scene = game.get(Scene, 0, board.scene)
        if scene and scene.channel != where.channel:
            card, is_over = left_board_card(game), True
        elif has_no_encounter(game):
            card, is_over = closed_board_card(game), True
        else:
            card, is_over = board_card(game), False
        # An edit that changed nothing would still tell the table that the GM had done something.
        if card == self._shown.get(where):
            return
        arguments = edit_arguments(card, board.campaign)
        if card.figure:
            picture = await self._pictures.draw(card.figure, board.campaign)
            arguments |= {"embed": card.embed(picture=True), "attachments": [picture]}
        self._shown.pop(where, None)
        try:
            await _message(client, where).edit(**arguments)
            self._shown[where] = card
        except discord.NotFound:
            is_over = True
        except UNDELIVERED as error:
            log.info("A board could not be edited: %s", describe_failure(error))
        self._edited_at[board] = asyncio.get_running_loop().time()
        if is_over:
            await self._forget(board, where)

    async def _forget(self, board: Board, where: Message) -> None:
        async with self._replacing:
            if await self._campaigns.boards.get(*board) == where:
                await self._campaigns.boards.drop(*board)
