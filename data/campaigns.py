"""The unit of work: lock a campaign, load it, play an action and commit it."""

import asyncio
import math
import secrets
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple
from weakref import WeakValueDictionary

from data import erasures, records
from data import repository as sql
from data.boards import Boards, CardCopies, TurnMessages
from data.catalogue import book
from data.erasing import erase_person
from data.forecast import Forecasts
from data.log import Log
from data.pictures import Pictures
from data.repository import Write
from data.steps import Steps
from data.store import Store
from data.writer import NotSaved
from rules.actions.action import Action, check_allowed
from rules.actions.play import Done, play
from rules.actions.table.campaign import SetUp
from rules.engine import limits
from rules.engine.effort import Effort, RewindableDice, TooMuchWork
from rules.engine.errors import Refusal
from rules.engine.stored import encode
from rules.model.campaign import Campaign, Scene
from rules.model.game import Actor, Game
from rules.model.log import Entry
from rules.parsing.names import fold
from rules.parsing.text import quoted, read_name
from rules.registry import RULESETS

WORK_ON_THE_LOOP = 300
"""A few milliseconds' worth. An action that needs more is begun again in a thread."""


class NoCampaign(Exception):
    """The channel has none yet."""


class ChannelTaken(Exception):
    """An import would move the channel out of a campaign, and the GM has not agreed to that yet."""


class Result(NamedTuple):
    campaign: int
    game: Game
    done: Done


