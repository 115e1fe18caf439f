"""One campaign's state and log."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from cachetools import FIFOCache

from data.renaming import renamed_entry
from data.upgrade import format1 as old
from data.upgrade.bands import BandsShot
from data.upgrade.erased import finish_erasures
from data.upgrade.format1 import Json
from data.upgrade.mastery import MasteryShot, shock_of
from data.upgrade.rows import RowConverter, moves, shoot_request
from data.upgrade.shots import ShotConverter
from rules.actions.deeds.repeat import again_button
from rules.actions.gear.bench import repair_button
from rules.engine import limits
from rules.engine.errors import OverLimit
from rules.engine.events import EVERYONE, Audience
from rules.engine.rows import Row, Undo
from rules.engine.transaction import Transaction
from rules.model.attack import Attack
from rules.model.book import Book
from rules.model.campaign import Campaign
from rules.model.combatant import DROPPED, Condition, Once, Pressed
from rules.model.game import Actor, Game
from rules.model.log import Change, Entry, OldNote, full_address
from rules.model.questions import Question
from rules.rulesets.mastery.rows import Shock
from rules.rulesets.mastery.wounding import SHOCK

_AUDIENCES = (EVERYONE, Audience.NUMBERS, Audience.GM)
_SHOTS: dict[str, type[ShotConverter[Any]]] = {"mastery": MasteryShot, "bands": BandsShot}


class _Moment(NamedTuple):
    """When and where an entry's shots were made."""

    state: Campaign
    scene: int
    encounter: int
    is_volley: bool = False


class _Buttons:
    """Format 1 marked an entry whose Shoot again or Repair had been used. That is now a Pressed row."""

    def __init__(self) -> None:
        self.pressed: dict[Hashable, Pressed] = {}
        self._used: dict[int, Once] = {}

    def change(self, entry: old.Entry) -> Change | None:
        if entry.repeated and entry.shots:
            first = entry.shots[0]
            self._used[entry.id] = again_button(entry.id, first.shooter.id, first.target.id)
        elif entry.repeated and entry.actor:
            self._used[entry.id] = repair_button(entry.id, entry.actor.id)
        if entry.void or entry.kind not in ("shot", "repair") or entry.refers not in self._used:
            return None
        row = self._used.pop(entry.refers).pressed_at(entry.id)
        change: Change = Change(self.pressed.get(row.address()), row)
        self.pressed[row.address()] = row
        return change


