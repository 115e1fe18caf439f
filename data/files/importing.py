"""Making a new campaign from an export, a page of the log at a time so that others play on meanwhile."""

import asyncio
import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated

import msgspec

from data import records
from data import repository as sql
from data.campaigns import Campaigns, ChannelTaken, NoCampaign, Result, new_id, unused_name
from data.catalogue import book
from data.files import soundness
from data.files.kept_picture import check_pictures
from data.files.upload import FORMAT, NEWER_FORMAT, check_size, read_json
from data.pictures import keys_in
from data.repository import Write
from data.upgrade import Json, StoredCampaign
from data.upgraded import read_upgraded
from data.writer import NotSaved
from rules.actions.people.imports import ImportCampaign
from rules.actions.play import play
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
    format: Annotated[int, msgspec.Meta(ge=1)]
    ruleset: str
    scene: int
    """The scene that carries on in the channel that imports it."""
    last_entry: Annotated[int, msgspec.Meta(ge=0, lt=1 << 40)]

    def __post_init__(self) -> None:
        if self.format > FORMAT:
            raise Refusal(NEWER_FORMAT)
        if self.ruleset not in RULESETS:
            raise Refusal(f"That campaign plays {quoted(self.ruleset)}, which this bot does not have.")


class _Format1(_Head):
    rows: list[Json]
    entries: list[Json]


class _FirstLine(_Head):
    """From format 2 on."""

    rows: msgspec.Raw
    pictures: Annotated[list[str], msgspec.Meta(max_length=2 * limits.PICTURES)] = []
    """The keys of those on the next lines."""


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


class _Reader:
    """An export's state at once, and then its pictures and its log, which are checked as they are read."""

    def __init__(self, campaign: int, data: bytes, channel: int) -> None:
        self.campaign = campaign
        self.moved = Counter[Pile]()
        self._data = data
        self._lines = _lines(data)
        self._pictures: list[str] = []
        head, rows, log = self._read_lines() if data.startswith(_GZIP) else self._read_format_1()
        self.state = _state(head, rows, channel)
        soundness.check_picture_keys(keys_in(rows), self._pictures)
        self.log = soundness.sound_log(self.state, log)

    def _read_format_1(self) -> tuple[_Head, list[Row], Iterator[Entry]]:
        file = read_json(self._data, _Format1, "a file from /gm export")
        return file, *read_upgraded(StoredCampaign(file.ruleset, file.rows, lambda: iter(file.entries)), 1)

    def _read_lines(self) -> tuple[_Head, list[Row], Iterator[Entry]]:
        head = msgspec.json.decode(next(self._lines, b""), type=_FirstLine)
        if head.format == FORMAT:
            self._pictures = head.pictures
            return head, read_rows(bytes(head.rows)), map(read_entry, self._lines)

        def read_log() -> Iterator[Json]:
            return map(msgspec.json.decode, islice(_lines(self._data), 1, None))

        return head, *read_upgraded(
            StoredCampaign(head.ruleset, msgspec.json.decode(head.rows), read_log), head.format
        )

    def next_page(self) -> list[Write]:
        if self._pictures:
            key, jpeg = self._pictures.pop(0), msgspec.json.decode(next(self._lines, b""), type=bytes)
            check_pictures({key: jpeg})
            return [(sql.PUT_PICTURE, (self.campaign, key, jpeg))]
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
        await _check_channel(campaigns, channel, actor, replacing)
        await writer.commit([(sql.ADD_CAMPAIGN, (campaign, 0, str(campaign), state.book.name))])
        while writes := await asyncio.to_thread(reader.next_page):
            await writer.commit(writes)
        balance = soundness.unexplained(state, reader.moved)
        writes = await asyncio.to_thread(records.row_writes, campaign, state.all_rows())
        async with campaigns.guild_lock(guild):
            await _check_channel(campaigns, channel, actor, replacing)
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


async def _check_channel(campaigns: Campaigns, channel: int, actor: Actor, replacing: int) -> None:
    with suppress(NoCampaign):
        present = await campaigns.find(channel)
        (await campaigns.view_in(present, actor)).need_gm("import a campaign into this channel")
        if present != replacing:
            raise ChannelTaken
