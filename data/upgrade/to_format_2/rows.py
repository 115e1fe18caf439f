"""Rows, and the small values that rows and entries share."""

from collections.abc import Hashable, Iterable

from data.upgrade.stored import IDS_PER_ENTRY, Json, of_kind
from data.upgrade.to_format_2 import old

_SHOCK_STATES = ("stunned", "incapacitated", "unconscious", "dead")
_KEYS = {
    "condition": ("who", "name", "item", "cause"),
    "shock": ("who", "cause"),
    "pressed": ("who", "purpose", "target"),
}
_HOMEBREW_COLUMNS = {
    "mastery": {
        "launcher": "takes range skill volley bonus strikes magazine impact draw durability",
        "thrown": "range impact skill volley bonus strikes aspect pierces bleeds durability counted returns",
        "melee": "strikes bonus",
        "ammunition": "type impact aspect pierces bleeds head counted bonus range_percent",
        "armour": "covers type blunt edged piercing fire rigid encumbrance perception",
        "shield": "block strikes",
        "spanner": "multiplier",
    },
    "bands": {
        "launcher": "takes range magazine damage firearm bonus",
        "thrown": "range damage balance recovery consumable counted bonus returns",
        "melee": "damage bonus",
        "ammunition": "type damage recovery consumable counted bonus range_percent",
        "armour": "armour type",
    },
}
"""Format 1 also kept columns that do nothing for the kind, which format 2 refuses."""


def identity(row: Json, place: int = 0) -> Hashable:
    """What tells a new row from others. Most kinds are keyed as they were, so their place in a list does."""
    if fields := _KEYS.get(row["row"]):
        return row["row"], *(row.get(name, "") for name in fields)
    return row["row"], place


def terms(pairs: Iterable[tuple[str, int]]) -> list[Json]:
    return [{"name": name, "value": value} for name, value in pairs]


def point(at: Iterable[float]) -> Json:
    return dict(zip("xy", at, strict=True))


def moves(old_moves: Iterable[old.Move]) -> list[Json]:
    return [{"source": source._asdict(), "to": to._asdict(), "number": n} for source, to, n in old_moves]


def pressed(purpose: str, who: int, target: int, entry: int) -> Json:
    return {"row": "pressed", "who": who, "purpose": purpose, "target": target, "entry": entry}


def shock(who: int, cause: str, entry: int, number: int, state: str | None, **flags: bool) -> Json:
    return {
        "row": "shock",
        "who": who,
        "cause": cause,
        "entry": entry,
        "number": number,
        "state": state,
    } | flags


def shoot_request(inputs: Json) -> Json:
    """Format 1 named a combatant by id as "#12"."""
    fields = {"action": "shoot"} | inputs
    for name in ("target", "character"):
        ref = inputs.get(name) or ""
        if ref.startswith("#") and ref[1:].isdecimal():
            fields[name] = int(ref[1:])
    return fields


