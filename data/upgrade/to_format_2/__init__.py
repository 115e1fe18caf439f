"""The step from format 1 to format 2.

A format 1 shot did not keep the settings or the positions that it was made with, and an attack does. So the
log is read once to find the rows that it began with, and again to convert each entry.
"""

from collections.abc import Hashable, Iterable, Iterator

import msgspec
from cachetools import FIFOCache

from data.upgrade.stored import Json, StoredCampaign
from data.upgrade.to_format_2 import old
from data.upgrade.to_format_2.bands import BandsShot
from data.upgrade.to_format_2.mastery import MasteryShot, waiting_shocks
from data.upgrade.to_format_2.moment import Moment, first_moment
from data.upgrade.to_format_2.rows import RowConverter, identity, moves, pressed, shoot_request
from data.upgrade.to_format_2.shots import EVERYONE, GM, NUMBERS

_AUDIENCES = (EVERYONE, NUMBERS, GM)
_SHOTS = {"mastery": MasteryShot, "bands": BandsShot}
_UNDO_REACH = 1000


def to_format_2(stored: StoredCampaign) -> StoredCampaign:
    def old_log() -> Iterator[old.Entry]:
        return (msgspec.convert(each, old.Entry) for each in stored.read_log())

    rows, buttons = RowConverter(stored.ruleset, stored.rows), _Buttons()

    def noting(log: Iterable[old.Entry]) -> Iterator[old.Entry]:
        for entry in log:
            buttons.change(entry)
            rows.note(entry)
            if not entry.void:
                rows.shocks |= waiting_shocks(entry.shots)
            yield entry

    start = first_moment(stored.rows, noting(old_log()))
    found = [new for row in stored.rows for new in rows.convert(row, rows.shocks)]
    # Someone could have the same condition twice, which is now one row.
    distinct = {identity(row, place): row for place, row in enumerate((*found, *buttons.pressed.values()))}
    return StoredCampaign(stored.ruleset, [*distinct.values()], lambda: _entries(rows, start, old_log()))


class _Buttons:
    """Format 1 marked an entry whose Shoot again or Repair had been used. That is now a `pressed` row."""

    def __init__(self) -> None:
        self.pressed: dict[Hashable, Json] = {}
        self._used: dict[int, tuple[str, int, int]] = {}

    def change(self, entry: old.Entry) -> list[Json]:
        if entry.repeated and entry.shots:
            self._used[entry.id] = "again", entry.shots[0].shooter.id, entry.shots[0].target.id
        elif entry.repeated and entry.actor:
            self._used[entry.id] = "repair", entry.actor.id, 0
        if entry.void or entry.kind not in ("shot", "repair") or entry.refers not in self._used:
            return []
        button = self._used.pop(entry.refers)
        before, self.pressed[button] = self.pressed.get(button), pressed(*button, entry.id)
        return [{"before": before, "after": self.pressed[button]}]


def _entries(rows: RowConverter, now: Moment, log: Iterable[old.Entry]) -> Iterator[Json]:
    buttons, shot_type = _Buttons(), _SHOTS[rows.ruleset]
    moments: FIFOCache[int, Moment] = FIFOCache(_UNDO_REACH)
    for entry in log:
        rows.note(entry)
        now = now.at(entry)
        if entry.shots:
            moments[entry.id] = now
        kept = ("id", "kind", "by", "scene", "encounter", "rolled", "refers", "involves", "void")
        yield {name: getattr(entry, name) for name in kept} | {
            "actor": entry.actor and rows.who(entry.actor),
            "request": shoot_request(entry.inputs) if entry.shots else {},
            "events": [_note(line, entry.title) for line in entry.lines],
            "attacks": [shot_type(shot, rows, now).attack() for shot in entry.shots],
            "amended": [
                shot_type(shot, rows, moments.get(shot.entry, now)).attack() for shot in entry.amended
            ],
            "changes": _changes(rows, now, entry) + buttons.change(entry),
            "moves": moves(entry.moves),
        }
        now = now.after(entry)


def _note(line: old.Line, title: str) -> Json:
    audience = _AUDIENCES[line.secrecy]
    return {
        "event": "old_note",
        "note": line.text,
        "person": line.person,
        "headed": title,
        "audience": audience,
    }


def _changes(rows: RowConverter, now: Moment, entry: old.Entry) -> list[Json]:
    """Rows are matched up afresh, since some kinds are keyed differently now."""
    were_waiting = waiting_shocks(entry.amended)
    before, after = dict[Hashable, Json](), dict[Hashable, Json]()
    for place, change in enumerate(entry.changes):
        before |= {identity(row, place): row for row in rows.convert(change.before, were_waiting)}
        after |= {identity(row, place): row for row in rows.convert(change.after, rows.shocks)}
    for cause, shock in were_waiting.items():
        # A ruling could change a shock and leave its question as it was.
        if (key := identity(shock)) not in before:
            before[key], after[key] = shock, rows.shocks.get(cause, shock)
    if any(row["row"] == "condition" for row in after.values()):
        # Undoing the second of two like conditions must leave the first.
        standing = (new for row in now.rows("condition") for new in rows.convert(row, {}))
        before = {identity(row): row for row in standing if identity(row) in after} | before
    return [{"before": before.get(key), "after": after.get(key)} for key in before | after]
