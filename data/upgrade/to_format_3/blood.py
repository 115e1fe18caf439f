"""Format 2 added lost blood's fatigue to a sheet. It now has rows of its own, which go with their wound."""

from collections import Counter
from collections.abc import Iterable, Mapping

from data.upgrade.stored import Json, of_kind

_FATIGUE_A_POINT = 5

Points = Counter[str]
"""Of one combatant's blood, by the bleeding that it follows from."""


def _fatigue(sheet: Json) -> int:
    fatigue: int = sheet.get("stats", {}).get("fatigue", 0)
    return fatigue


def _take_off(sheet: Json | None, points: Points) -> None:
    if sheet and points:
        sheet["stats"]["fatigue"] = _fatigue(sheet) - _FATIGUE_A_POINT * points.total()


def _row(who: int, origin: str, points: int) -> Json | None:
    return {"row": "lost_blood", "who": who, "follows": origin, "points": points} if points else None


def _sheet_changes(entry: Json) -> dict[int, Json]:
    rows = ((each.get("before") or each["after"], each) for each in entry.get("changes", ()))
    return {row["who"]: change for row, change in rows if row["row"] == "sheet"}


class LostBlood:
    """Only for wounds that still stand. Once someone has set fatigue by hand, all of it is ordinary."""

    def __init__(self, rows: Iterable[Json]) -> None:
        self._standing = {f"{row['who']}/{row['cause']}/bleeding" for row in of_kind(rows, "wound")}
        self._now: dict[int, Points] = {}
        self._around: dict[tuple[int, int], tuple[Points, Points]] = {}
        """By an entry and whose sheet it changed: before it, and after."""

    def note(self, entry: Json, origins: Mapping[str, str]) -> None:
        """Each entry in turn. `origins` are by the cause of a shock of lost blood."""
        if entry.get("void") or entry["kind"] == "undo":
            return
        added = (each["after"] for each in entry.get("changes", ()) if not each.get("before"))
        shocks = [row for row in of_kind(added, "shock") if row.get("steps")]
        for who, change in _sheet_changes(entry).items():
            before, after = self._now.get(who, Points()), Points()
            own = [each for each in shocks if each["who"] == who]
            from_blood = _FATIGUE_A_POINT * sum(each["steps"] for each in own)
            was, now = change.get("before"), change.get("after")
            if was and now and _fatigue(now) - _fatigue(was) == from_blood:
                after.update(before)
                for shock in own:
                    if (origin := origins.get(shock["cause"], "")) in self._standing:
                        after[origin] += shock["steps"]
            if before or after:
                self._now[who], self._around[entry["id"], who] = after, (before, after)

    def amend_rows(self, rows: Iterable[Json]) -> list[Json]:
        """Returns the rows to add."""
        added: list[Json | None] = []
        for sheet in of_kind(rows, "sheet"):
            points = self._now.get(sheet["who"], Points())
            _take_off(sheet, points)
            added += [_row(sheet["who"], *each) for each in points.items()]
        return [*filter(None, added)]

    def amend(self, entry: Json) -> None:
        for who, change in _sheet_changes(entry).items() if self._around else ():
            before, after = self._around.get((entry["id"], who), (Points(), Points()))
            _take_off(change.get("before"), before)
            _take_off(change.get("after"), after)
            entry["changes"] += [
                {"before": _row(who, origin, before[origin]), "after": _row(who, origin, after[origin])}
                for origin in before | after
                if before[origin] != after[origin]
            ]
