"""Playing the turns that play themselves, each as an entry and a card of its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cogs.core.channels import Channels
from cogs.core.scenes import SceneKey, public_view
from data.campaigns import Campaigns, Result
from rules.actions.tactics.automatic import PlayAutomatically, StopTactics
from rules.combat.automatic import plays_itself
from rules.engine.errors import Reason, Refusal, Stale
from rules.model.campaign import Scene
from rules.model.encounter import Turn
from rules.model.game import the_bot

log = logging.getLogger(__name__)

STOP_SECONDS = 5
"""How long stopping waits for the turns that are being played."""


class AutomaticTurns:
    """The stored game says whether a turn is due, so a restart loses nothing and repeats nothing."""

    def __init__(
        self, campaigns: Campaigns, channels: Channels, publish_in: Callable[[int, Result], Awaitable[None]]
    ) -> None:
        self._campaigns, self._channels, self._publish_in = campaigns, channels, publish_in
        self._workers: dict[SceneKey, asyncio.Task[None]] = {}
        self._to_look_at: set[SceneKey] = set()
        self._stopped = False

    def follow(self, result: Result) -> None:
        """After any action. A change of setting can set off a turn in any of the campaign's channels."""
        campaign, game, done = result
        settings_changed = done.campaign.settings.npc_turns != game.settings.npc_turns
        for turn in game.every(Turn):
            if settings_changed or plays_itself(game.in_scene(turn.scene)):
                self._start(SceneKey(campaign, turn.scene))

    async def resume(self, scenes: list[tuple[int, int]]) -> None:
        """On starting, one table at a time."""
        for key in map(SceneKey._make, scenes):
            self._start(key)
            if worker := self._workers.get(key):
                await asyncio.wait([worker], timeout=1)

    async def stop(self) -> None:
        self._stopped = True
        if self._workers:
            await asyncio.wait([*self._workers.values()], timeout=STOP_SECONDS)

    def _start(self, key: SceneKey) -> None:
        self._to_look_at.add(key)
        if key not in self._workers and not self._stopped:
            self._workers[key] = asyncio.create_task(self._work(key))

    async def _work(self, key: SceneKey) -> None:
        try:
            while key in self._to_look_at and not self._stopped:
                self._to_look_at.discard(key)
                with suppress(Stale):
                    await self._play_one(key)
        except Exception:
            log.exception("A turn could not play itself")
        finally:
            del self._workers[key]

    async def _play_one(self, key: SceneKey) -> None:
        scene = (await self._campaigns.state(key.campaign)).get(Scene, 0, key.scene)
        game = await public_view(self._campaigns, self._channels, key, scene.channel) if scene else None
        if scene is None or game is None or not plays_itself(game):
            return
        bot, turn = the_bot(scene.channel), game.turn.entry
        try:
            result = await self._campaigns.execute_in(key.campaign, bot, PlayAutomatically(turn))
        except Exception as failure:
            # Whatever went wrong, the table must get the turn's buttons.
            if not isinstance(failure, Refusal):
                log.exception("Tactics failed")
            reason = failure.reason if isinstance(failure, Refusal) else Reason.OTHER
            result = await self._campaigns.execute_in(key.campaign, bot, StopTactics(turn, reason))
        await self._publish_in(scene.channel, result)
