"""Giving a channel a campaign: a new one, one that exists, or one from a file."""

import asyncio
from itertools import count

import discord

from cogs.announce import announce
from cogs.cards.card import Card, Tone
from cogs.cards.notices import offer_button
from cogs.cards.text import escape
from cogs.transfer import download
from cogs.visit import Visit, home_of
from data.catalogue import book
from data.files.campaign import read_campaign
from rules.actions.action import play
from rules.actions.arrive import ImportCampaign
from rules.actions.table import Found
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.game import Game
from rules.parsing.names import fold
from rules.parsing.text import read_name


def _unused(name: str, taken: dict[str, int]) -> str:
    return next(
        each
        for n in count(1)
        if fold(each := name if n == 1 else f"{name[: limits.NAME - 6]} {n}") not in taken
    )


async def _present(visit: Visit) -> Game | None:
    return await visit.look() if await visit.store.in_channel(home_of(visit.interaction)) else None


async def set_up(visit: Visit, ruleset: str, name: str | None) -> None:
    store, home = visit.store, home_of(visit.interaction)
    name = name and read_name(name)
    async with store.founding:
        taken, present = await store.in_guild(visit.guild), await _present(visit)
        wanted = taken.get(fold(name)) if name else None
        if present and (not name or wanted == visit.campaign or not present.gm):
            moving = " To move it to another campaign, name one; this one is kept." * present.gm
            raise Refusal(
                f"This channel already plays in {present.charter.name}, by the "
                f"{present.ruleset.name} rules.{moving}"
            )
        if name and wanted:
            live = store.live(wanted)
            if (plays := (await store.state(live)).ruleset.name) != ruleset:
                raise Refusal(
                    f"That campaign plays by the {plays} rules. Choose {plays} to join it, or another name."
                )
            game, done = await visit.commit(live, Found(name=name), joining=home)
        else:
            channel = visit.interaction.channel
            place = channel.parent if isinstance(channel, discord.Thread) else channel
            default = _unused(getattr(place, "name", "")[: limits.NAME].strip("-_") or "Campaign", taken)
            game = visit.game(Campaign.of(book(ruleset)))
            done = play(game, Found(name=name or default))
            live = await store.found(visit.guild, home, done)
    visit.campaign, visit.committed = live.id, True
    await announce(visit, game, done, in_place=False)


async def import_campaign(visit: Visit, file: discord.Attachment, *, replacing: int = 0) -> None:
    """Always as a new campaign. One that is here already is kept, and left only with the GM's say-so."""
    store, interaction, guild = visit.store, visit.interaction, visit.guild
    if present := await _present(visit):
        present.need_gm("import a campaign into this channel")
    data = await download(file, limits.CAMPAIGN_UPLOAD)
    arrival = await asyncio.to_thread(read_campaign, data, interaction.channel_id or 0)
    async with store.founding:
        name = _unused(arrival.campaign.charter.name, await store.in_guild(guild))
        present = await _present(visit)
        in_the_way = present if visit.campaign != replacing else None
        if in_the_way is None:
            game = visit.game(arrival.campaign)
            done = play(game, ImportCampaign(name=name, balance=arrival.balance))
            visit.campaign = (await store.found(guild, home_of(interaction), done, arrival.log)).id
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
