"""The stand-in's messages, and what Discord lets a bot do to them outside an interaction."""

import asyncio
import time
from collections import defaultdict
from datetime import UTC, datetime
from itertools import count

from discord import Permissions
from discord.utils import snowflake_time, time_snowflake

from bot.client import PERMISSIONS

EPHEMERAL, LOADING = 1 << 6, 1 << 7
PATIENCE = 60
"""Only so that a hang fails the test."""
_AN_HOUR = 3600
_EDIT_LIMITS = {False: (5, 5), True: (3, 6)}
"""So many edits in so many seconds in a channel, by whether the message is over an hour old."""


class Refused(Exception):
    """An error response."""

    def __init__(self, status, code, message, **more):
        self.status, self.body = status, {"message": message, "code": code, **more}


def labels(message):
    return [each.get("label") for row in message.get("components") or () for each in row["components"]]


class Channels:
    def __init__(self):
        self.permissions = defaultdict(lambda: PERMISSIONS)
        self.unviewable_names = set()
        """Channels whose names Discord keeps from the bot."""
        self.threads = {}
        """The channel above each."""
        self.archived = set()
        """Threads. An interaction or a new message brings one back."""
        self.refused_as_archived = 0
        self.backdated_by = 0
        """Seconds. Messages that are made meanwhile are that old already."""
        self.forbidden = 0
        """Each 403 counts towards a ban."""
        self.edits_too_fast = 0
        self.posts = asyncio.Queue()
        """What the bot posted outside any interaction."""
        self._messages = {}
        self._edited_at = defaultdict(list)
        self._changed = asyncio.Event()
        self._numbers = count()

    def shut_out(self, channel):
        self.permissions[channel] = Permissions.none()

    def public(self, channel=10):
        """What everyone there sees, oldest first."""
        here = (each for each in self._messages.values() if each["channel_id"] == channel)
        return [each for each in here if not each["flags"] & EPHEMERAL]

    def private(self):
        return [each for each in self._messages.values() if each["flags"] & EPHEMERAL]

    def headed_as_deleted(self, channel=10):
        """Those that answer a message which the channel cannot see: Discord says that it was deleted."""
        seen = {None, *(each["id"] for each in self.public(channel))}
        return [each for each in self.public(channel) if each["answers"] not in seen]

    def headed_as_deleted_for_everyone(self, channel=10):
        """Those of them whose own user is told so too, since what they answer really has been deleted."""
        return [each for each in self.headed_as_deleted(channel) if not self.has(each["answers"])]

    async def until(self, wanted):
        """Wait for a function to give something true, and return that."""
        async with asyncio.timeout(PATIENCE):
            while not (found := wanted()):
                self._changed.clear()
                await self._changed.wait()
        return found

    async def holding(self, label, channel=10):
        """The newest public message with that button, once there is one."""
        return (await self.until(lambda: [each for each in self.public(channel) if label in labels(each)]))[
            -1
        ]

    def add(self, channel, body, answers=None):
        made = datetime.fromtimestamp(time.time() - self.backdated_by, UTC)
        number = time_snowflake(made) + next(self._numbers)
        own = {"id": number, "channel_id": channel, "answers": answers, "edits": 0}
        self._messages[number] = body | own | {"flags": body.get("flags") or 0}
        self._changed.set()
        return self._messages[number]

    def get(self, number):
        if number not in self._messages:
            raise Refused(404, 10008, "Unknown Message")
        return self._messages[number]

    def has(self, number):
        return number in self._messages

    def is_loading(self, number):
        return number in self._messages and bool(self._messages[number]["flags"] & LOADING)

    def change(self, number, body):
        """Whether it is private never changes."""
        message = self.get(number)
        message |= body | {"flags": message["flags"] & EPHEMERAL, "edits": message["edits"] + 1}
        self._changed.set()
        return message

    def delete(self, number):
        self._changed.set()
        return self._messages.pop(self.get(number)["id"])

    def serve(self, method, channel, number, body, *, uploads):
        """A request made with the bot's own token."""
        self._check_permissions(method, channel, body, uploads=uploads)
        if method == "POST":
            self.archived.discard(channel)
            self.posts.put_nowait(body)
            return self.add(channel, body)
        if self.get(number)["flags"] & EPHEMERAL:
            raise Refused(404, 10008, "Unknown Message")
        if method == "GET":
            return self.get(number)
        if channel in self.archived:
            self.refused_as_archived += 1
            self._changed.set()
            raise Refused(400, 50083, "Thread is archived")
        if method == "DELETE":
            return self.delete(number)
        self._check_pace(channel, number)
        return self.change(number, body)

    def _check_permissions(self, method, channel, body, *, uploads):
        needed = Permissions(
            view_channel=True,
            send_messages=method == "POST" and channel not in self.threads,
            send_messages_in_threads=method == "POST" and channel in self.threads,
            read_message_history=method == "GET",
            embed_links=bool(body.get("embeds")),
            attach_files=uploads,
        )
        if not needed.is_subset(self.permissions[channel]):
            self.forbidden += 1
            self._changed.set()
            if not self.permissions[channel].view_channel:
                raise Refused(403, 50001, "Missing Access")
            raise Refused(403, 50013, "Missing Permissions")

    def _check_pace(self, channel, number):
        is_old = time.time() - snowflake_time(number).timestamp() > _AN_HOUR
        (most, seconds), now = _EDIT_LIMITS[is_old], time.monotonic()
        recent = [each for each in self._edited_at[channel, is_old] if now - each < seconds]
        if len(recent) >= most:
            self.edits_too_fast += 1
            wait = recent[0] + seconds - now
            raise Refused(429, 30046 if is_old else 0, "Too many edits", retry_after=wait)
        self._edited_at[channel, is_old] = [*recent, now]
