"""The real bot behind discord.py's real dispatch, with HTTP stubbed.

This file, campaigns.py and contender.py also run the released commit, so they use only what it has too.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import discord
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot import create_bot
from bot.client import PERMISSIONS, Bowshot
from bot.service import settle_heap
from cogs.core.throttle import Throttle

Json = dict[str, Any]
GUILD, APPLICATION = 1 << 40, 2 << 40
_ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))
_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value
_serving = ContextVar[Json]("serving")
"""The interaction being handled, to which a post in the channel belongs."""


class Seat(NamedTuple):
    """A user in a channel."""

    user: int
    channel: int


def _user(user: int) -> Json:
    return {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}


def _member(user: int) -> Json:
    return {"user": _user(user), "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}


def _message(**fields: object) -> Json:
    blank = {"content": "", "attachments": [], "embeds": [], "type": 0, "author": _user(APPLICATION)}
    return blank | {"id": str(next(_ids)), "channel_id": "1"} | fields


class Rig(AsyncWebhookAdapter):
    """Stands in for both of discord.py's HTTP clients. Each body is serialised, as it would be to be sent."""

    def __init__(self, bot: Bowshot) -> None:
        super().__init__()
        self.bot = bot
        # The released commit has another name for what edits the boards.
        self.upkeep = getattr(bot.dispatcher, "upkeep", None) or bot.dispatcher.boards
        self.sent: dict[str, list[Json]] = {}
        self.answered_at = 0.0
        """The process's CPU time when the last first response was ready to go."""
        self.requests = 0
        self.uploads: dict[str, bytes] = {}

    async def request(self, route: Route, *_: object, **options: Any) -> Json:  # noqa: ANN401
        body = options.get("payload") or options.get("json")
        if multipart := options.get("multipart"):
            body = json.loads(multipart[0]["value"])
            body["file"] = multipart[1]["value"].read()
        else:
            discord.utils._to_json(body)
        self.requests += 1
        is_callback = route.path.endswith("/callback")
        if is_callback:
            self.answered_at = time.process_time()
        serving, message = _serving.get({}), str(next(_ids))
        if is_callback and body["type"] == _UPDATE_MESSAGE:
            message = serving["message"]["id"]
        token = route.webhook_token or (serving.get("token") if route.method == "POST" else None)
        if body and token in self.sent:
            self.sent[token].append(body | (body.get("data") or {}) | {"id": message})
        if is_callback:
            return {"interaction": {"id": "1", "type": 2, "response_message_id": message}}
        return [] if route.path.endswith("/commands") else _message(id=message)

    async def download(self, url: str) -> bytes:
        return self.uploads[url]

    def _payload(self, seat: Seat, kind: int, data: Json, **more: object) -> Json:
        interaction = str(next(_ids))
        channel = {"id": str(seat.channel), "type": 0, "name": f"table-{seat.channel}", "position": 0}
        # A connected bot has its servers' channels cached.
        guild = self.bot.get_guild(GUILD)
        if not guild.get_channel(seat.channel):
            guild._add_channel(discord.TextChannel(state=self.bot._connection, guild=guild, data=channel))
        return {
            "id": interaction,
            "token": interaction,
            "type": kind,
            "version": 1,
            "app_permissions": str(PERMISSIONS.value),
            "data": data,
            "channel": channel,
            "application_id": str(APPLICATION),
            "guild_id": str(GUILD),
            "member": _member(seat.user),
            "attachment_size_limit": 10 << 20,
            **more,
        }

    def slash(self, seat: Seat, path: str, /, focused: str = "", **options: object) -> Json:
        """With `focused`, an autocomplete request."""
        root, *sub = path.split()
        command = self.bot.tree.get_command(root)
        parameters = (command.get_command(sub[0]) if sub else command).parameters
        types = {each.name: each.type.value for each in parameters}
        resolved: Json = {"users": {}, "members": {}, "attachments": {}}
        wire = []
        for name, value in options.items():
            if types[name] == discord.AppCommandOptionType.user.value:
                resolved["users"][str(value)], resolved["members"][str(value)] = _user(value), _member(value)
                value = str(value)
            elif isinstance(value, bytes):
                self.uploads[name] = value
                attachment = str(next(_ids))
                resolved["attachments"][attachment] = {
                    "id": attachment,
                    "size": len(value),
                    "filename": name,
                    "url": name,
                    "proxy_url": name,
                }
                value = attachment
            wire.append(
                {"name": name, "type": types[name], "value": value}
                | ({"focused": True} if name == focused else {})
            )
        nested = [{"name": sub[0], "type": 1, "options": wire}] if sub else wire
        return self._payload(
            seat,
            4 if focused else 2,
            {"id": "1", "name": root, "type": 1, "options": nested, "resolved": resolved},
        )

    def press(self, seat: Seat, replies: list[Json], label: str, *values: str) -> Json:
        """A click on the newest button whose label begins so, or a pick from the menu so named."""
        for reply in reversed(replies):
            for control in controls_of(reply):
                if label_of(control).startswith(label):
                    return self.press_control(seat, reply, control, *values)
        raise LookupError(f"no {label} on {replies}")

    def press_control(self, seat: Seat, reply: Json, control: Json, *values: str) -> Json:
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": values}
        kept = {name: reply[name] for name in ("id", "components", "embeds", "flags") if name in reply}
        return self._payload(seat, 3, data, message=_message(**kept))

    def dispatch(self, payload: Json) -> asyncio.Task[Any]:
        """Hand an event to discord.py as the gateway would, and return the task that handles it."""
        loop, tasks = asyncio.get_running_loop(), []

        def capture(
            loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, Any], **options: object
        ) -> asyncio.Task[Any]:
            tasks.append(asyncio.Task(work, loop=loop, **options))
            return tasks[-1]

        self.sent[payload["token"]] = []
        # An id says when Discord made it, and an old one would be deferred.
        payload["id"] = str(discord.utils.time_snowflake(discord.utils.utcnow()) + next(_ids) % (1 << 22))
        _serving.set(payload)
        loop.set_task_factory(capture)
        self.bot._connection.parse_interaction_create(payload)
        loop.set_task_factory(None)
        return tasks[0]

    async def send(self, payload: Json) -> list[Json]:
        """Wait for all of the handling, and return what was sent in reply."""
        await self.dispatch(payload)
        return self.sent.pop(payload["token"])

    async def do(self, seat: Seat, path: str, /, **options: object) -> list[Json]:
        return succeeded(await self.send(self.slash(seat, path, **options)))

    async def settle(self) -> None:
        """Wait for the boards, which are edited after the replies."""
        await self.upkeep.drain()


