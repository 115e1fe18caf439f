"""A message, and fitting it to Discord's limits."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

import discord

from cogs.cards.ids import Press
from cogs.cards.text import GAP, clip, defuse, size
from rules.combat.figures import Figure

ROWS, ROW, MENU_OPTIONS = 5, 5, 25
_TOTAL, _DESCRIPTION, _FIELD = 5900, 4000, 1024
PICTURE = "picture.jpg"


class Tone(IntEnum):
    """Colour only ever repeats what the title says."""

    PLAIN = 0x5B7C99
    HIT = 0x2E9E5B
    MISS = 0x8A8F98
    WAITING = 0xE0A030
    REFUSED = 0xC8453B
    VOID = 0x4A4D52
    TURN = 0x5865F2
    """For the turn's message alone, which is known by it."""


class Button(NamedTuple):
    label: str
    press: Press
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


def short_name(name: str) -> str:
    """For a button. The end is kept, because members of a group differ only there."""
    return name if size(name) <= 30 else clip(name[:-4], 22).rstrip("…") + f"…{name[-4:]}"


class Menu(NamedTuple):
    placeholder: str
    press: Press
    options: dict[str, str]
    """Labels by value. Only the first `MENU_OPTIONS` are shown."""
    chosen: tuple[str, ...] = ()
    several: bool = False


ActionRow = Sequence[Button | Menu]


def in_rows(buttons: list[Button]) -> list[ActionRow]:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


@dataclass(slots=True)
class Card:
    """`title`, `lines` and `fields` are markdown, with users' text already escaped. The rest is plain."""

    title: str
    lines: list[str] = field(default_factory=list)
    tone: Tone = Tone.PLAIN
    author: str = ""
    footer: str = ""
    fields: list[tuple[str, list[str]]] = field(default_factory=list)
    rows: list[ActionRow] = field(default_factory=list)
    pings: dict[int, str] = field(default_factory=dict)
    """What each pinged user is wanted for."""
    unpinged: Set[int] = frozenset()
    """Those of them who have been pinged for it before, and are only named."""
    figure: Figure | None = None
    file: tuple[str, bytes] | None = None

    def content(self) -> str | None:
        return fit([f"<@{user}> {why}" for user, why in self.pings.items()], 2000) if self.pings else None

    def embed(self, *, picture: bool = False) -> discord.Embed:
        title, author, footer = (
            clip(self.title, 256),
            clip(defuse(self.author), 256),
            clip(defuse(self.footer), 400),
        )
        fields = [(name, lines) for name, lines in self.fields if lines]
        room = _TOTAL - size(title + author + footer) - sum(size(name) for name, _ in fields)
        description = fit(self.lines, min(_DESCRIPTION, room - 600 * len(fields))).removeprefix(f"{GAP}\n")
        room -= size(description)
        embed = discord.Embed(title=title, description=description or None, colour=self.tone.value)
        for left, (name, lines) in zip(range(len(fields), 0, -1), fields, strict=True):
            value = fit(lines, min(_FIELD, room // left))
            room -= size(value)
            embed.add_field(name=name, value=value, inline=False)
        if author:
            embed.set_author(name=author)
        if footer:
            embed.set_footer(text=footer)
        if picture:
            embed.set_image(url=f"attachment://{PICTURE}")
        return embed


def fit(lines: list[str], most: int) -> str:
    """As many whole lines as there is room for, and a count of the rest."""
    text = "\n".join(lines)
    if size(text) <= most:
        return text
    kept: list[str] = []
    room = most - 30
    for line in lines:
        if size(line) >= room:
            kept = kept or [clip(line, room)]
            break
        kept.append(line)
        room -= size(line) + 1
    if len(lines) > len(kept):
        kept.append(f"*… and {len(lines) - len(kept):,} more*")
    return "\n".join(kept)
