"""The real bot on a simulated Discord, with a GM and two players."""

import json
import re
from contextlib import asynccontextmanager
from itertools import takewhile

import discord
import simcord
from simcord.backend.models import ResponseKind

from bot import create_bot
from cogs.cards.card import Tone
from cogs.core.throttle import Throttle
from data.forecast.job import Budget
from tests.support.dice import Loaded
from tests.support.discord_limits import check_request


def text_of(message):
    """All that a message shows, without its markdown."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
        parts.append(embed.footer.text)
    parts += [each.description for each in message.attachments]
    return re.sub(r"\\(.)|\*\*|`|\u200b", lambda found: found[1] or "", "\n".join(filter(None, parts)))


def controls_of(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def is_turn_message(message):
    return any(each.colour and each.colour.value == Tone.TURN for each in message.embeds)


def is_board(message):
    return any(each.get("label") == "Bring down" for each in controls_of(message))


class Reply:
    """Everything that one interaction brought. It is read afresh each time, so later edits show."""

    def __init__(self, result):
        self.result = result
        env, interaction = result._env, result._interaction
        replies = {each.id for each in (result.response, *result.followups) if each}
        posts = takewhile(
            lambda each: each.id > interaction.id,
            reversed(env.backend.messages.get(interaction.channel_id, {}).values()),
        )
        others = [simcord.ResponseMessage(env, each) for each in posts if each.id not in replies]
        self._posts = [each for each in reversed(others) if not (is_turn_message(each) or is_board(each))]
        """Public messages that it brought, and that are no reply to it."""

    @property
    def messages(self):
        """Without the turn's message and the board, unless they are all that there is."""
        response = (
            self.result.response
            if self.result._interaction.response_kind != ResponseKind.DEFERRED_UPDATE
            else None
        )
        every = [each for each in (response, *self.result.followups, *self._posts) if each]
        return [each for each in every if not (is_turn_message(each) or is_board(each))] or every

    @property
    def text(self):
        return "\n\n".join(map(text_of, self.messages))

    @property
    def public_text(self):
        return "\n\n".join(text_of(each) for each in self.messages if not each.ephemeral)

    @property
    def private(self):
        return all(each.ephemeral for each in self.messages)

    @property
    def refused(self):
        return self.private and any(
            embed.title == "Not done" for each in self.messages for embed in each.embeds
        )

    @property
    def buttons(self):
        return [
            control["label"] for each in self.messages for control in controls_of(each) if "label" in control
        ]

    @property
    def menu_options(self):
        controls = (control for each in self.messages for control in controls_of(each))
        return [option["value"] for control in controls for option in control.get("options", ())]

    @property
    def entry(self):
        """The number on the last card."""
        return int(re.match(r"#(\d+)", self.messages[-1].embeds[0].footer.text)[1])

    def holding(self, label):
        found = (
            each
            for each in self.messages
            if any(control.get("label") == label for control in controls_of(each))
        )
        message = next(found, None)
        assert message, f"no {label!r} among {self.buttons} on:\n{self.text}"
        return message

    async def file(self):
        return await self.messages[-1].attachments[0].read()


class Env(simcord.Env):
    async def _settle_internal(self, **options):
        """simcord would otherwise idle 50 ms after each command that does not touch the database."""
        await super()._settle_internal(**options | {"idle": 0.001})


class Table:
    def __init__(self, env, bot, database, dice):
        self.env, self.bot, self.database, self.dice = env, bot, database, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = (self.member(name) for name in ("Gwen", "Ann", "Bob"))

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def run(self, who, command, /, channel=None, **options):
        """Any outcome."""
        return Reply(await who.slash(channel or self.channel, command, **options))

    async def do(self, who, command, /, **options):
        """It must not be refused."""
        reply = await self.run(who, command, **options)
        assert not reply.refused, reply.text
        return reply

    async def refuse(self, who, command, /, **options):
        """It must be refused in private, and change nothing."""
        before = await self.stored()
        reply = await self.run(who, command, **options)
        assert reply.refused, reply.text
        assert await self.stored() == before
        return reply

    async def click(self, who, reply, label):
        return Reply(await who.click(reply.holding(label), label=label))

    async def pass_time(self, **options):
        """The GM lets it pass, whoever is bleeding or untreated."""
        reply = await self.do(self.gm, "gm time", **options)
        go_on = [label for label in reply.buttons if label.startswith("Let ")]
        return await self.click(self.gm, reply, go_on[0]) if reply.private and go_on else reply

    async def pick(self, who, reply, value):
        """From the first menu that offers it."""
        message, menu = next(
            (message, control)
            for message in reply.messages
            for control in controls_of(message)
            if any(option["value"] == value for option in control.get("options", ()))
        )
        return Reply(await who.select(message, [value], custom_id=menu["custom_id"]))

    async def submit(self, who, reply, **values):
        return Reply(await who.submit_modal(reply.result, values))

    async def suggest(self, who, command, option, typed="", /, **filled):
        return [
            each["name"] for each in await who.autocomplete(self.channel, command, option, typed, **filled)
        ]

    async def set_up(self, ruleset="mastery", template="archer"):
        """A campaign in which Ann and Bob each play a character of their own name."""
        await self.do(self.gm, "gm setup", ruleset=ruleset)
        for player in (self.ann, self.bob):
            await self.do(player, "character create", name=player.name, template=template)

    async def quiver(self, who, item, **options):
        """Serviceable, loaded, damaged and on the field, as /character export gives them."""
        export = json.loads(await (await self.do(who, "character export", **options)).file())
        return tuple(export["quiver"].get(item, dict.fromkeys(range(4), 0)).values())

    async def log(self, who):
        return json.loads(await (await self.do(who, "log", format="json")).file())["entries"]

    async def stored(self):
        db = self.bot.store.db
        queries = ("SELECT * FROM state", "SELECT campaign, id, body FROM entries", "SELECT * FROM channels")
        return [list(await db.execute_fetchall(query)) for query in queries]

    async def thread(self, name="side", parent=None):
        channel = self.bot.get_channel((parent or self.channel).id)
        if isinstance(channel, discord.ForumChannel):
            made = (await channel.create_thread(name=name, content="A new post")).thread
        else:
            made = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle()
        return next(each for each in (parent or self.channel).threads if each.id == made.id)

    async def restart(self):
        await self.bot.close()
        self.bot = _new_bot(self.database, self.dice)
        await self.env.restart_bot(self.bot)


def _new_bot(database, dice):
    bot = create_bot(database, rng=dice)
    # A test types faster than any person.
    bot.dispatcher.throttle = Throttle(burst=10**9)
    bot.dispatcher.upkeep.edit_every = 0
    bot.campaigns.forecasts.budget = Budget(fights=3, seconds=20, seed=0)
    return bot


@asynccontextmanager
async def open_table(database, seed=0):
    dice = Loaded(seed)
    bot = _new_bot(database, dice)
    # Not simcord.run(), which must be entered and left in one task; a fixture's two halves are not.
    env = Env(bot, settle_timeout=30)
    await env.start()
    table = Table(env, bot, database, dice)
    try:
        await env.settle()
        yield table
        env.raise_errors()
        for request in env.http_requests:
            check_request(request.json)
    finally:
        await table.bot.close()
        await env.shutdown()
