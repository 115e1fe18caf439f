"""Undo: the opposite of what an entry changed."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.combat.visibility import Viewer, headline
from rules.dependence import reversal, with_dependents
from rules.engine import limits
from rules.engine.errors import NoEntry, Refusal, Remedy
from rules.model.game import Game
from rules.model.log import Entry
from rules.parsing.text import listed
from rules.rows import Ask, Combatant, Question, Undo
from rules.waiting import cite, is_bulky

FINAL = ("setup", "staff", "undo", "request", "import", "erase")
"""Kinds of entry that cannot be undone."""


class UndoEntry(Action):
    kind, title = "undo", "Undone"

    entry: int
    along: tuple[int, ...] = ()
    """Later entries that the user has agreed to undo with it."""

    def reads(self, game: Game) -> Iterable[int]:
        if 0 < self.entry <= game.last_entry - limits.UNDO_REACH:
            raise Refusal(
                f"Undo reaches back {limits.UNDO_REACH:,} entries. Correct older ones with "
                "/quiver set or /gm wound."
            )
        undoable = [entry for entry in game.past.values() if entry.id >= self.entry]
        amended = [shot.entry for entry in undoable for shot in entry.amended]
        amended += [entry.refers for entry in undoable if entry.refers]
        return (*range(self.entry, game.last_entry + 1), *amended) if self.entry > 0 else ()

    def heavy(self, game: Game) -> bool:
        return is_bulky(game.past.values())

    def apply(self, game: Game) -> None:
        viewer = Viewer.private(game)
        first = game.recall(self.entry)
        if not viewer.entry(first):
            raise NoEntry(first.id)
        if first.void:
            raise Refusal(f"#{first.id} is void already.")
        if first.kind in FINAL:
            raise Refusal(
                f"#{first.id} is of a kind that cannot be undone ({first.kind}). Use the command "
                "again instead."
            )
        if not game.gm and first.by != game.person:
            raise Refusal(f"#{first.id} is someone else's. Only they or a GM can undo it.")
        if any(each not in game.past for each in range(first.id, game.entry)):
            raise Refusal(
                f"Some entries after #{first.id} were left behind when this campaign was imported, so it "
                "cannot be undone. Correct it with /gm rule, /quiver set or /gm wound."
            )
        later = [
            each
            for _, each in sorted(game.past.items())
            if each.id > first.id and not each.void and each.kind not in FINAL
        ]
        doomed = with_dependents(game, first, later)
        # A shot's own defence and shock are part of it to anyone at the table.
        others = [
            each for each in reversed(doomed[:-1]) if not (each.kind == "answer" and each.refers == first.id)
        ]
        along = tuple(each.id for each in others)

        if not game.gm and not all(_theirs_alone(game, each) for each in doomed):
            self._ask_gm(game, first, others)
        elif not set(along) <= set(self.along):
            which = (f"#{each.id} ({headline(seen)})" for each in others if (seen := viewer.entry(each)))
            raise Refusal(
                f"Later entries depend on #{first.id}: {listed(which, most=8)}. They would have "
                "to be undone too.",
                Remedy(f"Undo all {len(others) + 1}", self.but(along=along)),
            )
        else:
            for entry in doomed:
                _reverse(game, entry)
            if excess := game.excess():
                raise Refusal(f"Undoing #{first.id} would leave {excess}. Make room first.")
            for move in reversal(doomed):
                game.move(*move)
            for entry in (first, *others):
                cite(game, entry, "Void:")
            _drop_idle_requests(game, doomed)

    def _ask_gm(self, game: Game, first: Entry, others: list[Entry]) -> None:
        if any(
            each.ask is Ask.UNDO and each.request["entry"] == first.id
            for each in game.rows(Question, game.scene)
        ):
            raise Refusal(f"The GM has been asked about #{first.id} already. /status shows what is waiting.")
        game.kind, game.title = "request", "Undo needs the GM"
        cite(game, first, "Asking to undo")
        for entry in others:
            cite(game, entry, "With it goes")
        # The GM agrees only to what this card can show; anything secret is put to them when they click.
        shown = [each.id for each in others if Viewer.public(game).entry(each)]
        request = {"entry": first.id, "along": shown}
        game.put(
            Question(
                scene=game.scene,
                ask=Ask.UNDO,
                entry=game.entry,
                options=("approve", "refuse"),
                request=request,
            )
        )


def _theirs_alone(game: Game, entry: Entry) -> bool:
    """A player's own deed, with no dice: not one done as a GM, or for a character since given away."""
    character = game.get(Combatant, 0, entry.actor.id) if entry.actor else None
    plays = character.player == game.person if character else entry.kind == "turn"
    return plays and entry.by == game.person and not entry.rolled


def _reverse(game: Game, entry: Entry) -> None:
    for change in entry.changes:
        kind, (group, key) = type(change.row), change.row.address()
        if kind.undo is Undo.EXACT or game.get(kind, group, key) == change.after:
            game.write(kind, group, key, change.before)
    for shot in entry.amended:
        game.amend(shot)
    if entry.kind in ("shot", "repair") and entry.refers in game.past:
        # The button that made this entry is good for another try.
        game.rewritten[entry.refers] = game.recall(entry.refers).but(repeated=False)
    game.rewritten[entry.id] = game.recall(entry.id).but(void=True)


def _drop_idle_requests(game: Game, voided: list[Entry]) -> None:
    """A request is never undone itself, so it lapses with the entry or the character that it is about."""
    ids = {entry.id for entry in voided}
    for each in [*game.every(Question)]:
        if (each.ask is Ask.UNDO and each.request["entry"] in ids) or (
            each.ask is Ask.ALLOW
            and not (game.get(Combatant, 0, each.who) or game.get(Combatant, each.scene, each.who))
        ):
            game.drop(each)
