"""The log as a JSON or CSV file, as one viewer may see it."""

import asyncio
import io
import zipfile
from collections.abc import Iterator
from typing import Any

import msgspec

from data.files.spreadsheet import to_csv
from data.files.upload import FORMAT
from data.log import Log
from rules.combat.visibility import SeenEntry, Viewer, sentences
from rules.engine import limits
from rules.model.campaign import Campaign
from rules.model.log import Entry
from rules.shot import Shot

_COLUMNS = (
    "id", "kind", "actor", "by", "void", "target", "struck", "weapon", "ammo", "distance", "band", "chance",
    "roll", "outcome", "defence", "defence_chance", "defence_roll", "location", "impact", "protection",
    "injury", "glancing", "bleeding", "complication", "damage", "note", "text",
)  # fmt: skip
_PART = limits.CAMPAIGN_UPLOAD - (1 << 20)


def _shot(shot: Shot) -> dict[str, Any]:
    distance = int(shot.distance) if shot.distance.is_integer() else shot.distance
    defence = None
    if shot.defence and (test := shot.defence.test):
        defence = {"kind": shot.defence.kind, "chance": test.chance, "roll": test.roll}
    fields = {
        "actor": shot.shooter.name,
        "target": shot.target.name,
        "weapon": shot.weapon,
        "ammo": shot.ammo,
        "distance": distance if distance >= 0 else None,
        "band": shot.band or None,
        "chance": shot.attack.chance,
        "roll": shot.attack.roll if shot.outcome != "pending" else None,
        "outcome": shot.outcome.value,
        "defence": defence,
    }
    extra: dict[str, Any] = {
        "struck": shot.struck and shot.struck.name,
        "complication": shot.complication,
        "note": shot.note or None,
    }
    if blow := shot.blow:
        extra |= {name: getattr(blow, name) for name in ("impact", "protection", "injury", "damage")}
        extra |= (
            {name: getattr(blow, name) for name in ("location", "glancing", "bleeding")}
            if blow.location
            else {}
        )
    elif shot.complication is not None:
        extra["damage"] = 0 if shot.outcome == "miss" else None
    return fields | {name: value for name, value in extra.items() if value is not None}


def records(state: Campaign, entry: SeenEntry) -> Iterator[dict[str, Any]]:
    by = state.person_name(entry.by)
    head = {
        "id": entry.id,
        "kind": entry.kind,
        "actor": entry.actor.name if entry.actor else by,
        "by": by,
        "void": entry.void,
    }
    if not entry.shots:
        yield head | {"text": " ".join(sentences(state, entry))}
    for shot in entry.shots:
        yield head | _shot(shot)


def _flat(record: dict[str, Any]) -> list[object]:
    defence = record.get("defence") or {}
    record = record | {
        "defence": defence.get("kind"),
        "defence_chance": defence.get("chance"),
        "defence_roll": defence.get("roll"),
    }
    return [record.get(column) for column in _COLUMNS]


async def log_file(log: Log, campaign: int, state: Campaign, viewer: Viewer, form: str) -> tuple[str, bytes]:
    """A file's name and contents."""
    out = io.BytesIO()
    out.write(
        to_csv([_COLUMNS]).encode("utf-8-sig") if form == "csv" else b'{"format": %d, "entries": [' % FORMAT
    )
    start = out.tell()

    def add(page: list[Entry]) -> None:
        found = [each for entry in page if (seen := viewer.entry(entry)) for each in records(state, seen)]
        if found and form == "csv":
            out.write(to_csv([_flat(record) for record in found]).encode())
        elif found:
            out.write(b",\n" if out.tell() > start else b"\n")
            out.write(b",\n".join(map(msgspec.json.encode, found)))

    async with log.reading_whole:
        async for page in log.pages(campaign, state.last_entry):
            await asyncio.to_thread(add, page)
        if form == "json":
            out.write(b"\n]}\n")
        return await fitted(f"log.{form}", out.getvalue())


async def fitted(name: str, contents: bytes) -> tuple[str, bytes]:
    """A file too long for Discord to carry is zipped."""
    if len(contents) <= _PART:
        return name, contents
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        await asyncio.to_thread(archive.writestr, name, contents)
    return f"{name}.zip", out.getvalue()
