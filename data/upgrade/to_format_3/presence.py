"""Who is in a fight.

In format 2 a running turn order also held each player's active character, unless that was in another
channel's encounter. In format 3 it holds only those who have a `presence` or `position` row there.
"""

from data.upgrade.stored import IDS_PER_ENTRY, Json, of_kind

_COMBATANTS = 200


def _presence(scene: int, who: int) -> Json:
    return {"row": "presence", "scene": scene, "who": who}


def _is_running(row: Json | None) -> bool:
    return row is not None and row["row"] == "turn" and row.get("round", 0) > 0


class Presences:
    def __init__(self, rows: list[Json]) -> None:
        self._players = {
            row["id"]: row.get("player", 0)
            for row in of_kind(rows, "combatant")
            if not row.get("scene") and not row.get("retired")
        }
        self._active = self._active_characters(rows)
        self._preparing = {row["id"] for row in of_kind(rows, "scene") if row.get("gms_only")}
        self._encounters = {row["scene"]: row["id"] for row in of_kind(rows, "encounter")}
        self._running = {row["scene"]: row for row in rows if _is_running(row)}
        self._here: dict[int, set[int]] = {scene: set() for scene in self._running}
        for row in of_kind(rows, "presence", "position"):
            self._here.setdefault(row["scene"], set()).add(row["who"])
        self._busy = {row["who"] for row in of_kind(rows, "presence") if row["scene"] not in self._preparing}

        self.added: list[Json] = []
        for who in self._active:
            if scene := self._fight_for(who):
                self.added.append(_presence(scene, who))
                self._here[scene].add(who)
                if scene not in self._preparing:
                    self._busy.add(who)

    def _active_characters(self, rows: list[Json]) -> list[int]:
        """For each player, the one that they chose, or else their oldest."""
        active = {player: who for who, player in sorted(self._players.items(), reverse=True)}
        for row in of_kind(rows, "active"):
            if self._players.get(row["who"]) == row["person"]:
                active[row["person"]] = row["who"]
        return sorted(active.values())

    def _was_in_order(self, who: int, here: set[int]) -> bool:
        """Whether an active character took turns beside these others, with no row to say so."""
        seated = {self._players.get(each) for each in here}
        return who not in self._busy and self._players[who] not in seated and len(here) < _COMBATANTS

    def _fight_for(self, who: int) -> int:
        """Of several, a fight at the table: the one where it is their turn, or else the last played."""

        def preference(scene: int) -> tuple[bool, bool, int]:
            turn = self._running[scene]
            is_their_turn = turn.get("current", {}).get("who") == who
            return scene not in self._preparing, is_their_turn, turn.get("entry", 0)

        fights = [scene for scene in self._running if self._was_in_order(who, self._here[scene])]
        return max(fights, key=preference, default=0)

    def amend(self, entry: Json) -> None:
        """Make undoing an entry leave the same characters in the order as it would have in format 2."""
        if entry.get("void") or entry["kind"] == "undo":
            return
        for change in [*entry.get("changes", ())]:
            before, after = change.get("before"), change.get("after")
            if _is_running(before) and not _is_running(after):
                self._bring_back_with(entry, before["scene"])
            elif before is None and self._joined_running_fight(entry, after):
                change["before"] = _presence(after["scene"], after["who"])

    def _joined_running_fight(self, entry: Json, row: Json) -> bool:
        """A character's first deed gave them a row, and undoing it must not take them out of the order."""
        return (
            row["row"] == "presence"
            and row["who"] in self._active
            and row["who"] // IDS_PER_ENTRY < entry["id"]
            and row["scene"] in self._running
            and entry["encounter"] == self._encounters.get(row["scene"], row["scene"])
        )

    def _bring_back_with(self, entry: Json, scene: int) -> None:
        """The entry ended a fight, and undoing it must bring back those who had no row there."""
        dropped = [change["before"] for change in entry["changes"] if change.get("before")]
        here = {row["who"] for row in of_kind(dropped, "presence", "position") if row["scene"] == scene}
        for who in self._active:
            if who // IDS_PER_ENTRY < entry["id"] and self._was_in_order(who, here):
                entry["changes"].append({"before": _presence(scene, who)})
                here.add(who)
