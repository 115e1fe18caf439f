"""A whole campaign as gzipped lines of JSON: the state, each map's picture, and each entry of the log."""

import asyncio
import gzip
import io
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from data import repository as sql
from data import schema
from data.campaigns import Campaigns
from data.files.upload import FORMAT
from data.pictures import keys_in_use
from rules.engine import limits

PART = limits.CAMPAIGN_UPLOAD - (1 << 16)
"""Discord counts the whole request against its limit, not the file alone."""
_PICTURE_LINE = 2 * limits.KEPT_PICTURE
"""More than a picture takes in base64."""


class Export(NamedTuple):
    files: list[tuple[str, bytes]]
    """Names and contents: one file, or its pieces in order if it is too long for one upload."""
    left_out: int
    """How many entries would have made it too large to import."""


async def export_campaign(campaigns: Campaigns, campaign: int, scene: int) -> Export:
    async with campaigns.log.reading_whole(campaign):
        return await asyncio.to_thread(_export, campaigns.store.path, campaign, scene)


def _export(database: Path, campaign: int, scene: int) -> Export:
    with schema.reading(database) as db:
        # One snapshot, so that an action taken meanwhile is in the file whole or not at all.
        db.execute("BEGIN")
        used = keys_in_use(db, campaign)
        pictures = [key for (key,) in db.execute(sql.PICTURE_KEYS, (campaign,)) if key in used]
        db.text_factory = bytes
        ruleset, last_entry, rows = db.execute(sql.LOAD_CAMPAIGN, (campaign,)).fetchone()
        fields = {"format": FORMAT, "ruleset": ruleset.decode(), "scene": scene, "last_entry": last_entry}
        head = msgspec.json.encode({**fields, "pictures": pictures, "rows": msgspec.Raw(rows)}) + b"\n"
        room = limits.CAMPAIGN_UNPACKED - len(head) - len(pictures) * _PICTURE_LINE
        while True:
            left_out = _beyond(db, campaign, room)
            if parts := _pack(head, chain(_pictures(db, campaign, pictures), _log(db, campaign, left_out))):
                break
            room = room * 3 // 4
    if len(parts) == 1:
        return Export([("campaign.jsonl.gz", parts[0])], len(left_out))
    return Export([(f"campaign.jsonl.gz.{n:03}", part) for n, part in enumerate(parts, 1)], len(left_out))


def _beyond(db: sqlite3.Connection, campaign: int, room: int) -> set[int]:
    """The entries that do not fit: the oldest, but never one that a question waits on."""
    waiting = {entry for (entry,) in db.execute(sql.ENTRIES_ASKED_ABOUT, (campaign,))}
    sizes = {entry: size + 1 for entry, size in db.execute(sql.SIZES_NEWEST_FIRST, (campaign,))}
    room -= sum(sizes.pop(entry, 0) for entry in waiting)
    left_out = set()
    for entry, size in sizes.items():
        if size <= limits.CAMPAIGN_LINE:
            room -= size
        if room < 0 or size > limits.CAMPAIGN_LINE:
            left_out.add(entry)
    return left_out


def _pictures(db: sqlite3.Connection, campaign: int, keys: list[str]) -> Iterator[bytes]:
    for key in keys:
        (jpeg,) = db.execute(sql.PICTURE, (campaign, key)).fetchone()
        yield msgspec.json.encode(jpeg) + b"\n"


def _log(db: sqlite3.Connection, campaign: int, left_out: set[int]) -> Iterator[bytes]:
    for entry, body in db.execute(sql.ALL_ENTRIES, (campaign,)):
        if entry not in left_out:
            yield body + b"\n"


def _pack(head: bytes, lines: Iterable[bytes]) -> list[bytes]:
    """Nothing if it would take too many parts."""
    packed, most = io.BytesIO(), limits.CAMPAIGN_PARTS * PART
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as file,
        io.BufferedWriter(file, 1 << 18) as out,
    ):
        out.write(head)
        for line in lines:
            out.write(line)
            if packed.tell() > most:
                break
    if packed.tell() > most:
        return []
    packed.seek(0)
    return [*iter(lambda: packed.read(PART), b"")]
