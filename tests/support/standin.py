"""Just enough of Discord's gateway and REST API, on loopback, for the real `bowshot run` process."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from aiohttp import web
from discord.utils import time_snowflake

from bot.client import PERMISSIONS

TOKEN = "stand-in.bot-token.of-no-value"
APPLICATION, SERVER = 4242, 1 << 23
REPLY, DEFER, UPDATE, CHOICES = 4, 5, 7, 8
"""Kinds of first response."""
EPHEMERAL, _LOADING = 1 << 6, 1 << 7
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_COMMAND, _COMPONENT, _AUTOCOMPLETE = 2, 3, 4
_EXPIRY, _PATIENCE = 3, 60


class User(NamedTuple):
    """The value of a user option."""

    id: int
    bot: bool = False
    member: bool = True


class Role(NamedTuple):
    id: int


_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Role: 8}


class Interaction:
    """One that was delivered, and what the bot has made of it."""

    def __init__(self, created):
        self.created = created
        self.first = asyncio.get_running_loop().create_future()
        """The first response that Discord accepted."""
        self.expired = asyncio.Event()
        """Set when the bot has been told that it is too late."""
        self.requests = 0
        self._cards = asyncio.Queue()

    def receive(self, message):
        if message.get("embeds"):
            self._cards.put_nowait(message)

    async def card(self):
        """The next message with an embed, whether it is the response, an edit of that or a follow-up."""
        return await asyncio.wait_for(self._cards.get(), _PATIENCE)

    async def refused_as_expired(self):
        await asyncio.wait_for(self.expired.wait(), _PATIENCE)


def _user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def _member(roles=()):
    return {"roles": [str(each) for each in roles], "flags": 0, "permissions": "0"}


def _json(body, status=200):
    # discord.py wants this content type exactly, with no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def _error(status, code, message):
    return _json({"message": message, "code": code}, status)


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else {}


def _command_data(command, options, focused=None):
    name, *sub = command.split()
    given, resolved = [], {"users": {}, "members": {}, "roles": {}}
    for key, value in options.items():
        wire = str(value.id) if isinstance(value, User | Role) else value
        given.append(
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": wire, "focused": key == focused}
        )
        if isinstance(value, Role):
            resolved["roles"][wire] = {"id": wire, "name": "A role"}
        elif isinstance(value, User):
            resolved["users"][wire] = _user(value.id) | {"bot": value.bot}
            if value.member:
                resolved["members"][wire] = _member()
    nested = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    return {"id": "1", "name": name, "type": 1, "options": nested, "resolved": resolved}


class StandIn:
    def __init__(self):
        self.port = 0
        self.shards = 1
        self.servers = {SERVER}
        self.unavailable = set()
        self.outage = 0
        """An HTTP status to answer every request with."""
        self.close_code = 0
        """Hang up with this when the bot identifies."""
        self.refuse_sync = False
        self.garble_replies = False
        self.lose_receipts = False
        """Take a first response but answer 502, as a failing proxy does."""
        self.ahead = 0
        """Seconds by which Discord's clock is ahead of this machine's."""
        self.upload_seconds = 0
        self.closed_channels = set()
        """Where the bot has no permissions."""
        self.commands, self.syncs, self.requests = [], 0, 0
        self.posts, self.edits = asyncio.Queue(), asyncio.Queue()
        """Messages that the bot sent or changed outside any interaction."""
        self.gateways = {}
        self._interactions = {}
        self._missed = None
        self._resumed = asyncio.Event()
        self._ids = count(1 << 40)

    def app(self):
        app = web.Application(middlewares=[self._admit], client_max_size=25 << 20)
        commands = f"/api/applications/{APPLICATION}/commands"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/gateway/bot", self._where),
                web.get("/api/users/@me", self._me),
                web.get("/api/users/@me/guilds", self._guilds),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get(commands, self._commands),
                web.put(commands, self._commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/api/webhooks/{application}/{token}{rest:.*}", self._webhook),
                web.route("*", "/api/channels/{channel}/{rest:.*}", self._channel),
            ]
        )
        return app

    @web.middleware
    async def _admit(self, request, handler):
        self.requests += 1
        if self.outage:
            return _json({"message": "Unavailable", "code": 0}, self.outage)
        needs_no_token = request.path.startswith(("/gateway", "/api/interactions", "/api/webhooks"))
        if not needs_no_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            return await handler(request)
        except ConnectionError:
            return web.Response()  # the bot was killed in mid-request

    async def _me(self, request):
        return _json(_user(APPLICATION))

    async def _application(self, request):
        blank = dict.fromkeys(("description", "icon", "verify_key", "bot_public", "bot_require_code_grant"))
        return _json({"id": str(APPLICATION), "name": "Bowshot", "owner": _user(1), **blank})

    async def _guilds(self, request):
        return _json([{"id": str(each), "name": "A server"} for each in sorted(self.servers)])

    async def _where(self, request):
        url = f"ws://127.0.0.1:{self.port}/gateway"
        return _json({"url": url, "shards": self.shards, "session_start_limit": {}})

    async def _commands(self, request):
        if request.method == "PUT" and self.refuse_sync:
            return _error(400, 30032, "Maximum number of application commands reached (100)")
        if request.method == "PUT":
            ours = {"application_id": str(APPLICATION)}
            self.commands = [each | ours | {"id": str(next(self._ids))} for each in await request.json()]
            self.syncs += 1
        return _json(self.commands)

    def _now(self):
        return time.time() + self.ahead

    def _message(self, **fields):
        blank = {"channel_id": 1, "author": _user(APPLICATION), "type": 0, "content": ""}
        return blank | {"id": next(self._ids)} | fields

    async def _callback(self, request):
        body, interaction = await _body(request), self._interactions[request.match_info["token"]]
        interaction.requests += 1
        if self.garble_replies:
            # A redirect that never ends: aiohttp's error for it names the URL, token and all.
            raise web.HTTPTemporaryRedirect(request.path)
        if interaction.first.done():
            return _error(400, 40060, "Interaction has already been acknowledged.")
        uploading = self.upload_seconds if request.content_type == "multipart/form-data" else 0
        if self._now() + uploading - interaction.created > _EXPIRY:
            interaction.expired.set()
            return _error(404, 10062, "Unknown interaction")
        data = body.get("data") or {}
        if len(data.get("choices", ())) > 25:
            return _error(400, 50035, "Invalid Form Body")
        interaction.first.set_result(body)
        interaction.receive(data)
        if self.lose_receipts:
            return _error(502, 0, "Bad Gateway")
        receipt = {"id": request.match_info["id"], "type": 2, "response_message_id": next(self._ids)}
        return _json({"interaction": receipt})

    async def _webhook(self, request):
        body, interaction = await _body(request), self._interactions[request.match_info["token"]]
        interaction.requests += 1
        if not interaction.first.done():
            return _error(404, 10015, "Unknown Webhook")
        interaction.receive(body)
        loading = request.method == "GET" and interaction.first.result()["type"] == DEFER
        return _json(self._message(flags=_LOADING if loading else 0))

    async def _channel(self, request):
        body = await _body(request)
        if int(request.match_info["channel"]) in self.closed_channels:
            return _error(403, 50001, "Missing Access")
        (self.posts if request.method == "POST" else self.edits).put_nowait(body)
        return _json(self._message())

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            message = frame.json() if frame.type is web.WSMsgType.TEXT else {"op": None}
            if message["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif message["op"] == _IDENTIFY and self.close_code:
                await socket.close(code=self.close_code)
            elif message["op"] == _IDENTIFY:
                await self._greet(socket, message["d"]["shard"][0])
            elif message["op"] == _RESUME:
                await self._replay(socket)
        return socket

    @asynccontextmanager
    async def blip(self):
        """The one shard misses what is sent inside. It then resumes, and that is replayed."""
        self._missed = []
        self._resumed.clear()
        yield
        await self.gateways[0].close(code=4000)
        await asyncio.wait_for(self._resumed.wait(), _PATIENCE)

    async def _replay(self, socket):
        missed, self._missed, self.gateways[0] = self._missed or [], None, socket
        for event, data in [*missed, ("RESUMED", {})]:
            await self._send(socket, event, data)
        self._resumed.set()

    def _shard_of(self, server):
        return (server >> 22) % self.shards

    async def _greet(self, socket, shard):
        servers = [each for each in self.servers if self._shard_of(each) == shard]
        ready = {
            "user": _user(APPLICATION),
            "guilds": [{"id": str(each), "unavailable": True} for each in servers],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": [shard, self.shards],
        }
        await self._send(socket, "READY", ready)
        for each in set(servers) - self.unavailable:
            await self._send(socket, "GUILD_CREATE", {"id": str(each), "unavailable": False})
        self.gateways[shard] = socket

    async def _send(self, socket, event, data):
        await socket.send_json({"op": _DISPATCH, "t": event, "s": next(self._ids), "d": data})

    async def tell(self, event, server, /, **data):
        data = {"id": str(server)} | data
        if self._missed is None:
            await self._send(self.gateways[self._shard_of(server)], event, data)
        else:
            self._missed.append((event, data))

    async def _interact(self, kind, data, user=1, channel=10, server=SERVER, roles=(), age=0, **more):
        interaction = Interaction(self._now() - age)
        number = time_snowflake(datetime.fromtimestamp(interaction.created, UTC)) + next(self._ids) % (
            1 << 22
        )
        self._interactions[f"interaction-token-{number}"] = interaction
        await self.tell(
            "INTERACTION_CREATE",
            server,
            id=str(number),
            application_id=str(APPLICATION),
            type=kind,
            token=f"interaction-token-{number}",
            version=1,
            app_permissions=str(PERMISSIONS.value),
            attachment_size_limit=10 << 20,
            guild_id=str(server),
            channel={"id": str(channel), "type": 0, "name": f"table-{channel}", "position": 0},
            member=_member(roles) | {"user": _user(user)},
            data=data,
            **more,
        )
        return interaction

    async def slash(self, command, /, channel=10, server=SERVER, roles=(), age=0, **options):
        """Deliver a slash command given `age` seconds ago. A number as `user` is who gave it."""
        by = 1 if isinstance(options.get("user"), User) else options.pop("user", 1)
        return await self._interact(
            _COMMAND, _command_data(command, options), by, channel, server, roles, age
        )

    async def send(self, command, /, **options):
        """A future for the bot's first response to a slash command."""
        return (await self.slash(command, **options)).first

    async def press(self, card, label, **who):
        buttons = (each for row in card["components"] for each in row["components"])
        button = next(each for each in buttons if each.get("label") == label)
        message = self._message(components=card["components"], flags=card.get("flags", 0))
        data = {"custom_id": button["custom_id"], "component_type": button["type"]}
        return await self._interact(_COMPONENT, data, message=message, **who)

    async def labels(self, command, option, typed=""):
        """What autocomplete shows. Discord's apps sometimes send one of these in place of its value."""
        interaction = await self._interact(_AUTOCOMPLETE, _command_data(command, {option: typed}, option))
        response = await asyncio.wait_for(interaction.first, _PATIENCE)
        return [choice["name"] for choice in response["data"]["choices"]]

    async def answer(self, command, /, **options):
        """The first embed that it was answered with."""
        return (await (await self.slash(command, **options)).card())["embeds"][0]

    async def do(self, command, /, **options):
        """The same, and it must not be a refusal."""
        embed = await self.answer(command, **options)
        assert embed.get("title") not in ("Not done", "Something went wrong"), embed
        return embed

    async def set_up(self, arrows=12, **where):
        await self.do("gm setup", ruleset="mastery", **where)
        await self.do("character create", name="Ann", template="archer", **where)
        await self.do("quiver set", item="Standard Arrow", count=arrows, **where)


def embed_of(response):
    """Empty for a defer."""
    return (response.get("data") or {}).get("embeds", [{}])[0]


@asynccontextmanager
async def open_standin():
    standin = StandIn()
    runner = web.AppRunner(standin.app(), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        standin.port = runner.addresses[0][1]
        yield standin
    finally:
        await runner.cleanup()
