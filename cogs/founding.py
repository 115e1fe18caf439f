"""Giving a channel a campaign: a new one, one that exists, or one from a file."""

import asyncio

import discord

from cogs.announce import announce
from cogs.cards.card import Card, Tone
from cogs.cards.notices import offer_button
from cogs.cards.text import escape
from cogs.transfer import download
from cogs.visit import Visit, actor_of, home_of
from data.campaigns import unused_name
from data.files.campaign import read_campaign
from rules.actions.action import play
from rules.actions.arrive import ImportCampaign
from rules.engine import limits
from rules.model.game import Game


async def _present(visit: Visit) -> Game | None:
    return await visit.look() if await visit.store.in_channel(home_of(visit.interaction)) else None


async def set_up(visit: Visit, ruleset: str, name: str | None) -> None:
    interaction, channel = visit.interaction, visit.interaction.channel
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    visit.campaign, game, done = await visit.road.campaigns.set_up(
        visit.guild, home_of(interaction), actor_of(interaction), ruleset, name, getattr(place, "name", "")
    )
    visit.committed = True
    await announce(visit, game, done, in_place=False)


async def import_campaign(visit: Visit, file: discord.Attachment, *, replacing: int = 0) -> None:
    """Always as a new campaign. One that is here already is kept, and left only with the GM's say-so."""
    store, interaction, guild = visit.store, visit.interaction, visit.guild
    if present := await _present(visit):
        present.need_gm("import a campaign into this channel")
    data = await download(file, limits.CAMPAIGN_UPLOAD)
    arrival = await asyncio.to_thread(read_campaign, data, interaction.channel_id or 0)
    async with visit.road.campaigns.guild_lock(guild):
        name = unused_name(arrival.campaign.charter.name, await store.in_guild(guild))
        present = await _present(visit)
        in_the_way = present if visit.campaign != replacing else None
        if in_the_way is None:
            game = visit.game(arrival.campaign)
            done = play(game, ImportCampaign(name=name, balance=arrival.balance))
            visit.campaign = await visit.road.campaigns.add(guild, home_of(interaction), done, arrival.log)
            visit.committed = True
    if in_the_way is None:
        await announce(visit, game, done, in_place=False)
        return
    here, old = visit.campaign, escape(in_the_way.charter.name)
    token = visit.road.offer(visit, lambda later: import_campaign(later, file, replacing=here))
    lines = [
        f"This channel plays in **{old}**. The file would become a new campaign, "
        f"**{escape(name)}**, and this channel would move to it.",
        f"Nothing is overwritten: /gm setup with the name {old} brings the channel back.",
    ]
    await visit.show(
        Card("Import this campaign?", lines, Tone.WAITING, rows=[[offer_button("Import", here, token)]])
    )
