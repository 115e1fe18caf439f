"""The log as a JSON or CSV file, as one viewer may see it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import msgspec

from data.files.download import Download
from data.files.spreadsheet import to_csv
from data.log import Log
from rules.combat.seen import SeenAttack, SeenEntry
from rules.combat.visibility import Viewer
from rules.combat.wording import lines, target_name
from rules.model.attack import AttackKind, Outcome
from rules.model.campaign import Campaign
from rules.model.log import Entry

FORMAT = 1
"""Of the log as a file, which is for reading and has not changed with the storage format."""
_COLUMNS = (
    "id", "kind", "actor", "by", "void", "target", "struck", "weapon", "ammo", "distance", "band", "chance",
    "roll", "outcome", "defence", "defence_chance", "defence_roll", "location", "impact", "protection",
    "injury", "glancing", "bleeding", "complication", "damage", "note", "text", "mode", "time",
)  # fmt: skip


def _attack(state: Campaign, attack: SeenAttack) -> dict[str, Any]:
    distance = attack.range.distance if attack.range else None
    fields: dict[str, Any] = {
        "kind": attack.kind.value,
        "target": target_name(attack, state.book.unit),
        "weapon": attack.weapon,
        "ammo": attack.ammo,
        "distance": int(distance) if distance is not None and distance == int(distance) else distance,
        "band": attack.band or None,
        "chance": None,
        "roll": None,
        "outcome": attack.outcome.value,
    }
    if attack.kind is not AttackKind.HARM:
        fields["actor"] = attack.attacker.name
    if attack.kind is AttackKind.STRIKE:
        fields["mode"] = attack.mode
    if attack.victim != attack.target or (attack.ruling and attack.ruling.target):
        fields["struck"] = attack.victim.name
    for event in attack.events:
        fields |= event.log_fields()
    if attack.outcome is Outcome.PENDING:
        fields["roll"] = None
    defence = {
        "kind": fields.pop("defence", None),
        "chance": fields.pop("defence_chance", None),
        "roll": fields.pop("defence_roll", None),
    }
    fields["defence"] = defence if defence["kind"] else None
    return fields


def records(state: Campaign, entry: SeenEntry) -> Iterator[dict[str, Any]]:
    by = state.person_name(entry.by) if entry.by else "Bowshot"
    head = {
        "id": entry.id,
        "kind": entry.kind,
        "actor": entry.actor.name if entry.actor else by,
        "by": by,
        "void": entry.void,
        "time": datetime.fromtimestamp(entry.time, UTC).isoformat() if entry.time else None,
    }
    if not entry.attacks:
        yield head | {"text": " ".join([line.text for line in lines(entry.events, state.wording)])}
    for attack in entry.attacks:
        yield head | _attack(state, attack)


def _flat(record: dict[str, Any]) -> list[object]:
    defence = record.get("defence") or {}
    record = record | {
        "defence": defence.get("kind"),
        "defence_chance": defence.get("chance"),
        "defence_roll": defence.get("roll"),
    }
    return [record.get(column) for column in _COLUMNS]


async def write_log(
    out: Download, pages: AsyncIterator[Iterator[Entry]], state: Campaign, viewer: Viewer, form: str
) -> None:
    """As rows of CSV, or as the items of a JSON array."""
    separator = b"\n"

    def add(page: Iterator[Entry]) -> None:
        nonlocal separator
        found = [each for entry in page if (seen := viewer.entry(entry)) for each in records(state, seen)]
        if found and form == "csv":
            out.write(to_csv([_flat(record) for record in found]).encode())
        elif found:
            out.write(separator + b",\n".join(map(msgspec.json.encode, found)))
            separator = b",\n"

    async for page in pages:
        await asyncio.to_thread(add, page)


async def log_file(log: Log, campaign: int, state: Campaign, viewer: Viewer, form: str) -> tuple[str, bytes]:
    """A file's name and contents."""
    async with log.reading_whole(campaign):
        with closing(Download(f"log.{form}")) as out:
            if form == "csv":
                out.write(to_csv([_COLUMNS]).encode("utf-8-sig"))
            else:
                out.write(b'{"format": %d, "entries": [' % FORMAT)
            await write_log(out, log.pages(campaign, state.last_entry), state, viewer, form)
            if form == "json":
                out.write(b"\n]}\n")
        return out.file()
