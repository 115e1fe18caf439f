"""Just enough of Discord's gateway and REST API, on loopback, for the real `bowshot run` process."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

from aiohttp import web

TOKEN = "stand-in.bot-token.of-no-value"
APPLICATION, SERVER = 4242, 1 << 23
_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def _user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def _json(body, status=200):
    # discord.py wants this content type exactly, with no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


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
        self.garble_replies = False
        self.commands, self.syncs, self.requests = [], 0, 0
        self.posts = asyncio.Queue()
        self.gateways = {}
        self._answers = {}
        self._ids = count(1 << 40)

    def app(self):
        app = web.Application(middlewares=[self._admit])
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
                web.route("*", "/api/webhooks/{rest:.*}", self._message),
                web.route("*", "/api/channels/{rest:.*}", self._message),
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
        if request.method == "PUT":
            ours = {"application_id": str(APPLICATION)}
            self.commands = [each | ours | {"id": str(next(self._ids))} for each in await request.json()]
            self.syncs += 1
        return _json(self.commands)

    async def _callback(self, request):
        body, interaction = await request.json(), request.match_info["id"]
        if (answer := self._answers.pop(interaction, None)) and not answer.done():
            answer.set_result(body)
        if self.garble_replies:
            # A redirect that never ends: aiohttp's error for it names the URL, token and all.
            raise web.HTTPTemporaryRedirect(request.path)
        return _json({"interaction": {"id": interaction, "type": 2, "response_message_id": next(self._ids)}})

    async def _message(self, request):
        if request.method == "POST" and request.content_type == "application/json":
            self.posts.put_nowait(await request.json())
        await request.read()
        message = {"id": next(self._ids), "channel_id": 1, "author": _user(APPLICATION), "type": 0}
        return _json(message | {"content": ""})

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
        return socket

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
        await self._send(self.gateways[self._shard_of(server)], event, {"id": str(server)} | data)

    async def send(self, command, /, user=1, channel=10, server=SERVER, **options):
        """Deliver a slash command. Returns a future for the bot's first response."""
        name, *sub = command.split()
        given = [{"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()]
        interaction = str(next(self._ids))
        answer = self._answers[interaction] = asyncio.get_running_loop().create_future()
        await self.tell(
            "INTERACTION_CREATE",
            server,
            id=interaction,
            application_id=str(APPLICATION),
            type=2,
            token=f"interaction-token-{interaction}",
            version=1,
            attachment_size_limit=10 << 20,
            guild_id=str(server),
            channel={"id": str(channel), "type": 0, "name": f"table-{channel}", "position": 0},
            member={"user": _user(user), "roles": [], "flags": 0, "permissions": "0"},
            data={
                "id": "1",
                "name": name,
                "type": 1,
                "options": [{"name": sub[0], "type": 1, "options": given}] if sub else given,
            },
        )
        return answer

    async def do(self, command, /, **options):
        """The embed that it was answered with, which must not be a refusal."""
        embed = embed_of(await asyncio.wait_for(await self.send(command, **options), 60))
        assert embed.get("title") != "Not done", embed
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
