"""The real bot in one channel that only keeps its messages. It is many times quicker than simcord."""

import asyncio
import json
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from unittest.mock import patch

import discord

from benchmarks.rig import APPLICATION, Seat, rigged
from cogs.cards.card import Tone
from rules.engine.errors import Refusal
from rules.model.game import Actor
from tests.support.discord_limits import check_request

CHANNEL = 77
GM, ANN, BOB = USERS = 1, 2, 3
_EPHEMERAL = 64
_Response = discord.InteractionResponseType


@dataclass
class Message:
    id: int
    only_for: int
    """The user who alone sees it, or 0."""
    body: dict = field(default_factory=dict)

    @property
    def embed(self):
        return (self.body.get("embeds") or [{}])[0]

    @property
    def title(self):
        return self.embed.get("title", "")

    @property
    def text(self):
        return f"{self.title}\n{self.embed.get('description', '')}"

    @property
    def controls(self):
        return [each for row in self.body.get("components") or () for each in row["components"]]

    @property
    def is_turn(self):
        return self.embed.get("color") == Tone.TURN

    @property
    def is_board(self):
        return any(each.get("label") == "Bring down" for each in self.controls)

    def as_sent(self):
        author = {"id": str(APPLICATION), "username": "Bowshot", "discriminator": "0", "avatar": None}
        shown = {"id": str(self.id), "channel_id": str(CHANNEL), "author": author, "type": 0}
        flags = _EPHEMERAL if self.only_for else 0
        return shown | {"content": "", "attachments": [], "embeds": [self.embed], "flags": flags}


@dataclass
class Reply:
    """What one interaction brought."""

    user: int
    pressed: Message | None = None
    original: Message | None = None
    messages: list[Message] = field(default_factory=list)
    form: dict | None = None

    @property
    def private(self):
        return next((each for each in reversed(self.messages) if each.only_for), None)

    @property
    def refusal(self):
        return next((each.text for each in self.messages if each.title == "Not done"), "")


def label_of(control):
    return control.get("label") or control["placeholder"]


class _WouldBeDone(Refusal):
    pass


class QuickTable:
    def __init__(self, database, dice):
        self.messages = {}
        self.seen_by_players = []
        """The body of every request that a player can read."""
        self.played = []
        """Each action that has been stored, as a `Done`."""
        self._database, self._dice, self._running = database, dice, AsyncExitStack()
        self._ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))
        self._replies, self._reply = {}, None

    async def start(self):
        with patch("benchmarks.rig.settle_heap"):
            self._rig = await self._running.enter_async_context(rigged(self._database))
        self.bot = self._rig.bot
        self._rig.request = self.bot.http.request = self._request
        self.bot.campaigns.rng, self.bot.dispatcher.upkeep.edit_every = self._dice, 0
        await self.bot.store.db.execute("PRAGMA synchronous = OFF")
        self.bot.store.commit = partial(self._commit, self.bot.store.commit)
        await self.bot.on_ready()
        await self._settle()

    async def _commit(self, commit, live, done, *more):
        await commit(live, done, *more)
        self.played.append(done)

    async def _settle(self):
        """Wait for the turns that play themselves, and then for the board."""
        while playing := self.bot.dispatcher.publisher.automatic_turns._workers:
            await asyncio.wait(playing.values())
        await self.bot.dispatcher.upkeep.drain()

    async def stop(self):
        await self._running.aclose()

    @property
    def public(self):
        return [each for each in self.messages.values() if not each.only_for]

    async def game(self):
        """As the GM meets it."""
        campaigns = self.bot.campaigns
        return await campaigns.view_in(await campaigns.find(CHANNEL), Actor(GM, f"user{GM}", CHANNEL))

    async def run(self, user, command, /, **options):
        return await self._send(Reply(user), self._rig.slash(Seat(user, CHANNEL), command, **options))

    async def do(self, user, command, /, **options):
        reply = await self.run(user, command, **options)
        assert not reply.refusal, f"/{command} {options}: {reply.refusal}"
        return reply

    async def press(self, user, message, control, values=()):
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": list(values)}
        return await self._interact(Reply(user, message), discord.InteractionType.component, data)

    @contextmanager
    def storing_nothing(self):
        """Gives the refusal that any action gets in place of being stored."""
        done = _WouldBeDone("It would be done.")
        with patch.object(self.bot.store, "commit", new=lambda *_: _raise(done)):
            yield done

    async def dead_end(self, user, message, control, values=()):
        """Why it would be refused with no way forward, if it would. The action is played, but not stored."""
        with self.storing_nothing() as done:
            reply = await self.press(user, message, control, values)
        for each in reply.messages:
            if each.only_for:
                del self.messages[each.id]
        return (
            "" if str(done) in reply.refusal or (reply.private and reply.private.controls) else reply.refusal
        )

    async def submit(self, opened, **typed):
        """The form that a reply opened. A field that is not named stays as it was."""
        rows = []
        for box in (each["component"] for each in opened.form["components"]):
            name = box["custom_id"]
            if "options" in box:
                chosen = [each["value"] for each in box["options"] if each.get("default")]
                filled = {"values": [typed[name]] if name in typed else chosen}
            else:
                filled = {"value": typed.get(name, box.get("value", ""))}
            rows.append({"type": 18, "component": {"type": box["type"], "custom_id": name} | filled})
        data = {"custom_id": opened.form["custom_id"], "components": rows}
        return await self._interact(
            Reply(opened.user, opened.pressed), discord.InteractionType.modal_submit, data
        )

    async def _interact(self, reply, kind, data):
        seat = Seat(reply.user, CHANNEL)
        return await self._send(
            reply, self._rig._payload(seat, kind.value, data, message=reply.pressed.as_sent())
        )

    async def _send(self, reply, payload):
        self._reply = self._replies[payload["token"]] = reply
        await self._rig.send(payload)
        await self._settle()
        return reply

    async def _request(self, route, *_, **options):
        body = options.get("payload") or options.get("json") or {}
        if parts := options.get("multipart") or options.get("form"):
            body = json.loads(parts[0]["value"])
        check_request(body)
        reply = self._replies.get(route.webhook_token, self._reply)
        if route.path.endswith("/callback"):
            return self._respond(reply, _Response(body["type"]), body.get("data") or {})
        if route.method == "POST":
            return self._write(reply, self._new(reply, body), body).as_sent()
        which = route.url.rpartition("/")[2]
        message = self.messages.get(reply.original.id if which == "@original" else int(which))
        if message is None:
            raise discord.NotFound(_NotFound, {"code": 10008, "message": "Unknown Message"})
        if route.method == "DELETE":
            del self.messages[message.id]
        return self._write(None, message, body).as_sent()

    def _respond(self, reply, kind, body):
        if kind is _Response.modal:
            reply.form = body
            return {"interaction": {"id": "1", "type": 2}}
        is_update = kind in (_Response.message_update, _Response.deferred_message_update)
        reply.original = reply.pressed if is_update else self._new(reply, body)
        self._write(None if kind is _Response.deferred_message_update else reply, reply.original, body)
        return {"interaction": {"id": "1", "type": 2, "response_message_id": str(reply.original.id)}}

    def _new(self, reply, body):
        message = Message(next(self._ids), reply.user if body.get("flags", 0) & _EPHEMERAL else 0)
        self.messages[message.id] = message
        return message

    def _write(self, reply, message, body):
        message.body = message.body | body
        if message.only_for != GM:
            self.seen_by_players.append(body)
        if reply:
            reply.messages.append(message)
        return message


class _NotFound:
    status, reason = 404, "Not Found"


def _raise(error):
    raise error
