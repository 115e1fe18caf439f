"""Just enough of Discord's gateway and REST API, on loopback, for the real `bowshot run` process."""

import asyncio
import json
import time
import traceback
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import count

from aiohttp import web
from discord.utils import time_snowflake

from tests.support.discord_limits import check_request
from tests.support.standin_channels import LOADING, PATIENCE, Channels, Refused
from tests.support.standin_payloads import (
    APPLICATION,
    User,
    channel_data,
    command_data,
    member_data,
    message_data,
    user_data,
)

TOKEN = "stand-in.bot-token.of-no-value"
SERVER = 1 << 23
REPLY, DEFER, DEFER_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
"""Kinds of first response."""
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_COMMAND, _COMPONENT, _AUTOCOMPLETE = 2, 3, 4
_EXPIRY, _TOKEN_LIFE = 3, 15 * 60
_UNVIEWABLE = {"name": "___hidden___", "flags": 1 << 17}


class Interaction:
    """One that was delivered, and what the bot has made of it."""

    def __init__(self, created, channel, pressed):
        self.created, self.channel, self.pressed = created, channel, pressed
        self.original = None
        """The id of the message that its first response made or changed."""
        self.first = asyncio.get_running_loop().create_future()
        """The first response that Discord accepted."""
        self.expired = asyncio.Event()
        """Set when the bot has been told that it is too late."""
        self.requests = 0
        self._cards = asyncio.Queue()

    def receive(self, message):
        if message.get("embeds"):
            self._cards.put_nowait(dict(message))

    async def card(self):
        """The next message with an embed, whether it is the response, an edit of that or a follow-up."""
        return await asyncio.wait_for(self._cards.get(), PATIENCE)

    async def refused_as_expired(self):
        await asyncio.wait_for(self.expired.wait(), PATIENCE)


def _json(body, status=200):
    # discord.py wants this content type exactly, with no charset, and takes a 429 with no Via for a ban.
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        content_type="application/json",
        headers={"Via": "stand-in"},
    )


def _error(status, code, message):
    return _json({"message": message, "code": code}, status)


