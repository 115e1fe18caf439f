"""Rows, and the small values that rows and entries share."""

from collections.abc import Iterable

import msgspec
from cachetools import LRUCache

from data.upgrade import format1 as old
from data.upgrade.format1 import Json
from rules.actions.deeds.shoot import Shoot
from rules.actions.effects.health import rally_button
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.order import turn_button
from rules.engine.rows import Row
from rules.engine.stored import encode
from rules.model.ammunition import Move, Pile
from rules.model.book import Book
from rules.model.catalogue import Kind
from rules.model.combatant import NOBODY, Who
from rules.model.encounter import Slot
from rules.model.questions import ALLOW, UNDO
from rules.model.terms import Term, Terms
from rules.rulesets.mastery.rows import STATES
from rules.storage import read_rows


def terms(pairs: old.Terms) -> Terms:
    return tuple([Term(*pair) for pair in pairs])


def moves(old_moves: Iterable[old.Move]) -> tuple[Move, ...]:
    return tuple([Move(Pile(*source), Pile(*to), number) for source, to, number in old_moves])


def shoot_request(inputs: Json) -> Json:
    """Format 1 named a combatant by id as "#12"."""
    fields = dict(inputs)
    for name in ("target", "character"):
        ref = fields.get(name) or ""
        if ref.startswith("#") and ref[1:].isdecimal():
            fields[name] = int(ref[1:])
    return msgspec.convert(fields, Shoot).as_request()


class RowConverter:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.own_names: dict[tuple[int, str], int] = {}
        """For a character's id and name, the person whose display name it is."""
        self._groups: LRUCache[int, str] = LRUCache(10_000)

    def note_groups(self, rows: Iterable[Json]) -> None:
        for row in rows:
            if row["row"] == "combatant":
                self._groups[row["id"]] = row.get("group", "")

    def who(self, who: old.Who) -> Who:
        return Who(*who, self._groups.get(who.id, "")) if who.id else NOBODY

    def convert(self, row: Json | None) -> list[Row]:
        """Reading the new fields back is what checks them."""
        if row is None:
            return []
        if row["row"] == "rally":
            return [rally_button(0, row["who"]).pressed_at(row["entry"])]
        fields = self._fields(dict(row))
        rows = read_rows(encode([fields])) if fields else []
        if row["row"] == "turn" and row.get("entry"):
            rows.append(turn_button(0, row["scene"]).pressed_at(row["entry"]))
        return rows

    def _fields(self, row: Json) -> Json | None:
        match row["row"]:
            case "combatant":
                row["named_for"] = self.own_names.get((row["id"], row["name"]), 0)
            case "sheet":
                row["defence"] = self.book.defences.get(row.get("defence", "ask"), "best")
                row.setdefault("counted", True)
            case "homebrew":
                # Format 1 kept columns that do nothing for the kind, and an upload now refuses those.
                columns = self.book.item.columns(Kind(row["fields"]["kind"]))
                row["fields"] = {name: value for name, value in row["fields"].items() if name in columns}
            case "stock":
                row["pile"] = Pile(*msgspec.convert(row["pile"], old.Pile))
            case "habit":
                row["in_hand"] = row["weapon"]
            case "sighting":
                row["scene"], row["target"] = row.pop("at")
            case "position":
                row["at"] = dict(zip("xy", row["at"], strict=True))
            case "modifier":
                row.setdefault("on", "channel")
            case "search":
                row["lost"] = not row.pop("held", True)
                row["ground"] = row.get("ground", "soft") if self.book.grounds else ""
            case "turn":
                row["current"] = self._slot(row["current"]) if row.get("current") else None
                row["order"] = [*dict.fromkeys(map(self._slot, row.get("order", ())))]
                # Format 1 kept only a number, so those ahead are known only where the GM set the order.
                row["ahead"] = row["order"][: row.pop("place", 0)]
            case "wound":
                return _wound(row)
            case "condition":
                return _condition(row)
            case "question":
                return _question(row)
        return row

    def _slot(self, who: int) -> Slot:
        group = self._groups.get(who)
        return Slot(group=group) if group else Slot(who=who)


def _wound(row: Json) -> Json | None:
    if damage := row.pop("damage", 0):
        return {"row": "damage", "who": row["who"], "cause": row["cause"], "amount": damage}
    return row if row.get("level") else None


def _condition(row: Json) -> Json:
    own_id, cause = row.pop("id"), row.get("cause")
    if row["name"] not in STATES:
        # Whoever an attack has knocked down may now get up by themselves.
        return row | {"imposed": row.get("imposed", False) and not cause}
    # Shocks added up in the order of their ids, and now do in the order of these.
    entry, number = divmod(own_id, old.IDS_PER_ENTRY)
    return {
        "row": "shock",
        "who": row["who"],
        "cause": cause or str(own_id),
        "entry": entry,
        "number": number,
        "state": row["name"],
        "own_choice": not row.get("imposed"),
    }


def _question(row: Json) -> Json:
    row.pop("theirs", None)
    row["number"] = row.pop("shot", 0)
    if row["ask"] == ALLOW.name:
        row["request"] = shoot_request(row["request"] | {"asked_by_player": True})
    elif row["ask"] == UNDO.name:
        row["request"] = msgspec.convert(row["request"], UndoEntry).as_request()
    return row
