"""When boards and turn messages are brought up to date: after the replies, at a pace that Discord allows."""

import asyncio
import logging
from datetime import timedelta

import discord
from cachetools import LRUCache

from cogs.core.boards import BoardKeeper
from cogs.core.channels import Channels, Delivery
from cogs.core.scenes import SceneKey
from cogs.core.sender import Sender
from cogs.core.turn_messages import TurnMessageKeeper
from data.campaigns import Campaigns, Result
from rules.model.encounter import Turn
from rules.model.game import Game

log = logging.getLogger(__name__)

EDIT_EVERY = 1.0
"""Seconds."""
DRAIN_SECONDS = 2
"""On stopping. A board that is left behind is made good by its next edit."""
_SLOWER_WHEN_OLD = 2.5
"""Discord takes only about three edits in six seconds to messages that are over an hour old."""
_RETRY_AFTER = (3, 10, 60)
"""In multiples of the time between edits."""


def _first_round_began(game: Game, scene: int) -> bool:
    before, now = game.base.get(Turn, scene), game.get(Turn, scene)
    return not (before and before.round) and now is not None and now.entry == game.entry


def _pause_after(message: int) -> float:
    is_old = discord.utils.utcnow() - discord.utils.snowflake_time(message) > timedelta(hours=1)
    return _SLOWER_WHEN_OLD if is_old else 1


class Upkeep:
    def __init__(self, campaigns: Campaigns, channels: Channels) -> None:
        self.edit_every = EDIT_EVERY
        self.boards = BoardKeeper(campaigns, channels)
        self.turn_messages = TurnMessageKeeper(campaigns, channels)
        self._campaigns, self._channels = campaigns, channels
        self._outdated: set[SceneKey] = set()
        self._outdated_turns: set[SceneKey] = set()
        self._workers: dict[SceneKey, asyncio.Task[None]] = {}
        self._last_edit = LRUCache[SceneKey, tuple[float, float]](5000)
        """When it was, and how many times `edit_every` must pass before the next."""
        self._failing = LRUCache[SceneKey, None](5000)
        """Boards whose last edit was given up."""

    async def follow(self, sender: Sender, result: Result) -> None:
        """After an action's result is out. Its own channel is seen to at once, and the others soon."""
        campaign, game, _ = result
        here = SceneKey(campaign, game.typed_in)
        turn_messages = await self._campaigns.turn_messages.of(campaign)
        is_running = game.in_scene(here.scene).turn.round > 0
        if _first_round_began(game, here.scene):
            await self.boards.post(here, sender)
        elif is_running:
            await self.boards.post_if_missing(here, sender, game)
        if is_running or here.scene in turn_messages:
            await self.update_turn_message(here, sender)
        if game.gm and sender.user:
            await self._warn_of_boards(sender, here, is_running=is_running)

        # A change to a character, a setting or a name may show in any of the campaign's channels.
        for scene in turn_messages.keys() - {here.scene}:
            self._update_soon(SceneKey(campaign, scene), turn_message=True)
        for scene, board in (await self._campaigns.boards.of(campaign)).items():
            if board.message and (not board.closed or board.encounter == game.encounter_of(scene)):
                self._update_soon(SceneKey(campaign, scene))

    async def update_turn_message(self, key: SceneKey, sender: Sender) -> None:
        if not await self.turn_messages.update(key, sender):
            self._update_soon(key, turn_message=True)

    async def post_board(self, key: SceneKey, sender: Sender) -> None:
        """For someone who asks, perhaps having just let the bot in."""
        self._channels.ask_again(sender.channel)
        await self.boards.post(key, sender)
        await sender.acknowledge()
        await self.update_turn_message(key, sender)
        self._update_soon(key)

    async def after_other_message(self, sender: Sender) -> None:
        """After something that is no action's result, which may have left the turn's message behind."""
        state = await self._campaigns.state(sender.campaign)
        key = SceneKey(sender.campaign, state.scene_of(sender.channel))
        turn = state.get(Turn, key.scene)
        if turn and turn.round and not await self._campaigns.boards.get(*key):
            await self.post_board(key, sender)
        elif turn or await self._campaigns.turn_messages.get(*key):
            await self.update_turn_message(key, sender)

    async def check_campaign(self, campaign: int) -> None:
        """After a change that is no action of its own, such as a channel leaving it."""
        for scene in {
            *await self._campaigns.boards.of(campaign),
            *await self._campaigns.turn_messages.of(campaign),
        }:
            self._update_soon(SceneKey(campaign, scene), turn_message=True)

    async def catch_up(self, behind: list[tuple[int, int]]) -> None:
        """On starting: a crash may have come between an action and its messages."""
        for campaign, scene in behind:
            key = SceneKey(campaign, scene)
            self._update_soon(key, turn_message=True)
            await asyncio.wait([self._workers[key]], timeout=1)

    async def drain(self) -> None:
        if self._workers:
            await asyncio.wait([*self._workers.values()], timeout=DRAIN_SECONDS)
        for worker in self._workers.values():
            worker.cancel()

    async def _warn_of_boards(self, gm: Sender, here: SceneKey, *, is_running: bool) -> None:
        is_shut_out = is_running and not self._channels.may_edit(gm.channel)
        for scene in list(await self._campaigns.boards.of(here.campaign)):
            key = SceneKey(here.campaign, scene)
            if key in self._failing or (key == here and is_shut_out):
                await self.boards.warn(key, gm)

    def _update_soon(self, key: SceneKey, *, turn_message: bool = False) -> None:
        self._outdated.add(key)
        if turn_message:
            self._outdated_turns.add(key)
        if key not in self._workers:
            self._workers[key] = asyncio.create_task(self._work(key))

    async def _work(self, key: SceneKey) -> None:
        loop, failures = asyncio.get_running_loop(), 0
        try:
            while key in self._outdated:
                edited_at, pause = self._last_edit.get(key, (0, 0))
                if (wait := edited_at + pause * self.edit_every - loop.time()) > 0:
                    await asyncio.sleep(wait)
                self._outdated.discard(key)
                if await self._update(key):
                    failures = 0
                elif failures < len(_RETRY_AFTER):
                    self._outdated.add(key)
                    self._last_edit[key] = loop.time(), _RETRY_AFTER[failures]
                    failures += 1
                else:
                    self._failing[key] = None
        except Exception:
            log.exception("A board could not be updated")
        finally:
            del self._workers[key]

    async def _update(self, key: SceneKey) -> bool:
        """False if it should be tried again."""
        if key in self._outdated_turns:
            self._outdated_turns.discard(key)
            if not await self.turn_messages.update(key):
                self._outdated_turns.add(key)
        delivery = await self.boards.update(key)
        if delivery is Delivery.FORBIDDEN:
            self._failing[key] = None
        elif delivery is not Delivery.FAILED:
            self._failing.pop(key, None)
        if delivery and (board := await self._campaigns.boards.get(*key)):
            self._last_edit[key] = asyncio.get_running_loop().time(), _pause_after(board.message)
        return delivery is not Delivery.FAILED and key not in self._outdated_turns
