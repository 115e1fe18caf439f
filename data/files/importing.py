"""Making a new campaign from an export, a page of the log at a time so that others play on meanwhile."""

import asyncio
import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated

import msgspec

from data import records, upgrade
from data import repository as sql
from data.campaigns import Campaigns, ChannelTaken, NoCampaign, Result, new_id, unused_name
from data.catalogue import book
from data.files import export, soundness
from data.files.upload import NEWER_FORMAT, check_size, read_json
from data.repository import Write
from data.writer import NotSaved
from rules.actions.action import play
from rules.actions.people.imports import ImportCampaign
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.engine.rows import Row
from rules.model.ammunition import Pile, net
from rules.model.campaign import Campaign, Scene
from rules.model.game import Actor
from rules.model.log import Entry
from rules.parsing.names import fold
from rules.parsing.text import quoted, tidy
from rules.registry import RULESETS
from rules.storage import read_entry, read_rows

_PAGE = 100
_GZIP = b"\x1f\x8b"


class _Head(msgspec.Struct):
    format: int
    ruleset: str
    scene: int
    """The scene that carries on in the channel that imports it."""
    last_entry: Annotated[int, msgspec.Meta(ge=0, lt=1 << 40)]

    def __post_init__(self) -> None:
        if self.format > export.FORMAT:
            raise Refusal(NEWER_FORMAT)
        if self.ruleset not in RULESETS:
            raise Refusal(f"That campaign plays {quoted(self.ruleset)}, which this bot does not have.")


class _Format1(_Head):
    rows: list[upgrade.Json]
    entries: list[upgrade.Json]


class _Format2(_Head):
    rows: msgspec.Raw


def _lines(packed: bytes) -> Iterator[bytes]:
    unpacked = 0
    with gzip.GzipFile(fileobj=io.BytesIO(packed)) as file:
        while line := file.readline(limits.CAMPAIGN_LINE + 1):
            unpacked += len(line)
            if unpacked > limits.CAMPAIGN_UNPACKED:
                raise Refusal(
                    f"That file unpacks to over {limits.CAMPAIGN_UNPACKED >> 20} MiB, which is the limit."
                )
            if len(line) > limits.CAMPAIGN_LINE:
                raise Refusal(
                    f"That file has a line of over {limits.CAMPAIGN_LINE >> 20} MiB, which is the limit."
                )
            yield line


def _state(head: _Head, rows: Sequence[Row], channel: int) -> Campaign:
    if not any(isinstance(row, Scene) and row.channel == channel for row in rows):
        rows = [
            row.moved_to(channel, head.last_entry) if isinstance(row, Scene) and row.id == head.scene else row
            for row in rows
        ]
    return soundness.sound_state(book(head.ruleset), rows, head.last_entry)


def _read_export(data: bytes, channel: int) -> tuple[Campaign, Iterator[Entry]]:
    """Its state, and its log, which is checked as it is read."""
    if not data.startswith(_GZIP):
        old = read_json(data, _Format1, "a file from /gm export")
        rows, log = upgrade.from_format_1(old.ruleset, old.rows, lambda: iter(old.entries))
        state = _state(old, rows, channel)
    else:
        lines = _lines(data)
        head = msgspec.json.decode(next(lines, b""), type=_Format2)
        state, log = _state(head, read_rows(bytes(head.rows)), channel), map(read_entry, lines)
    return state, soundness.sound_log(state, log)


class _Reader:
    def __init__(self, campaign: int, data: bytes, channel: int) -> None:
        self.campaign = campaign
        self.state, self.log = _read_export(data, channel)
        self.moved = Counter[Pile]()

    def next_page(self) -> list[Write]:
        writes: list[Write] = []
        for entry in self.log:
            writes += records.entry_writes(self.campaign, entry)
            self.moved.update(net(entry.moves))
            if len(writes) >= _PAGE or not records.is_small(entry):
                break
        return writes


async def import_campaign(
    campaigns: Campaigns, guild: int, channel: int, actor: Actor, parts: Sequence[bytes], replacing: int = 0
) -> Result:
    """Always as a new campaign. One that is in the channel is kept, and left only if it is `replacing`."""
    for part in parts:
        check_size(len(part), limits.CAMPAIGN_UPLOAD)
    campaign, writer = new_id(), campaigns.store.writer
    try:
        reader = await asyncio.to_thread(_Reader, campaign, b"".join(parts), actor.channel)
        state = reader.state
        await _check_channel(campaigns, channel, actor, state, replacing)
        await writer.commit([(sql.ADD_CAMPAIGN, (campaign, 0, str(campaign), state.book.name))])
        while writes := await asyncio.to_thread(reader.next_page):
            await writer.commit(writes)
        balance = soundness.unexplained(state, reader.moved)
        writes = await asyncio.to_thread(records.row_writes, campaign, state.all_rows())
        async with campaigns.guild_lock(guild):
            await _check_channel(campaigns, channel, actor, state, replacing)
            name = unused_name(state.charter.name, await campaigns.store.in_guild(guild))
            game = campaigns.game(state, actor)
            done = await asyncio.to_thread(play, game, ImportCampaign(name=name, balance=balance))
            writes.append((sql.PLACE_CAMPAIGN, (guild, fold(name), campaign)))
            writes += records.action_writes(campaign, done)
            await campaigns.store.commit(campaigns.store.live(campaign), done, writes, channel)
        return Result(campaign, game, done)
    except Exception as error:
        # What this fails to delete goes at the next start.
        with suppress(NotSaved):
            await writer.commit([(sql.DROP_CAMPAIGN, (campaign,))])
        if isinstance(error, EOFError | gzip.BadGzipFile | zlib.error):
            raise Refusal("That file is cut short or damaged. If it has parts, give all in order.") from None
        if isinstance(error, msgspec.DecodeError | UnicodeDecodeError | RecursionError):
            raise Refusal(f"That is not a file from /gm export. {tidy(str(error)[:300])}.") from None
        raise


async def _check_channel(
    campaigns: Campaigns, channel: int, actor: Actor, new: Campaign, replacing: int
) -> None:
    with suppress(NoCampaign):
        present = await campaigns.find(channel)
        (await campaigns.view_in(present, actor)).need_gm("import a campaign into this channel")
        if present != replacing:
            raise ChannelTaken(present, new.charter.name)