def controls_of(reply: Json) -> list[Json]:
    """A card's buttons and menus. A form has none."""
    rows = reply.get("components", ()) if "embeds" in reply else ()
    return [control for row in rows for control in row["components"]]


def label_of(control: Json) -> str:
    return control.get("label") or control["placeholder"]


def _titles(replies: list[Json]) -> set[str]:
    return {embed["title"] for reply in replies for embed in reply.get("embeds", ())}


def crashed(replies: list[Json]) -> bool:
    return bool(_titles(replies) & {"Not saved", "Something went wrong"})


def failed(replies: list[Json]) -> bool:
    return not replies or "Not done" in _titles(replies) or crashed(replies)


def succeeded(replies: list[Json]) -> list[Json]:
    """A refusal is quick, and must never be timed as if it were the command."""
    if failed(replies):
        raise RuntimeError(f"refused: {replies}")
    return replies


@asynccontextmanager
async def rigged(database: Path, rng: Random | None = None) -> AsyncIterator[Rig]:
    """Without `rng` it runs as the service does, which sets the collector for the whole process."""
    bot = create_bot(database, rng=rng)
    bot.dispatcher.throttle = Throttle(burst=10**9)
    rig = Rig(bot)
    # As if actions were well apart, so that no two share one edit of the board.
    rig.upkeep.edit_every = 0
    async_context.set(rig)
    bot.http.request, bot.http.get_from_cdn = rig.request, rig.download
    await bot._async_setup_hook()
    bot._connection.application_id = APPLICATION
    bot._connection.user = discord.ClientUser(state=bot._connection, data=_user(APPLICATION))
    bot._connection._add_guild_from_data({"id": str(GUILD), "name": "Server"})
    await bot.setup_hook()
    if rng is None:
        settle_heap()
    try:
        yield rig
    finally:
        await bot.dispatcher.drain()
        await bot.store.close()
