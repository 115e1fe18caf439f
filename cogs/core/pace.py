"""Keeping the pace of tables that play by post: one reminder, and after as long again play goes on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from msgspec.structs import replace

from cogs.cards.card import Card
from cogs.cards.pace import pace_reminder
from cogs.core.channels import Channels
from cogs.core.scenes import SceneKey, public_view
from cogs.core.sender import Sender
from cogs.core.upkeep import Upkeep
from data.campaigns import Campaigns, Result
from data.pace import Pace, Paces, Wait
from rules.actions.action import Action
from rules.actions.turns.pace import Awaited, LetQuestionsLapse, LetTurnLapse, awaited, can_lapse
from rules.engine.errors import Refusal
from rules.model.campaign import Scene
from rules.model.encounter import Turn
from rules.model.game import Game, the_bot
from rules.model.log import Entry
from rules.model.questions import Question

log = logging.getLogger(__name__)

HOUR = 3600
BETWEEN_FIGHTS = 2
BETWEEN_STEPS = 600
"""Seconds: from one fight's step to any other's, and to its own next step or next try."""


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


def _turn_name(game: Game) -> str:
    return f"turn.{game.turn.entry}"


def _up_to_date(old: Pace | None, game: Game, channel: int) -> Pace:
    """What is no longer waited for is forgotten, so what an undo brings back is waited for afresh."""
    hours, now_awaited = game.settings.pace, awaited(game)
    pace = old if old and (old.channel, old.hours) == (channel, hours) else Pace(channel, hours)
    names = [each.id for each in now_awaited.questions] + ([_turn_name(game)] if now_awaited.squad else [])
    fresh = Wait(_now() + hours * HOUR)
    return replace(pace, waits={name: pace.waits.get(name, fresh) for name in names})


def _after_someone_played(pace: Pace, game: Game, entry: Entry) -> Pace:
    """The table is there. A turn's time begins again if it had stopped, or whoever is up has just acted."""
    squad, actor = awaited(game).squad, entry.actor.id if entry.actor else 0
    turn = _turn_name(game)
    if squad and (pace.waits[turn].due is None or any(each.id == actor for each in squad.fighters)):
        pace = replace(pace, waits=pace.waits | {turn: Wait(_now() + pace.hours * HOUR)})
    return replace(pace, missed=())


def _late(game: Game, pace: Pace, *, reminded: bool) -> Awaited:
    """What has fallen due: of that which has had its reminder, or else of that which has not."""
    now, (questions, squad) = _now(), awaited(game)
    names = {
        name
        for name, wait in pace.waits.items()
        if wait.due is not None and wait.due <= now and wait.reminded == reminded
    }
    return Awaited(
        [each for each in questions if each.id in names], squad if _turn_name(game) in names else None
    )


