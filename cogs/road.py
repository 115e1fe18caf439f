"""The road that every command and button takes: once only, in turn, and with one way of failing."""

import asyncio
import logging
import secrets
import sqlite3
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from random import Random

import discord
from discord import app_commands
from discord.ext import commands

from cogs.cards import notices
from cogs.cards.card import Card
from cogs.responder import Easel
from cogs.throttle import Throttle
from cogs.visit import Visit
from data.campaigns import Campaigns, NoCampaign
from data.store import Store
from data.writer import NotSaved
from rules.engine.errors import NoCharacter, Refusal

log = logging.getLogger(__name__)

Work = Callable[[Visit], Awaitable[object]]
_SEEN, _OFFERS = 20_000, 2000


def _apology(visit: Visit) -> Card:
    """For the error that is being handled."""
    reference = secrets.token_hex(4)
    log.exception("Unexpected error, reference %s", reference)
    return notices.apology(reference, done=visit.committed)


class Road:
    def __init__(self, store: Store, rng: Random) -> None:
        self.store = store
        self.rng = rng
        self.campaigns = Campaigns(store, rng)
        self.throttle = Throttle()
        self.easel = Easel()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._offers: OrderedDict[str, tuple[int, Work]] = OrderedDict()
        self._busy = 0
        self._idle: asyncio.Future[None] | None = None

    def has_seen(self, interaction: discord.Interaction) -> bool:
        """Discord repeats an event only within one gateway session, so memory is enough for this."""
        return interaction.id in self._seen

    async def serve(self, interaction: discord.Interaction, work: Work) -> None:
        if self.has_seen(interaction):
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _SEEN:
            self._seen.popitem(last=False)
        visit = Visit(self, interaction)
        self._busy += 1
        try:
            await self.attempt(visit, work, throttled=True)
        except Exception:
            await visit.show(_apology(visit))
        finally:
            visit.reply.close()
            self._busy -= 1
            if self._idle and not self._idle.done() and not self._busy:
                self._idle.set_result(None)

    async def attempt(self, visit: Visit, work: Work, *, throttled: bool = False) -> None:
        try:
            if self._idle:
                raise Refusal("Bowshot is restarting, so nothing was done. Try again in a minute.")
            if throttled and (wait := self.throttle.delay(visit.user.id, asyncio.get_running_loop().time())):
                await asyncio.sleep(wait)
            await work(visit)
            return
        except NoCampaign:
            card = notices.choose_ruleset(self.offer(visit, work))
        except NoCharacter:
            card = notices.choose_template(await visit.look(), visit.campaign, self.offer(visit, work))
        except Refusal as refusal:
            remedy = refusal.remedy
            token = self.offer(visit, lambda later: later.act(remedy.action)) if remedy else ""
            card = notices.refusal(refusal, visit.campaign, token)
        except (NotSaved, sqlite3.DatabaseError) as error:
            log.error("The database failed: %s", error)
            card = notices.not_saved(error, done=visit.committed)
        await visit.show(card)

    def offer(self, visit: Visit, work: Work) -> str:
        """Keep a next step for a private button. Unlike a question, it does not outlive a restart."""
        token = secrets.token_urlsafe(9)
        self._offers[token] = visit.user.id, work
        if len(self._offers) > _OFFERS:
            self._offers.popitem(last=False)
        return token

    def take(self, visit: Visit, token: str) -> Work | None:
        """Once only."""
        if token not in self._offers:
            return None
        if self._offers[token][0] != visit.user.id:
            raise Refusal("That button is someone else's. Run the command yourself.")
        return self._offers.pop(token)[1]

    async def drain(self) -> None:
        """Turn new work away, and wait for what is under way."""
        self._idle = self._idle or asyncio.get_running_loop().create_future()
        if self._busy:
            await asyncio.wait([self._idle], timeout=8)


class Host(commands.AutoShardedBot):
    """What the cogs need of the bot."""

    road: Road


class Tree(app_commands.CommandTree[Host]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """A command that failed before it reached the road is put on it, so that it still gets an answer."""

        async def fail(visit: Visit) -> None:
            # Discord's apps keep showing the old commands for a while after an upgrade.
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Reload Discord, and pick it from the list again.")
            raise error

        if interaction.type is discord.InteractionType.autocomplete or self.client.road.has_seen(interaction):
            log.error("A command failed", exc_info=error)
        else:
            await self.client.road.serve(interaction, fail)


def road_of(interaction: discord.Interaction) -> Road:
    assert isinstance(interaction.client, Host)
    return interaction.client.road