class CampaignConverter:
    def __init__(self, book: Book, rows: list[Json], log: Iterable[old.Entry]) -> None:
        """This is the first reading of the log; `entry` must then be given all of it again, in order."""
        self._book = book
        self._rows = RowConverter(book)
        self._rng = Random()
        self._buttons = _Buttons()
        self._moments: FIFOCache[int, _Moment] = FIFOCache(limits.UNDO_REACH)
        self._dropped = _dropped_weapons(rows)
        self._waiting: dict[str, Shock] = {}

        names = {row["id"]: row["name"] for row in rows if row["row"] == "person"}
        buttons, at_first, touched = _Buttons(), list[Row](), set[Hashable]()
        for entry in log:
            buttons.change(entry)
            self._note_own_name(entry, names)
            if not entry.void:
                self._waiting |= _waiting_shocks(entry.shots)
            for change in self._changes(entry):
                address = full_address(change.row)
                if change.before and address not in touched:
                    at_first.append(change.before)
                if change.after:
                    touched.add(address)
                else:
                    touched.discard(address)

        self._rows.note_groups(rows)
        found = [new for row in rows for new in self._convert(row, self._waiting)]
        # Someone could have the same condition twice, which is now one row.
        self.rows = [*{full_address(row): row for row in (*found, *buttons.pressed.values())}.values()]
        self.rows, self._renaming = finish_erasures(book, self.rows, self._rows.own_names)
        untouched = [row for row in found if full_address(row) not in touched and row.undo is not Undo.NEVER]
        self._state = Campaign.of(book, [*untouched, *reversed(at_first)])

    def _note_own_name(self, entry: old.Entry, names: dict[int, str]) -> None:
        """One made from a template with no name took its player's. Others may have been given it."""
        if entry.kind != "character":
            return
        for change in entry.changes:
            row = change.after
            if change.before or not row or row["row"] != "combatant":
                continue
            is_unnamed = "template" in entry.inputs and "name" not in entry.inputs
            if is_unnamed or row["name"] == names.get(entry.by):
                self._rows.own_names[row["id"], row["name"]] = entry.by

    def _convert(self, row: Json | None, shocks: dict[str, Shock]) -> list[Row]:
        """A question about shock now has a Shock row that waits with it."""
        rows = self._rows.convert(row)
        match rows:
            case [Question(ask=SHOCK.name, who=who, entry=entry, number=number)]:
                cause = f"{entry}.{number}"
                state = shocks[cause].state if cause in shocks else None
                rows.append(Shock(who, cause, entry, number, state, waiting=True))
        return rows

    def _changes(self, entry: old.Entry) -> list[Change]:
        """Rows are matched up afresh, since some kinds are keyed differently now."""
        self._rows.note_groups(entry.rows("combatant"))
        were_waiting = _waiting_shocks(entry.amended)
        before, after = dict[Hashable, Row](), dict[Hashable, Row]()
        for change in entry.changes:
            before |= {full_address(row): row for row in self._convert(change.before, were_waiting)}
            after |= {full_address(row): row for row in self._convert(change.after, self._waiting)}
        for shock in were_waiting.values():
            # A ruling could change a shock and leave its question as it was.
            if (address := full_address(shock)) not in before:
                before[address], after[address] = shock, self._waiting.get(shock.cause, shock)
        return [Change(before.get(address), after.get(address)) for address in before | after]

    def entry(self, entry: old.Entry) -> Entry:
        changes = [self._with_duplicate(change) for change in self._changes(entry)]
        now = _Moment(self._state, entry.scene, entry.encounter, bool(entry.inputs.get("lob")))
        if entry.shots:
            self._moments[entry.id] = now
        dropped = _dropped_weapons(entry.rows("condition")) | self._dropped
        attacks = tuple(self._attacks(entry.shots, now, dropped))
        amended = [
            attack
            for shot in entry.amended
            for attack in self._attacks([shot], self._moments.get(shot.entry, now), dropped)
        ]
        self._move_on(changes)
        if pressed := self._buttons.change(entry):
            changes.append(pressed)

        notes = [
            OldNote(line.text, line.person, entry.title, audience=_AUDIENCES[line.secrecy])
            for line in entry.lines
        ]
        converted = Entry(
            id=entry.id,
            kind=entry.kind,
            by=entry.by,
            scene=entry.scene,
            encounter=entry.encounter,
            actor=entry.actor and self._rows.who(entry.actor),
            request=shoot_request(entry.inputs) if entry.shots else {},
            rolled=entry.rolled,
            events=tuple(notes),
            attacks=attacks,
            changes=tuple(changes),
            moves=moves(entry.moves),
            amended=tuple(amended),
            refers=entry.refers,
            involves=entry.involves,
            void=entry.void,
        )
        if self._renaming:
            return renamed_entry(self._renaming, converted) or converted
        return converted

    def _with_duplicate(self, change: Change) -> Change:
        """Undoing the second of two like conditions must leave the first."""
        if change.before is None and isinstance(change.after, Condition):
            return change.but(before=self._state.get(*full_address(change.after)))
        return change

    def _attacks(
        self, shots: Iterable[old.Shot], moment: _Moment, dropped: dict[tuple[str, int], str]
    ) -> Iterator[Attack]:
        game = None
        for shot in shots:
            game = game or Game(moment.state, Actor(0, "", 0), self._rng)
            game.scene = moment.scene
            converter = _SHOTS[self._book.name](game, self._rows, shot, dropped)
            yield converter.attack(moment.encounter, in_a_volley=moment.is_volley)
            # The next shaft finds its target as this one left them.
            for effect in converter.effects:
                with suppress(OverLimit):
                    game.put(effect)

    def _move_on(self, changes: Iterable[Change]) -> None:
        state = Transaction(self._state)
        for change in changes:
            # Format 1 had fewer limits. This state only describes targets, so it can do without the excess.
            with suppress(OverLimit):
                state.write(*full_address(change.row), change.after)
        self._state = Campaign(self._book, state.tables, 0)


def _waiting_shocks(shots: Iterable[old.Shot]) -> dict[str, Shock]:
    return {shot.id: shock_of(shot) for shot in shots if shot.waiting == SHOCK.name}


def _dropped_weapons(rows: Iterable[Json]) -> dict[tuple[str, int], str]:
    return {
        (row.get("cause", ""), row["who"]): row.get("item", "")
        for row in rows
        if row["row"] == "condition" and row["name"] == DROPPED
    }