class PaceKeeper:
    """One task takes every step in turn, and runs only while some step is to come."""

    def __init__(
        self,
        campaigns: Campaigns,
        channels: Channels,
        upkeep: Upkeep,
        publish_in: Callable[[int, Result], Awaitable[None]],
        remind: Callable[[Sender, Card], Awaitable[bool]],
    ) -> None:
        self._campaigns, self._channels, self._upkeep = campaigns, channels, upkeep
        self._publish_in, self._post_reminder = publish_in, remind
        self._stored = Paces(campaigns.store)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._worker: asyncio.Task[None] | None = None
        self._look_again = False
        self._stepping = asyncio.Lock()
        self._stopped = False

    async def follow(self, result: Result) -> None:
        """After any action. It may have changed who is waited for in any of the campaign's channels."""
        campaign, game, done = result
        if not (game.settings.pace or done.campaign.settings.pace):
            return
        async with self._locks.setdefault(campaign, asyncio.Lock()):
            state, stored = await self._campaigns.state(campaign), await self._stored.of(campaign)
            in_play = {each.scene for each in state.every(Turn)} | {
                each.scene for each in state.every(Question)
            }
            for scene in in_play | stored.keys():
                key, old, row = SceneKey(campaign, scene), stored.get(scene), state.get(Scene, 0, scene)
                there = await self._paced_view(key, row.channel) if row else None
                new = _up_to_date(old, there, there.actor.channel) if there else None
                if there and new and done.entry.by and scene == game.scene:
                    new = _after_someone_played(new, there, done.entry)
                await self._keep(key, old, new)
        self.start()

    def start(self) -> None:
        self._look_again = True
        if not self._stopped and (self._worker is None or self._worker.done()):
            self._worker = asyncio.create_task(self._work())

    async def stop(self) -> None:
        """A step that is under way is finished first."""
        self._stopped = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stepping.acquire(), 5)
            self._stepping.release()
        if self._worker:
            self._worker.cancel()

    async def _paced_view(self, key: SceneKey, channel: int) -> Game | None:
        """None if the scene has no pace: it is off, or the channel has left it or is kept for GMs."""
        game = await public_view(self._campaigns, self._channels, key, channel) if channel else None
        scene = game.get(Scene, 0, key.scene) if game and game.settings.pace else None
        return game if scene and not scene.private else None

    async def _keep(self, key: SceneKey, old: Pace | None, new: Pace | None) -> None:
        if new is None or not (new.waits or new.missed):
            if old:
                await self._stored.drop(*key)
        elif new != old:
            await self._stored.put(*key, new)

    async def _work(self) -> None:
        while not self._stopped:
            self._look_again = False
            try:
                first = await self._stored.next_due()
                if first is None:
                    if self._look_again:
                        continue
                    return
                # Whatever begins to wait meanwhile is due an hour later at the soonest.
                pause = min(first.due - _now(), HOUR)
                if pause <= 0:
                    async with self._stepping:
                        await self._step(SceneKey(first.campaign, first.scene))
                    pause = BETWEEN_FIGHTS
            except Exception:
                log.exception("A fight's pace could not be kept")
                pause = BETWEEN_FIGHTS * 30
            await asyncio.sleep(pause)

    async def _step(self, key: SceneKey) -> None:
        """It is noted before it is taken, so that neither a crash nor a fault makes it repeat at once."""
        async with self._locks.setdefault(key.campaign, asyncio.Lock()):
            old = (await self._stored.of(key.campaign)).get(key.scene)
            if old is None:
                return
            await self._stored.put(*key, old := replace(old, not_before=_now() + BETWEEN_STEPS))
            game = await self._paced_view(key, old.channel)
            if game is None:
                await self._stored.drop(*key)
                return
            pace = _up_to_date(old, game, old.channel)
            questions, squad = _late(game, pace, reminded=True)
            if not (questions or squad):
                await self._remind(key, game, pace)
                return
            action: Action = LetQuestionsLapse(tuple(each.id for each in questions))
            if squad:
                action = LetTurnLapse(game.turn.entry)
                pace = replace(pace, missed=(*pace.missed, squad.fighters[0].id))
            await self._stored.put(*key, pace)
            result = await self._play(key, pace.channel, action)
        if result:
            await self._publish_in(pace.channel, result)

    async def _play(self, key: SceneKey, channel: int, action: Action) -> Result | None:
        """If the rules refuse, the fight waits for a person."""
        try:
            return await self._campaigns.execute_in(key.campaign, the_bot(channel), action)
        except Refusal:
            await self._stored.drop(*key)
            return None

    async def _remind(self, key: SceneKey, game: Game, pace: Pace) -> None:
        """Nothing lapses unless its reminder was posted, and the time runs from then."""
        late, deadline = _late(game, pace, reminded=False), _now() + pace.hours * HOUR
        waits = {each.id: Wait(deadline if can_lapse(game, each) else None, True) for each in late.questions}
        turn_lapses = late.squad is not None and late.squad.fighters[0].id not in pace.missed
        if late.squad:
            waits[_turn_name(game)] = Wait(deadline if turn_lapses else None, True)
        if not waits:
            await self._stored.put(*key, pace)
            return
        sender = Sender(self._channels, pace.channel, key.campaign)
        if await self._post_reminder(sender, pace_reminder(game, late, deadline, turn_lapses=turn_lapses)):
            await self._stored.put(*key, replace(pace, waits=pace.waits | waits))
            await self._upkeep.after_other_message(sender)
        elif not self._channels.may_post(pace.channel):
            # Every forbidden request counts towards a ban. The next action there begins the wait again.
            await self._stored.drop(*key)
