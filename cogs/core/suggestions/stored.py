"""Suggestions that are read from the database: log entries and campaigns."""

from itertools import islice

import discord
from discord.app_commands import Choice

from cogs.cards.text import clip, size
from cogs.core.autocomplete import LONGEST, MOST, Completer, among, campaign_view, choice
from cogs.core.context import actor_of
from cogs.core.dispatch import dispatcher_of
from rules.actions.action import final_kinds
from rules.combat.visibility import Viewer
from rules.combat.wording import headline
from rules.model.attack import AttackKind


def entries(*, shots: bool) -> Completer:
    async def suggest(interaction: discord.Interaction, current: str) -> list[Choice[int]]:
        found = await campaign_view(interaction)
        if found is None or (shots and not found[1].gm):
            return []
        campaign, game = found
        latest = await dispatcher_of(interaction).campaigns.log.latest(
            campaign,
            game.last_entry,
            game.scene,
            kinds=tuple(AttackKind) if shots else (),
            never=final_kinds(),
            by=0 if game.gm else game.person,
            count=8,
        )
        seen = (
            each
            for each in map(Viewer.private(game).entry, latest)
            if each and str(each.id).startswith(str(current))
        )
        return [Choice(name=clip(f"#{each.id} {headline(game, each)}", 100), value=each.id) for each in seen]

    return Completer(suggest)


async def _suggest_campaigns(interaction: discord.Interaction, current: str) -> list[Choice[str]]:
    campaigns, names = dispatcher_of(interaction).campaigns, list[str]()
    for campaign in await campaigns.store.with_user(interaction.user.id, interaction.guild_id or 0):
        game = await campaigns.view_in(campaign, actor_of(interaction))
        if game.gm and size(game.charter.name) <= LONGEST:
            names.append(game.charter.name)
    return [choice(name, hint) for name, hint in islice(among(names, current), MOST)]


CAMPAIGNS = Completer(_suggest_campaigns)
"""This server's campaigns that the user runs."""
