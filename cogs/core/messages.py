"""A card as the arguments of discord.py's send and edit calls."""

import hashlib
import io
from collections.abc import Awaitable, Callable
from itertools import islice
from typing import Any, NamedTuple

import aiohttp
import discord
import msgspec
from discord import ComponentType

from cogs.cards.card import MENU_OPTIONS, ActionRow, Button, Card, Menu
from cogs.cards.ids import write_id
from cogs.cards.text import clip

Json = dict[str, Any]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
TOKEN_LIFE = 14 * 60
"""Seconds. An interaction's token works for 15 minutes."""


class Posted(NamedTuple):
    """A message that is out, and the calls that edit and delete it."""

    message: int
    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[object]] | None = None


def send_arguments(card: Card, campaign: int, *, picture: bool = False) -> dict[str, Any]:
    arguments: dict[str, Any] = {"content": card.content(), "embed": card.embed(picture=picture)}
    if card.rows:
        arguments["view"] = view_of(card.rows, campaign)
    if card.pings:
        users = [discord.Object(user) for user in card.pings if user not in card.unpinged]
        arguments["allowed_mentions"] = discord.AllowedMentions(users=users[:100])
    if card.file:
        name, data = card.file
        arguments["files"] = [discord.File(io.BytesIO(data), name)]
    return arguments


def edit_arguments(card: Card, campaign: int, *, picture: bool = False) -> dict[str, Any]:
    """Whatever the message had goes: an old picture or button may show what is no longer so."""
    arguments = send_arguments(card, campaign, picture=picture)
    return {"view": None, "attachments": arguments.pop("files", [])} | arguments


def digest_of(card: Card) -> str:
    """Of all that it shows but its picture. It is stored, to tell whether a message needs an edit."""
    return _digest(
        (card.title, card.lines, card.tone, card.author, card.footer, card.fields, card.rows, card.pings)
    )


def figure_digest(card: Card) -> str:
    return _digest(card.figure) if card.figure else ""


def _digest(value: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


def describe_failure(error: Exception) -> str:
    """A connection error's own text may hold the URL, and with it the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


class _Rows(discord.ui.View):
    """Only to be sent. Presses reach the dispatcher by id, so it needs no item that could take one."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # A stopped view is not kept in memory.
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


def view_of(rows: list[ActionRow], campaign: int) -> discord.ui.View:
    controls = ([_component(control, campaign) for control in row] for row in rows if row)
    return _Rows([{"type": ComponentType.action_row.value, "components": each} for each in controls])


def _component(control: Button | Menu, campaign: int) -> Json:
    custom_id = write_id(campaign, control.press)
    if isinstance(control, Button):
        return {
            "type": ComponentType.button.value,
            "custom_id": custom_id,
            "label": clip(control.label, 80),
            "style": control.style.value,
        }
    options = [
        {"label": clip(label, 100), "value": value, "default": value in control.chosen}
        for value, label in islice(control.options.items(), MENU_OPTIONS)
    ]
    return {
        "type": ComponentType.select.value,
        "custom_id": custom_id,
        "placeholder": control.placeholder,
        "required": not control.several,
        "min_values": 0 if control.several else 1,
        "max_values": len(options) if control.several else 1,
        "options": options,
    }