class Campaigns:
    def __init__(self, store: Store, rng: Random) -> None:
        self.store = store
        self.rng = rng
        self.steps = Steps(store)
        self.boards = Boards(store)
        self.turn_messages = TurnMessages(store)
        self.card_copies = CardCopies(store)
        self.pictures = Pictures(store)
        self.forecasts = Forecasts()
        self.importing = asyncio.Lock()
        """Held while an upload becomes a campaign, so that a burst of them is not all in memory."""
        self._guild_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def log(self) -> Log:
        return self.store.log

    def game(self, state: Campaign, actor: Actor) -> Game:
        return Game(state, actor, self.rng, int(time.time()))

    async def find(self, channel: int) -> int:
        campaign = await self.store.campaign_in(channel)
        if campaign is None:
            raise NoCampaign
        return campaign

    async def state(self, campaign: int) -> Campaign:
        return await self.store.state(self.store.live(campaign))

    async def view_in(self, campaign: int, actor: Actor) -> Game:
        """The campaign as this user meets it, for reading."""
        return self.game(await self.state(campaign), actor)

    async def execute(self, channel: int, actor: Actor, action: Action, *, step: str = "") -> Result:
        """It returns once the result is on disk. The next step named by `step` is used up in that commit."""
        return await self.execute_in(await self.find(channel), actor, action, step=step)

    async def execute_in(self, campaign: int, actor: Actor, action: Action, *, step: str = "") -> Result:
        if not step:
            return await self._execute(campaign, actor, action)
        async with self.steps.using(step) as use_up:
            return await self._execute(campaign, actor, action, also=[use_up])

    async def _execute(
        self, campaign: int, actor: Actor, action: Action, *, also: Sequence[Write] = (), joining: int = 0
    ) -> Result:
        live = self.store.live(campaign)
        async with live.lock:
            state, now = await self.store.locked_state(live), int(time.time())
            effort = Effort()
            dice = RewindableDice(self.rng, effort)
            game = Game(state, actor, dice, now, effort)
            check_allowed(game, action)
            asked: set[int] = set()
            while wanted := set(action.reads(game)) - asked:
                asked |= wanted
                game.past = {**game.past, **await self.log.get(campaign, wanted)}

            def run(game: Game) -> tuple[Done, list[Write]]:
                done = play(game, action)
                return done, [*records.action_writes(campaign, done), *also]

            try:
                effort.left = WORK_ON_THE_LOOP
                effort.spend(_size_of(action, game.past.values()))
                done, writes = run(game)
                effort.left = math.inf
            except TooMuchWork:
                dice.rewind()
                past, game = game.past, Game(state, actor, dice, now)
                game.past = past
                done, writes = await asyncio.to_thread(run, game)
            writes += await self.pictures.writes_for(campaign, done)
            await self.store.commit(live, done, writes, joining)
        return Result(campaign, done.game, done)

    def guild_lock(self, guild: int) -> asyncio.Lock:
        """Held while one of a server's channels is being given a campaign."""
        return self._guild_locks.setdefault(guild, asyncio.Lock())

    async def set_up(
        self, guild: int, channel: int, actor: Actor, ruleset: str | None, name: str | None, default_name: str
    ) -> Result:
        """Give a channel a new campaign, or the server's campaign of that name."""
        name = name and read_name(name)
        async with self.guild_lock(guild):
            taken = await self.store.in_guild(guild)
            wanted = taken.get(fold(name)) if name else None
            with suppress(NoCampaign):
                present = await self.find(channel)
                game = await self.view_in(present, actor)
                if not name or wanted == present or not game.gm:
                    raise _already_set_up(game)
            if name and wanted:
                return await self._join(wanted, channel, actor, ruleset, name)
            if ruleset not in RULESETS:
                raise _no_such_campaign(name) if name else NoCampaign
            default_name = default_name[: limits.NAME].strip("-_") or "Campaign"
            return await self._create(
                guild, channel, actor, ruleset, name or unused_name(default_name, taken)
            )

    async def _join(
        self, campaign: int, channel: int, actor: Actor, ruleset: str | None, name: str
    ) -> Result:
        plays = (await self.state(campaign)).book.name
        if ruleset not in (None, plays):
            raise Refusal(f"That campaign plays by the {plays} rules. To join it, leave out ruleset.")
        return await self._execute(campaign, actor, SetUp(name=name), joining=channel)

    async def _create(self, guild: int, channel: int, actor: Actor, ruleset: str, name: str) -> Result:
        campaign, game = new_id(), self.game(Campaign.of(book(ruleset)), actor)
        done = play(game, SetUp(name=name))
        writes = [
            (sql.ADD_CAMPAIGN, (campaign, guild, fold(done.campaign.charter.name), ruleset)),
            *records.action_writes(campaign, done),
        ]
        await self.store.commit(self.store.live(campaign), done, writes, channel)
        return Result(campaign, game, done)

    async def as_known(self, campaign: int, user: int) -> Game:
        """With the user as that campaign has them, in a channel of its own, so that it learns nothing new."""
        state = await self.state(campaign)
        person = state.person_of(user)
        return self.game(state, Actor(user, person.name if person else "", state.every(Scene)[0].channel))

    async def erase_from(self, campaign: int, user: int) -> None:
        actor, live = (await self.as_known(campaign, user)).actor, self.store.live(campaign)
        async with live.lock:
            await erase_person(self.store, live, self.game(await self.store.locked_state(live), actor))

    async def in_backups(self, user: int) -> set[tuple[int, int]]:
        """Each campaign and person that a restore would bring this user back as."""
        return await asyncio.to_thread(erasures.in_backups, self.store.path, user)

    async def erase(self, user: int) -> int:
        """Forget a user everywhere. Returns how many campaigns knew them, with those only in a backup."""
        backed_up = await self.in_backups(user)
        campaigns = await self.store.with_user(user)
        erased = 0
        try:
            await self.store.writer.commit([(sql.DROP_STEPS_NAMING_USER, (user,))])
            if backed_up:
                await asyncio.to_thread(erasures.note, self.store.path, backed_up)
            for campaign in campaigns:
                game = await self.as_known(campaign, user)
                await asyncio.to_thread(erasures.note, self.store.path, [(campaign, game.person)])
                await self.erase_from(campaign, user)
                erased += 1
        except (NotSaved, OSError):
            if not erased:
                raise
            raise Refusal(
                f"You are erased from {erased} of {len(campaigns)} campaigns, and then the database failed. "
                "Use /privacy again for the rest."
            ) from None
        finally:
            await self.store.empty_wal()
        return len({*campaigns, *(campaign for campaign, _ in backed_up)})


def _size_of(action: Action, read: Iterable[Entry]) -> int:
    """In units of effort."""
    return len(encode(action)) // 50 + sum(each.size for each in read)


def new_id() -> int:
    return secrets.randbits(48)


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if a campaign in the server has it already."""
    if fold(name) not in taken:
        return name
    numbered = (f"{name[: limits.NAME - 6]} {number}" for number in count(2))
    return next(each for each in numbered if fold(each) not in taken)


def _no_such_campaign(name: str) -> Refusal:
    return Refusal(
        f"This server has no campaign called {quoted(name)}. Pick one from the list, or give a ruleset "
        "to start it."
    )


def _already_set_up(game: Game) -> Refusal:
    text = f"This channel already plays in {game.charter.name}, by the {game.book.name} rules."
    if game.gm:
        text += " To move it to another campaign, name one; this one is kept."
    return Refusal(text)
