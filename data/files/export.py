"""A whole campaign as gzipped lines of JSON: the state first, and then each entry of the log."""

import asyncio
import gzip
import io
from pathlib import Path

import msgspec

from data import repository as sql
from data import schema
from data.campaigns import Campaigns
from rules.engine import limits

FORMAT = 2
PART = limits.CAMPAIGN_UPLOAD - (1 << 16)
"""Discord counts the whole request against its limit, not the file alone."""


async def export_campaign(campaigns: Campaigns, campaign: int, scene: int) -> list[tuple[str, bytes]]:
    """Names and contents: one file, or its pieces in order if it is too long for one upload."""
    async with campaigns.log.reading_whole:
        packed = await asyncio.to_thread(_pack, campaigns.store.path, campaign, scene)
    parts = [packed[start : start + PART] for start in range(0, len(packed), PART)]
    if len(parts) == 1:
        return [("campaign.jsonl.gz", packed)]
    return [(f"campaign.jsonl.gz.{number:03}", part) for number, part in enumerate(parts, 1)]


def _pack(database: Path, campaign: int, scene: int) -> bytes:
    packed = io.BytesIO()
    with schema.reading(database) as db, gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as out:
        # One snapshot, so that an action taken meanwhile is in the file whole or not at all.
        db.execute("BEGIN")
        db.text_factory = bytes
        ruleset, last_entry, rows = db.execute(sql.LOAD_CAMPAIGN, (campaign,)).fetchone()
        head = {"format": FORMAT, "ruleset": ruleset.decode(), "scene": scene, "last_entry": last_entry}
        out.write(msgspec.json.encode({**head, "rows": msgspec.Raw(rows)}) + b"\n")
        entries = db.execute(sql.ALL_ENTRIES, (campaign,))
        while page := entries.fetchmany(100):
            out.write(b"".join(body + b"\n" for (body,) in page))
    return packed.getvalue()