class RowConverter:
    """It is shown the whole log first, since a row now says some things that only the log did."""

    def __init__(self, ruleset: str, rows: list[Json]) -> None:
        self.ruleset = ruleset
        self.shocks: dict[str, Json] = {}
        """Those that wait to be taken, by their shot."""
        self.dropped: dict[tuple[str, int], str] = {}
        """The weapon that a shot made someone drop, by the shot's id and theirs."""
        self._people = {row["id"]: row["name"] for row in of_kind(rows, "person")}
        self._named_for: dict[tuple[int, str], int] = {}
        self._groups: dict[int, str] = {}
        self._note_rows(rows)

    def _note_rows(self, rows: Iterable[Json]) -> None:
        for row in rows:
            if row["row"] == "combatant":
                self._groups[row["id"]] = row.get("group", "")
            elif row["row"] == "condition" and row["name"] == "dropped":
                self.dropped[row.get("cause", ""), row["who"]] = row.get("item", "")

    def note(self, entry: old.Entry) -> None:
        self._note_rows(row for change in entry.changes for row in (change.before, change.after) if row)
        if entry.kind != "character":
            return
        # One made from a template with no name took its player's. Others may have been given it.
        is_unnamed = "template" in entry.inputs and "name" not in entry.inputs
        for row in of_kind(
            (each.after for each in entry.changes if each.after and not each.before), "combatant"
        ):
            if is_unnamed or row["name"] == self._people.get(entry.by):
                self._named_for[row["id"], row["name"]] = entry.by

    def who(self, who: old.Who) -> Json:
        return who._asdict() | {"group": self._groups.get(who.id, "")} if who.id else {"id": 0, "name": ""}

    def convert(self, row: Json | None, shocks: dict[str, Json]) -> list[Json]:
        """One row may become none, or two."""
        if row is None:
            return []
        row = dict(row)
        match row["row"]:
            case "combatant":
                row["named_for"] = self._named_for.get((row["id"], row["name"]), 0)
            case "sheet":
                row.setdefault("counted", True)
                if row.setdefault("defence", "ask") not in ("ask", "ignore") and self.ruleset == "bands":
                    row["defence"] = "best"
            case "homebrew":
                columns = [
                    "name",
                    "kind",
                    "secret",
                    *_HOMEBREW_COLUMNS[self.ruleset][row["fields"]["kind"]].split(),
                ]
                row["fields"] = {name: value for name, value in row["fields"].items() if name in columns}
            case "stock":
                row["pile"] = old.Pile(*row["pile"])._asdict()
            case "habit":
                row["in_hand"] = row["weapon"]
            case "sighting":
                row["scene"], row["target"] = row.pop("at")
            case "position":
                row["at"] = point(row["at"])
            case "modifier":
                row.setdefault("on", "channel")
            case "search":
                row["lost"] = not row.pop("held", True)
                row["ground"] = row.get("ground", "soft") if self.ruleset == "mastery" else ""
            case "rally":
                return [pressed("rally", row["who"], 0, row["entry"])]
            case "turn":
                return self._turn(row)
            case "wound":
                return _wound(row)
            case "condition":
                return [_condition(row)]
            case "question":
                return _question(row, shocks)
        return [row]

    def _turn(self, row: Json) -> list[Json]:
        def slot(who: int) -> tuple[str, int | str]:
            return ("group", self._groups[who]) if self._groups.get(who) else ("who", who)

        if current := row.pop("current", 0):
            row["current"] = dict([slot(current)])
        row["order"] = [dict([each]) for each in dict.fromkeys(map(slot, row.get("order", ())))]
        # Format 1 kept only a number, so those ahead are known only where the GM set the order.
        row["ahead"] = row["order"][: row.pop("place", 0)]
        return [row, pressed("turn", row["scene"], 0, row["entry"])] if row.get("entry") else [row]


def _wound(row: Json) -> list[Json]:
    if damage := row.pop("damage", 0):
        return [{"row": "damage", "who": row["who"], "cause": row["cause"], "amount": damage}]
    return [row] if row.get("level") else []


def _condition(row: Json) -> Json:
    own_id, cause = row.pop("id"), row.get("cause")
    if row["name"] not in _SHOCK_STATES:
        # Whoever an attack has knocked down may now get up by themselves.
        return row | {"imposed": row.get("imposed", False) and not cause}
    # Shocks added up in the order of their ids, and now do in the order of these.
    entry, number = divmod(own_id, IDS_PER_ENTRY)
    return shock(
        row["who"], cause or str(own_id), entry, number, row["name"], own_choice=not row.get("imposed")
    )


def _question(row: Json, shocks: dict[str, Json]) -> list[Json]:
    row.pop("theirs", None)
    row["number"] = row.pop("shot", 0)
    if row["ask"] == "allow":
        row["request"] = shoot_request(row["request"] | {"asked_by_player": True})
    elif row["ask"] == "undo":
        row["request"] = {"action": "undo"} | row["request"]
    elif row["ask"] == "shock":
        # A row of shock now waits with its question.
        cause = f"{row['entry']}.{row['number']}"
        state = shocks.get(cause, {}).get("state")
        return [row, shock(row["who"], cause, row["entry"], row["number"], state, waiting=True)]
    return [row]
