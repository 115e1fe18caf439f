"""Which later entries must be undone along with an earlier one."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from rules.model.ammunition import Move, Pile, Place
from rules.model.campaign import Campaign
from rules.model.log import Entry
from rules.parsing.names import fold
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
    """The entry and all that depend on it, newest first. `later` holds live entries, oldest first.

    The rest are replayed without it, so a shot depends on the arrow it spent even if more came later.
    """
    since = net(move for entry in (first, *later) for move in entry.moves)
    piles = {pile: campaign.count(pile) - change for pile, change in since.items()}
    doomed, touched = [first], Footprint(first)
    for entry in later:
        footprint = Footprint(entry)
        if footprint.leans_on(touched) or (after := _replayed(piles, entry.moves)) is None:
            doomed.append(entry)
            touched.absorb(footprint)
        else:
            piles |= after
    return doomed[::-1]


def _replayed(piles: dict[Pile, int], moves: Iterable[Move]) -> dict[Pile, int] | None:
    """The counts that the moves would change; None if a pile would go below zero."""
    after: dict[Pile, int] = {}
    for source, to, number in moves:
        after[source] = after.get(source, piles[source]) - number
        after[to] = after.get(to, piles[to]) + number
        if after[source] < 0 and source.place is not Place.SUPPLY:
            return None
    return after


def net(moves: Iterable[Move]) -> Counter[Pile]:
    """What the moves add to each pile, or take from it."""
    change = Counter[Pile]()
    for source, to, number in moves:
        change[source] -= number
        change[to] += number
    return change


def reversal(entries: Iterable[Entry]) -> Iterator[Move]:
    """Moves that cancel the entries' own, all at once: one by one, a pile might dip below zero on the way."""
    change = net(move for entry in entries for move in entry.moves)
    owed: dict[str, list[Pile]] = {}
    for pile in -change:
        owed.setdefault(pile.item, []).append(pile)
    for pile in +change:
        while change[pile]:
            to = owed[pile.item][-1]
            number = min(change[pile], -change[to])
            change[pile] -= number
            change[to] += number
            if not change[to]:
                owed[pile.item].pop()
            yield Move(pile, to, number)
