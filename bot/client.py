"""The bot, wired together."""

import hashlib
import json
import logging
import random
from pathlib import Path

import discord
from discord import app_commands

from cogs.buttons.press import Press
from cogs.commands import COGS
from cogs.road import Host, Road, Tree
from data.store import Store
from rules.engine.dice import SystemDice

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
"""Replies need none. These are for a card whose reply failed, and for updating an older one."""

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
            max_messages=None,
            shard_count=shard_count,
        )
        self.road = Road(Store(database), rng)
        self._store_opened = False

    async def open_store(self) -> None:
        if not self._store_opened:
            await self.road.store.open()
            self._store_opened = True

    async def setup_hook(self) -> None:
        await self.open_store()
        self.add_dynamic_items(Press)
        for cog in COGS:
            await self.add_cog(cog())
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        tree, store = self.tree, self.road.store
        commands = json.dumps([each.to_dict(tree) for each in tree.get_commands()], sort_keys=True)
        digest = hashlib.sha256(f"{self.application_id}{commands}".encode()).hexdigest()
        # The hash alone would miss commands that were removed on Discord's side.
        if digest != await store.recall("commands") or len(await tree.fetch_commands()) != len(
            tree.get_commands()
        ):
            log.info("Synced %d commands", len(await tree.sync()))
            await store.remember("commands", digest)

    async def close(self) -> None:
        await self.road.drain()
        try:
            await super().close()
        finally:
            await self.road.store.close()


def create_bot(database: Path, *, rng: random.Random | None = None) -> Bowshot:
    """Ready to log in, on one shard. Pass `rng` for repeatable dice; the default is the system's."""
    return Bowshot(Path(database), rng or SystemDice(), shard_count=1)