def _is_upload(request):
    return request.content_type == "multipart/form-data"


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
        self.started = int(time.time())
        """Interactions are dated from this moment, so that a slow machine makes none of them late."""
        self.ahead = 0
        """Seconds by which Discord's clock is ahead of this machine's."""
        self.upload_seconds = 0
        self.upload_limit = 20 << 20
        self.blocked_word = None
        """A server's own filter refuses any message that holds it."""
        self.channels = Channels()
        self.invalid = []
        """What was wrong with each request that broke a documented rule."""
        self.commands, self.syncs, self.requests = [], 0, 0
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
                web.route("*", "/api/channels/{channel}/messages{rest:.*}", self._channel),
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
        except Refused as refused:
            return _json(refused.body, refused.status)
        except ConnectionError:
            return web.Response()  # the bot was killed in mid-request

    async def _me(self, request):
        return _json(user_data(APPLICATION))

    async def _application(self, request):
        blank = dict.fromkeys(("description", "icon", "verify_key", "bot_public", "bot_require_code_grant"))
        return _json({"id": str(APPLICATION), "name": "Bowshot", "owner": user_data(1), **blank})

    async def _guilds(self, request):
        return _json([{"id": str(each), "name": "A server"} for each in sorted(self.servers)])

    async def _where(self, request):
        url = f"ws://127.0.0.1:{self.port}/gateway"
        return _json({"url": url, "shards": self.shards, "session_start_limit": {}})

    async def _commands(self, request):
        if request.method == "PUT" and self.refuse_sync:
            return _error(400, 30032, "Maximum number of application commands reached (100)")
        if request.method == "PUT":
            commands = await self._body(request)
            ours = {"application_id": str(APPLICATION)}
            self.commands = [each | ours | {"id": str(next(self._ids))} for each in commands]
            self.syncs += 1
        return _json(self.commands)

    def _now(self):
        return self.started + self.ahead

    async def _body(self, request):
        if not _is_upload(request):
            body = await request.json() if request.can_read_body else {}
        else:
            form = await request.post()
            body, files = (
                json.loads(form["payload_json"]),
                [each for each in form.values() if isinstance(each, web.FileField)],
            )
            if any(len(each.file.read()) > self.upload_limit for each in files):
                raise Refused(413, 40005, "Request entity too large")
        try:
            check_request(body)
        except AssertionError as error:
            self.invalid.append(traceback.format_exception(error))
            raise Refused(400, 50035, "Invalid Form Body") from None
        if self.blocked_word and self.blocked_word in json.dumps(body):
            raise Refused(400, 200000, "Message was blocked by automatic moderation")
        return body

    async def _callback(self, request):
        interaction = self._interactions[request.match_info["token"]]
        interaction.requests += 1
        body = await self._body(request)
        if self.garble_replies:
            # A redirect that never ends: aiohttp's error for it names the URL, token and all.
            raise web.HTTPTemporaryRedirect(request.path)
        if interaction.first.done():
            return _error(400, 40060, "Interaction has already been acknowledged.")
        if self._now() + (self.upload_seconds if _is_upload(request) else 0) - interaction.created > _EXPIRY:
            interaction.expired.set()
            return _error(404, 10062, "Unknown interaction")
        self._respond(interaction, body["type"], body.get("data") or {})
        interaction.first.set_result(body)
        if self.lose_receipts:
            return _error(502, 0, "Bad Gateway")
        receipt = {"id": request.match_info["id"], "type": 2, "response_message_id": interaction.original}
        return _json({"interaction": receipt})

    def _respond(self, interaction, kind, data):
        if kind in (REPLY, DEFER):
            flags = (data.get("flags") or 0) | (LOADING if kind == DEFER else 0)
            message = self.channels.add(interaction.channel, data | {"flags": flags}, interaction.pressed)
            interaction.original = message["id"]
            interaction.receive(message)
        elif kind in (UPDATE, DEFER_UPDATE):
            interaction.original = interaction.pressed
            if kind == UPDATE:
                interaction.receive(self.channels.change(interaction.pressed, data))

    async def _webhook(self, request):
        """An interaction's token needs no permission in the channel."""
        interaction, channels = self._interactions[request.match_info["token"]], self.channels
        interaction.requests += 1
        body = await self._body(request)
        if not interaction.first.done():
            return _error(404, 10015, "Unknown Webhook")
        if self._now() - interaction.created > _TOKEN_LIFE:
            return _error(401, 50027, "Invalid Webhook Token")
        named = request.match_info["rest"].rpartition("/")[2]
        number = int(named) if named.isdecimal() else interaction.original
        if request.method == "GET":
            return _json(message_data(channels.get(number)))
        if request.method == "DELETE":
            return _json(message_data(channels.delete(number)))
        # The first follow-up to a defer takes the place of its "thinking" message.
        if request.method == "POST" and not channels.is_loading(number):
            message = channels.add(interaction.channel, body, number)
        else:
            message = channels.change(number, body)
        interaction.receive(message)
        return _json(message_data(message))

    async def _channel(self, request):
        channel, number = int(request.match_info["channel"]), int(request.match_info["rest"][1:] or 0)
        body = await self._body(request)
        message = self.channels.serve(request.method, channel, number, body, uploads=_is_upload(request))
        return _json(message_data(message))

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
        await asyncio.wait_for(self._resumed.wait(), PATIENCE)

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
            "user": user_data(APPLICATION),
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
        interaction = Interaction(self._now() - age, channel, more.get("message", {}).get("id"))
        unviewable = _UNVIEWABLE if channel in self.channels.unviewable_names else {}
        self.channels.archived.discard(channel)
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
            app_permissions=str(self.channels.permissions[channel].value),
            attachment_size_limit=10 << 20,
            guild_id=str(server),
            channel=channel_data(channel, self.channels.threads.get(channel)) | unviewable,
            member=member_data(roles) | {"user": user_data(user)},
            data=data,
            **more,
        )
        return interaction

    async def slash(self, command, /, channel=10, server=SERVER, roles=(), age=0, **options):
        """Deliver a slash command given `age` seconds ago. A number as `user` is who gave it."""
        by = 1 if isinstance(options.get("user"), User) else options.pop("user", 1)
        return await self._interact(_COMMAND, command_data(command, options), by, channel, server, roles, age)

    async def send(self, command, /, **options):
        """A future for the bot's first response to a slash command."""
        return (await self.slash(command, **options)).first

    async def press(self, card, label, *values, **who):
        """A button by its label, or a menu by its placeholder with the values that were picked."""
        controls = (each for row in card["components"] for each in row["components"])
        control = next(each for each in controls if label in (each.get("label"), each.get("placeholder")))
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": values}
        message = message_data(card)
        return await self._interact(_COMPONENT, data, channel=card["channel_id"], message=message, **who)

    async def labels(self, command, option, typed=""):
        """What autocomplete shows. Discord's apps sometimes send one of these in place of its value."""
        interaction = await self._interact(_AUTOCOMPLETE, command_data(command, {option: typed}, option))
        response = await asyncio.wait_for(interaction.first, PATIENCE)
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
        assert standin.invalid == []
    finally:
        await runner.cleanup()
