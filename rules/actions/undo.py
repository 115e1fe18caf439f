"""Undo: the opposite of what an entry changed."""

from collections.abc import Iterable

from rules import limits
from rules.action import Action
from rules.dependence import reversal, with_dependents
from rules.draft import Draft
from rules.reading.text import listed
from rules.record import Entry
from rules.refusal import NoEntry, Refusal, Remedy
from rules.rows import Ask, Combatant, Question, Undo
from rules.secrets import Viewer, headline
from rules.waiting import cite, is_bulky

FINAL = ("setup", "staff", "undo", "request", "import", "erase")
"""Kinds of entry that cannot be undone."""


class UndoEntry(Action):
    kind, title = "undo", "Undone"

    entry: int
    along: tuple[int, ...] = ()
    """Later entries that the user has agreed to undo with it."""

    def reads(self, draft: Draft) -> Iterable[int]:
        if 0 < self.entry <= draft.last_entry - limits.UNDO_REACH:
            raise Refusal(
                f"Undo reaches back {limits.UNDO_REACH:,} entries. Correct older ones with "
                "/quiver set or /gm wound."
            )
        undoable = [entry for entry in draft.past.values() if entry.id >= self.entry]
        amended = [shot.entry for entry in undoable for shot in entry.amended]
        amended += [entry.refers for entry in undoable if entry.refers]
        return (*range(self.entry, draft.last_entry + 1), *amended) if self.entry > 0 else ()

    def heavy(self, draft: Draft) -> bool:
        return is_bulky(draft.past.values())

    def apply(self, draft: Draft) -> None:
        viewer = Viewer.private(draft)
        first = draft.recall(self.entry)
        if not viewer.entry(first):
            raise NoEntry(first.id)
        if first.void:
            raise Refusal(f"#{first.id} is void already.")
        if first.kind in FINAL:
            raise Refusal(
                f"#{first.id} is of a kind that cannot be undone ({first.kind}). Use the command "
                "again instead."
            )
        if not draft.gm and first.by != draft.person:
            raise Refusal(f"#{first.id} is someone else's. Only they or a GM can undo it.")
        if any(each not in draft.past for each in range(first.id, draft.entry)):
            raise Refusal(
                f"Some entries after #{first.id} were left behind when this campaign was imported, so it "
                "cannot be undone. Correct it with /gm rule, /quiver set or /gm wound."
            )
        later = [
            each
            for _, each in sorted(draft.past.items())
            if each.id > first.id and not each.void and each.kind not in FINAL
        ]
        doomed = with_dependents(draft, first, later)
        # A shot's own defence and shock are part of it to anyone at the table.
        others = [
            each for each in reversed(doomed[:-1]) if not (each.kind == "answer" and each.refers == first.id)
        ]
        along = tuple(each.id for each in others)

        if not draft.gm and not all(_theirs_alone(draft, each) for each in doomed):
            self._ask_gm(draft, first, others)
        elif not set(along) <= set(self.along):
            which = (f"#{each.id} ({headline(seen)})" for each in others if (seen := viewer.entry(each)))
            raise Refusal(
                f"Later entries depend on #{first.id}: {listed(which, most=8)}. They would have "
                "to be undone too.",
                Remedy(f"Undo all {len(others) + 1}", self.but(along=along)),
            )
        else:
            for entry in doomed:
                _reverse(draft, entry)
            if excess := draft.excess():
                raise Refusal(f"Undoing #{first.id} would leave {excess}. Make room first.")
            for move in reversal(doomed):
                draft.move(*move)
            for entry in (first, *others):
                cite(draft, entry, "Void:")
            _drop_idle_requests(draft, doomed)

    def _ask_gm(self, draft: Draft, first: Entry, others: list[Entry]) -> None:
        if any(
            each.ask is Ask.UNDO and each.request["entry"] == first.id
            for each in draft.rows(Question, draft.scene)
        ):
            raise Refusal(f"The GM has been asked about #{first.id} already. /status shows what is waiting.")
        draft.kind, draft.title = "request", "Undo needs the GM"
        cite(draft, first, "Asking to undo")
        for entry in others:
            cite(draft, entry, "With it goes")
        # The GM agrees only to what this card can show; anything secret is put to them when they click.
        shown = [each.id for each in others if Viewer.public(draft).entry(each)]
        request = {"entry": first.id, "along": shown}
        draft.put(
            Question(
                scene=draft.scene,
                ask=Ask.UNDO,
                entry=draft.entry,
                options=("approve", "refuse"),
                request=request,
            )
        )


def _theirs_alone(draft: Draft, entry: Entry) -> bool:
    """A player's own deed, with no dice: not one done as a GM, or for a character since given away."""
    character = draft.get(Combatant, 0, entry.actor.id) if entry.actor else None
    plays = character.player == draft.person if character else entry.kind == "turn"
    return plays and entry.by == draft.person and not entry.rolled


def _reverse(draft: Draft, entry: Entry) -> None:
    for change in entry.changes:
        kind, (group, key) = type(change.row), change.row.address()
        if kind.undo is Undo.EXACT or draft.get(kind, group, key) == change.after:
            draft.write(kind, group, key, change.before)
    for shot in entry.amended:
        draft.amend(shot)
    if entry.kind in ("shot", "repair") and entry.refers in draft.past:
        # The button that made this entry is good for another try.
        draft.rewritten[entry.refers] = draft.recall(entry.refers).but(repeated=False)
    draft.rewritten[entry.id] = draft.recall(entry.id).but(void=True)


def _drop_idle_requests(draft: Draft, voided: list[Entry]) -> None:
    """A request is never undone itself, so it lapses with the entry or the character that it is about."""
    ids = {entry.id for entry in voided}
    for each in [*draft.every(Question)]:
        if (each.ask is Ask.UNDO and each.request["entry"] in ids) or (
            each.ask is Ask.ALLOW
            and not (draft.get(Combatant, 0, each.who) or draft.get(Combatant, each.scene, each.who))
        ):
            draft.drop(each)
