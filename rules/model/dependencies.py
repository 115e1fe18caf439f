"""Which later entries must be undone along with an earlier one."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from rules.engine.rows import Row, Undo
from rules.model.ammunition import Move, Pile, Place, net
from rules.model.campaign import Campaign
from rules.model.combatant import Combatant, Sheet
from rules.model.encounter import Encounter, Modifier, Presence, Turn
from rules.model.log import Change, Entry, full_address
from rules.parsing.names import fold


def undoes_exactly(entry: Entry, row: Row) -> bool:
    """A deed that passed the turn on gives it back only if nobody has taken one since."""
    if isinstance(row, Turn) and entry.actor:
        return False
    return row.undo is Undo.EXACT


class Touched:
    """What some entries touched."""

    def __init__(self, entry: Entry) -> None:
        self.wrote: set[Hashable] = {attack.id for attack in (*entry.attacks, *entry.amended)}
        # Running an attack again looks at what has become of its effects, even where it leaves them alone.
        self.wrote.update(full_address(row) for attack in entry.amended for row in attack.result.effects)
        self.involves = set(entry.involves)
        self.made: set[int] = set()
        self.removed: set[int] = set()
        self.left: set[int] = set()
        self.entered: set[int] = set()
        self.played_in = {entry.encounter} if entry.attacks or entry.amended else set()
        self.ended_or_began: set[int] = set()
        self.emptied = _weapons(move.source for move in entry.moves)
        self.loaded = _weapons(move.to for move in entry.moves)
        self.equipped: set[tuple[int, str]] = set()
        self.origins: set[str] = set()
        self.follows: set[str] = set()
        for change in entry.changes:
            self._note(change, entry)

    def _note(self, change: Change, entry: Entry) -> None:
        row, encounter = change.row, entry.encounter
        if undoes_exactly(entry, row):
            self.wrote.add(full_address(row))
        if change.after:
            self.origins.update(change.after.origins())
        if row.origin:
            self.follows.add(row.origin)
        if getattr(row, "scene", 0):
            self.played_in.add(encounter)
        if isinstance(row, Encounter):
            self.ended_or_began |= {encounter, row.id}
        if isinstance(row, Presence) and change.after is None:
            self.left.add(row.who)
        if isinstance(row, Presence) and change.before is None:
            self.entered.add(row.who)
        if isinstance(row, Modifier):
            # Bringing one back beside a later one of its name would count it twice.
            self.wrote.add(("modifier", row.scene, row.on, row.who, fold(row.name)))
        if isinstance(change.after, Sheet):
            had = change.before.gear if isinstance(change.before, Sheet) else ()
            self.equipped.update((row.about, item) for item in change.after.gear if item not in had)
        if isinstance(row, Combatant):
            for each in (change.before, change.after):
                if isinstance(each, Combatant):
                    self.wrote.add(("name", each.scene, fold(each.name)))
            if change.before is None:
                self.made.add(row.id)
            if change.after is None:
                self.removed.add(row.id)

    def depends_on(self, earlier: "Touched") -> bool:
        return bool(
            self.wrote & earlier.wrote
            or self.follows & earlier.origins
            or self.involves & (earlier.made | earlier.removed)
            or self.removed & earlier.involves
            # Giving a round back to a weapon that has been reloaded since would overfill it.
            or self.loaded & earlier.emptied
            or self.loaded & earlier.equipped
            # Going back into one fight would put them in two.
            or self.entered & earlier.left
            or self.played_in & earlier.ended_or_began
            or self.ended_or_began & earlier.played_in
        )

    def absorb(self, other: "Touched") -> None:
        for name, mine in vars(self).items():
            mine |= getattr(other, name)


def _weapons(piles: Iterable[Pile]) -> set[tuple[int, str]]:
    return {(pile.owner, pile.weapon) for pile in piles if pile.place is Place.LOADED}


def with_dependents(campaign: Campaign, first: Entry, later: Sequence[Entry]) -> list[Entry]:
    """The entry and all that depend on it, newest first. `later` holds live entries, oldest first.

    The rest are replayed without it, so a shot depends on the arrow it spent even if more came later.
    """
    since = net(move for entry in (first, *later) for move in entry.moves)
    piles = {pile: campaign.count(pile) - change for pile, change in since.items()}
    doomed, touched = [first], Touched(first)
    for entry in later:
        own = Touched(entry)
        after = {pile: piles[pile] + change for pile, change in net(entry.moves).items()}
        overdrawn = any(count < 0 and pile.place is not Place.SUPPLY for pile, count in after.items())
        if overdrawn or own.depends_on(touched):
            doomed.append(entry)
            touched.absorb(own)
        else:
            piles |= after
    return doomed[::-1]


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
