"""Which later entries must be undone along with an earlier one."""

from collections import Counter
from collections.abc import Hashable, Sequence

from rules.campaign import Campaign
from rules.piles import Pile, Place
from rules.reading.names import fold
from rules.record import Entry
from rules.rows import Combatant, Encounter, Undo


class Footprint:
    """What some entries touched."""

    def __init__(self, entry: Entry) -> None:
        self.wrote: set[Hashable] = {shot.cause for shot in (*entry.shots, *entry.amended)}
        self.involves = set(entry.involves)
        self.made: set[int] = set()
        self.removed: set[int] = set()
        self.played_in: set[int] = set()
        self.turned: set[int] = set()
        """Encounters that it ended or began."""
        self.emptied = {
            (move.source.owner, move.source.weapon)
            for move in entry.moves
            if move.source.place is Place.LOADED
        }
        self.loaded = {
            (move.to.owner, move.to.weapon) for move in entry.moves if move.to.place is Place.LOADED
        }
        if entry.shots or entry.amended:
            self.played_in.add(entry.encounter)
        for change in entry.changes:
            row, before, after = change.row, change.before, change.after
            if row.undo is Undo.EXACT:
                self.wrote.add(change.address())
            if getattr(row, "scene", 0):
                self.played_in.add(entry.encounter)
            if isinstance(row, Encounter):
                self.turned |= {entry.encounter, row.id}
            if isinstance(row, Combatant):
                self.wrote |= {
                    ("name", each.scene, fold(each.name))
                    for each in (before, after)
                    if isinstance(each, Combatant)
                }
                self.made |= {row.id} if before is None else set()
                self.removed |= {row.id} if after is None else set()

    def leans_on(self, earlier: "Footprint") -> bool:
        return bool(
            self.wrote & earlier.wrote
            or self.involves & earlier.made
            or self.removed & earlier.involves
            # Giving a round back to a weapon that has been reloaded since would overfill it.
            or self.loaded & earlier.emptied
            or self.played_in & earlier.turned
            or self.turned & earlier.played_in
        )

    def absorb(self, other: "Footprint") -> None:
        for name, mine in vars(self).items():
            mine |= getattr(other, name)


def with_dependents(campaign: Campaign, first: Entry, later: Sequence[Entry]) -> list[Entry]:
    """The entry and all that depend on it, newest first. `later` holds live entries, oldest first."""
    needed = {first.id}
    while True:
        doomed, touched = [first], Footprint(first)
        for entry in later:
            footprint = Footprint(entry)
            if entry.id in needed or footprint.leans_on(touched):
                doomed.append(entry)
                touched.absorb(footprint)
        doomed.reverse()
        needed = {entry.id for entry in doomed}
        short = _shortfalls(campaign, doomed)
        for entry in reversed(later):
            taken = [move for move in entry.moves if short[move.source] > 0]
            if taken and entry.id not in needed:
                needed.add(entry.id)
                for move in taken:
                    short[move.source] -= move.number
        if len(needed) == len(doomed):
            return doomed


def _shortfalls(campaign: Campaign, doomed: list[Entry]) -> Counter[Pile]:
    """How far below zero each pile would go."""
    change, short = Counter[Pile](), Counter[Pile]()
    for entry in doomed:
        for source, to, number in reversed(entry.moves):
            change[source] += number
            change[to] -= number
            if to.place is not Place.SUPPLY:
                short[to] = max(short[to], -campaign.count(to) - change[to])
    return short
