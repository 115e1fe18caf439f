"""Starting a campaign, exporting it and importing it, and the buttons of a newcomer's first minute."""

import re

import discord

from cogs.cards import presses
from cogs.cards.card import Button, Card, Tone
from cogs.cards.notices import choose_ruleset
from cogs.cards.text import escape
from cogs.core.autocomplete import Suggestions, Typed
from cogs.core.components import Cog, pressed
from cogs.core.context import Context
from cogs.core.dispatch import Request, dispatcher_of
from cogs.core.inputs import download
from data.campaigns import ChannelTaken, NoCampaign
from data.files.export import export_campaign
from data.files.importing import import_campaign
from data.steps import StepGone
from rules.actions.people.characters import CreateCharacter
from rules.actions.table.private_channel import MarkChannel
from rules.actions.table.resume import elsewhere
from rules.combat.preparation import table_scene
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.encounter import Presence
from rules.model.game import Game
from rules.parsing.names import fold

_HIDDEN_CHANNEL = "___hidden___"
"""What Discord calls a channel that the bot may not view."""


async def set_up(ctx: Context, ruleset: str | None, name: str | None) -> None:
    # So that the boards of a campaign that the channel leaves are closed.
    await ctx.find_campaign()
    await ctx.reply.check_not_expired()
    try:
        done = await ctx.campaigns.set_up(ctx.guild, ctx.home, ctx.actor, ruleset, name, _channel_name(ctx))
    except NoCampaign:
        await ctx.show(choose_ruleset(""))
    else:
        await ctx.publish(done)


async def mark_channel(ctx: Context, ruleset: str | None, name: str | None, *, private: bool) -> None:
    """It is set up first, unless it plays in the campaign that is meant already."""
    plays_in = (await ctx.game()).charter.name if await ctx.find_campaign() else ""
    if not plays_in or (name and fold(name) != fold(plays_in)):
        await set_up(ctx, ruleset, name)
    if ctx.campaign:
        await ctx.play(MarkChannel(private))


def _channel_name(ctx: Context) -> str:
    channel = ctx.interaction.channel
    name = getattr(channel.parent if isinstance(channel, discord.Thread) else channel, "name", "")
    return "" if name == _HIDDEN_CHANNEL else name


async def export(ctx: Context) -> None:
    game = await ctx.game()
    game.need_gm("export it")
    files, left_out = await export_campaign(ctx.campaigns, ctx.campaign, table_scene(game, game.scene))
    for number, file in enumerate(files, 1):
        lines = ["/gm import reads this file. It holds your secrets and your players' Discord ids."]
        if len(files) > 1:
            lines.append(f"This is part {number} of {len(files)}, and an import needs them all.")
        if left_out:
            lines.append(
                f"To fit what an import takes, it leaves out {left_out:,} old entries of the log. "
                "Characters, quivers and encounters are whole."
            )
        await ctx.show(Card("Exported", lines, author=game.charter.name, file=file))


async def import_file(ctx: Context, files: list[discord.Attachment], replacing: int = 0) -> None:
    """Always as a new campaign. One that is here already is kept, and left only with the GM's say-so."""
    if await ctx.find_campaign():
        (await ctx.game()).need_gm("import a campaign into this channel")
    await ctx.reply.check_not_expired()
    if all(re.search(r"\.0[0-9]{2}$", file.filename) for file in files):
        files = sorted(files, key=lambda file: file.filename[-3:])
        if [int(file.filename[-3:]) for file in files] != [*range(1, len(files) + 1)]:
            raise Refusal("A part of that export is missing, or given twice. Give each part once, from 001.")
    try:
        async with ctx.campaigns.importing:
            parts = [await download(file, limits.CAMPAIGN_UPLOAD) for file in files]
            imported = await import_campaign(ctx.campaigns, ctx.guild, ctx.home, ctx.actor, parts, replacing)
    except ChannelTaken:
        await _ask_to_import(ctx, files)
    else:
        await ctx.publish(imported)


async def _ask_to_import(ctx: Context, files: list[discord.Attachment]) -> None:
    old = escape((await ctx.game()).charter.name)
    request = Request(import_file, {"files": files, "replacing": ctx.campaign})
    token = dispatcher_of(ctx.interaction).pause(ctx, request)
    button = Button("Import", presses.Import(token), discord.ButtonStyle.primary)
    lines = [
        f"This channel plays in **{old}**. The file would become a new campaign, "
        "and this channel would move to it.",
        f"Nothing is overwritten: /gm setup with the name {old} brings the channel back.",
    ]
    await ctx.show(Card("Import this campaign?", lines, Tone.WAITING, rows=[[button]]))


def encounters(game: Game, typed: Typed, text: str) -> Suggestions:
    """Those that /gm resume can take up, each with who is in it."""
    for name, scene in elsewhere(game) if game.gm else ():
        present = [game.combatant(each.who, scene.id) for each in game.rows(Presence, scene.id)]
        npcs_first = sorted(filter(None, present), key=lambda each: not each.scene)
        hint = ", ".join(dict.fromkeys(each.group or each.name for each in npcs_first))
        if fold(text) in fold(f"{name} {hint}"):
            yield name, hint


async def _go_on(ctx: Context, token: str) -> None:
    """With the command that was waiting for a campaign or a character, if there was one."""
    dispatcher = dispatcher_of(ctx.interaction)
    if request := dispatcher.take_paused(ctx, token):
        await dispatcher.run(ctx, request)
    elif token:
        await ctx.show(Card("Ready", ["Now give your command again."]))


class CampaignCog(Cog):
    @pressed(presses.ChooseRuleset)
    async def ruleset_button(self, ctx: Context, press: presses.ChooseRuleset) -> None:
        await set_up(ctx, press.ruleset, None)
        await _go_on(ctx, press.token)

    @pressed(presses.ChooseTemplate)
    async def template_button(self, ctx: Context, press: presses.ChooseTemplate) -> None:
        await ctx.play(CreateCharacter(template=press.template))
        await _go_on(ctx, press.token)

    @pressed(presses.Import)
    async def import_button(self, ctx: Context, press: presses.Import) -> None:
        await ctx.reply.check_not_expired()
        dispatcher = dispatcher_of(ctx.interaction)
        request = dispatcher.take_paused(ctx, press.token)
        if request is None:
            raise StepGone
        await dispatcher.run(ctx, request)
