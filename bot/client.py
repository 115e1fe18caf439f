"""The bot, wired together."""

import hashlib
import json
import logging
import random
from pathlib import Path

import discord
from discord import app_commands

from cogs.aim import AimCog
from cogs.campaign import CampaignCog
from cogs.care import CareCog
from cogs.character import CharacterCog
from cogs.core.components import Cog, StepCog
from cogs.core.dispatch import Dispatcher, Host, Tree
from cogs.dice import DiceCog
from cogs.encounter import EncounterCog
from cogs.ending import EndingCog
from cogs.evade import EvadeCog
from cogs.gm import GmCog
from cogs.help import HelpCog
from cogs.history import HistoryCog
from cogs.map import MapCog
from cogs.move import MoveCog
from cogs.npc import NpcCog
from cogs.odds import OddsCog
from cogs.panel import PanelCog
from cogs.privacy import PrivacyCog
from cogs.quiver import QuiverCog
from cogs.ready import ReadyCog
from cogs.recover import RecoverCog
from cogs.ruling import RulingCog
from cogs.shoot import ShootCog
from cogs.status import StatusCog
from cogs.strike import StrikeCog
from cogs.turn import TurnCog
from data.campaigns import Campaigns
from data.store import Store
from rules.engine.dice import SystemDice

log = logging.getLogger(__name__)

COGS: tuple[type[Cog], ...] = (
    ShootCog,
    StrikeCog,
    AimCog,
    EvadeCog,
    MapCog,
    RecoverCog,
    ReadyCog,
    MoveCog,
    OddsCog,
    CareCog,
    DiceCog,
    QuiverCog,
    CharacterCog,
    StatusCog,
    TurnCog,
    HistoryCog,
    HelpCog,
    PrivacyCog,
    NpcCog,
    EncounterCog,
    GmCog,
    RulingCog,
    EndingCog,
    CampaignCog,
    PanelCog,
    StepCog,
)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
"""Replies need none. These are for a card that is no reply, and for updating an older one."""

# Bowshot never uses voice, so the libraries for it are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Bowshot(Host):
    def __init__(self, database: Path, rng: random.Random, shard_count: int | None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            # Installed to a user, it would get five follow-ups and could edit nothing later.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.store = Store(database)
        self.campaigns = Campaigns(self.store, rng)
        self.dispatcher = Dispatcher(self, self.campaigns)
        self._store_opened = False

    async def open_store(self) -> None:
        if not self._store_opened:
            await self.store.open()
            self._store_opened = True

    async def setup_hook(self) -> None:
        await self.open_store()
        await self.dispatcher.upkeep.turn_messages.start()
        for cog in (each() for each in COGS):
            self.dispatcher.add_press_handlers(cog.press_handlers())
            await self.add_cog(cog)
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        tree, store = self.tree, self.store
        commands = json.dumps([each.to_dict(tree) for each in tree.get_commands()], sort_keys=True)
        digest = hashlib.sha256(f"{self.application_id}{commands}".encode()).hexdigest()
        # The hash alone would miss commands that were removed on Discord's side.
        if digest != await store.recall("commands") or len(await tree.fetch_commands()) != len(
            tree.get_commands()
        ):
            log.info("Synced %d commands", len(await tree.sync()))
            await store.remember("commands", digest)

    async def close(self) -> None:
        await self.dispatcher.drain()
        try:
            await super().close()
        finally:
            await self.store.close()


def create_bot(database: Path, *, rng: random.Random | None = None) -> Bowshot:
    """Ready to log in, on one shard. Pass `rng` for repeatable dice; the default is the system's."""
    return Bowshot(Path(database), rng or SystemDice(), shard_count=1)
