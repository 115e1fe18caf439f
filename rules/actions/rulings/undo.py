"""Undo: the opposite of what an entry changed."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from rules.actions.action import Action, final_kinds
from rules.actions.table.rolls import Roll
from rules.combat import equipment, roster
from rules.combat.citations import Citation, cite
from rules.combat.visibility import Viewer
from rules.combat.wording import headline
from rules.engine import limits
from rules.engine.errors import NoEntry, NotAllowed, NothingToDo, OverLimit, Refusal
from rules.engine.rows import Row
from rules.engine.steps import Step
from rules.model.campaign import Campaign
from rules.model.combatant import Combatant, Deed, Who, sees
from rules.model.dependencies import reversal, undoes_exactly, with_dependents
from rules.model.encounter import Placed, Turn
from rules.model.game import Game
from rules.model.log import Entry, full_address
from rules.model.questions import APPROVE, REFUSE, UNDO, Question
from rules.parsing.text import listed


class TurnNotGivenBack(Deed, frozen=True, tag="turn_not_given_back"):
    one_does = (
        "does not get that turn back, since play has gone on. Act, on /status, plays a deed out of turn"
    )


class UndoEntry(Action, frozen=True, tag="undo"):
    kind = "undo"
    safe_options = ("entry", "along", "unnumbered")
    final = True

    entry: int
    along: tuple[int, ...] = ()
    """Later entries that the user has agreed to undo with it."""
    unnumbered: bool = False
    """Whether the user gave no number, and so may not know which entry their last one is."""

    def reads(self, game: Game) -> Iterable[int]:
        if self.entry > 0 and len(self._since(game)) > limits.UNDO_REACH:
            raise OverLimit(
                f"Undo reaches back {limits.UNDO_REACH:,} entries. Correct older ones with /quiver "
                "set or /gm wound."
            )
        if self.entry not in game.past:
            return (self.entry,)
        self._first(game)
        later = [entry for entry in game.past.values() if entry.id >= self.entry]
        amended = [attack.entry for entry in later for attack in entry.amended]
        return (*self._since(game), *amended, *(e.refers for e in later if e.refers))

    def _since(self, game: Game) -> list[int]:
        """The numbers of this entry and the later ones, up to one more than undo reaches."""
        numbers = islice(game.entry_numbers(), limits.UNDO_REACH + 1)
        return [*takewhile(lambda number: number >= self.entry, numbers)]

    def _first(self, game: Game) -> Entry:
        first = game.recall(self.entry)
        if not Viewer.private(game).entry(first):
            if first.kind == Roll.kind and first.by == game.person:
                raise NothingToDo(
                    f"#{first.id} is your private roll, which changed nothing. To undo an earlier "
                    "entry, give its number."
                )
            raise NoEntry(first.id)
        if first.void:
            raise NothingToDo(f"#{first.id} is void already.")
        if first.kind in final_kinds():
            raise Refusal(
                f"#{first.id} is of a kind that cannot be undone ({first.kind}). Use the command "
                "again instead."
            )
        if not game.gm and first.by != game.person:
            raise NotAllowed(f"#{first.id} is someone else's. Only they or a GM can undo it.")
        return first

    def apply(self, game: Game) -> None:
        first = self._first(game)
        if any(each not in game.past for each in self._since(game)):
            raise Refusal(
                f"Some entries after #{first.id} are not in this campaign's log, so it cannot be undone. "
                "Correct it with /gm rule, /quiver set or /gm wound."
            )
        later = [
            e
            for _, e in sorted(game.past.items())
            if e.id > first.id and not e.void and e.kind not in final_kinds()
        ]
        if self.unnumbered and _is_from_before_a_fight(first, later):
            raise Refusal(
                f"#{first.id} is from before the fight began: {_headline(game, first)}. You have done "
                "nothing since that can be undone.",
                Step(f"Undo #{first.id}", (UndoEntry(first.id),)),
            )
        doomed = with_dependents(game, first, later)
        # An attack's own defence and shock are part of it to anyone at the table.
        others = [
            each for each in reversed(doomed[:-1]) if not (each.kind == "answer" and each.refers == first.id)
        ]
        along = tuple(each.id for each in others)

        if not game.gm and not all(_theirs_alone(game, each, later) for each in doomed):
            _ask_gm(game, first, others)
        elif not set(along) <= set(self.along):
            which = listed((f"#{e.id} ({said})" for e in others if (said := _headline(game, e))), most=8)
            raise Refusal(
                f"Later entries depend on #{first.id}: {which}. They would have to be undone too.",
                Step(f"Undo all {len(others) + 1}", (UndoEntry(self.entry, along),)),
            )
        else:
            kept_turns = _undo(game, doomed)
            for entry in (first, *others):
                cite(game, entry.but(void=True), Citation.VOID)
            for who in dict.fromkeys(kept_turns):
                game.emit(TurnNotGivenBack(who), to=sees(who))


def _headline(game: Game, entry: Entry) -> str:
    """Empty if the user may not see the entry."""
    seen = Viewer.private(game).entry(entry)
    return headline(game, seen).removesuffix(".") if seen else ""


def _is_from_before_a_fight(entry: Entry, later: Sequence[Entry]) -> bool:
    """Whether one of the later entries began a fight in its channel."""
    changes = (change for each in later if each.id > entry.id for change in each.changes)
    return any(
        _is_running(each.after, entry.scene) and not _is_running(each.before, entry.scene) for each in changes
    )


def _is_running(row: Row | None, scene: int) -> bool:
    return isinstance(row, Turn) and row.scene == scene and bool(row.round)


def _theirs_alone(game: Game, entry: Entry, later: Sequence[Entry]) -> bool:
    """A player's own deed, with no dice, that nobody else has played on from."""
    character = game.combatant(entry.actor.id, entry.scene) if entry.actor else None
    plays = character.player == game.person if character and character.player else entry.kind == "turn"
    if not plays or entry.by != game.person or entry.rolled:
        return False
    # Someone whom this left with no position could then place themselves anywhere.
    if any(isinstance(each.row, Placed) for each in entry.changes) and _is_from_before_a_fight(entry, later):
        return False
    receivers = {move.to.owner for move in entry.moves} - {entry.actor.id if entry.actor else 0}
    return not any(each.id > entry.id and each.actor and each.actor.id in receivers for each in later)


def _ask_gm(game: Game, first: Entry, others: Sequence[Entry]) -> None:
    if any(
        each.ask == UNDO.name and each.request["entry"] == first.id
        for each in game.rows(Question, game.scene)
    ):
        raise NothingToDo(f"The GM has been asked about #{first.id} already. /status shows what is waiting.")
    game.draft.kind = "request"
    cite(game, first, Citation.UNDO_ASKED)
    for entry in others:
        cite(game, entry, Citation.UNDO_ALONG)
    # The GM agrees only to what this card can show; anything secret is put to them when they click.
    shown = tuple(each.id for each in others if Viewer.public(game).entry(each))
    request = UndoEntry(first.id, shown).as_request()
    game.put(
        Question(
            scene=game.scene, ask=UNDO.name, entry=game.entry, options=(APPROVE, REFUSE), request=request
        )
    )


def _undo(game: Game, doomed: Sequence[Entry]) -> list[Who]:
    """Newest first. Returns those whose turn could not be given back."""
    kept_turns = []
    for entry in doomed:
        for change in reversed(entry.changes):
            address = full_address(change.row)
            if undoes_exactly(entry, change.row) or game.get(*address) == change.after:
                game.write(*address, change.before)
            elif isinstance(change.row, Turn) and entry.actor:
                kept_turns.append(entry.actor)
        for attack in entry.amended:
            game.record(attack)
        game.draft.rewritten[entry.id] = game.recall(entry.id).but(void=True)
    for move in reversal(doomed):
        game.move(move.source, move.to, move.number)

    if len(roster.characters(game).exact) > limits.CHARACTERS:
        raise OverLimit(f"That would leave over {limits.CHARACTERS} characters. Retire one first.")
    involved = {who for entry in doomed for who in entry.involves}
    for combatant in game.every(Combatant):
        if combatant.id in involved:
            _check_quiver(game, combatant, doomed[-1])
    _drop_leftovers(game, {entry.id for entry in doomed})
    return kept_turns


def _check_quiver(game: Game, combatant: Combatant, first: Entry) -> None:
    """It stays within its limits."""
    fighter = roster.fighter_of(game, combatant)
    if _held(game, fighter.id) > _held(game.base, fighter.id):
        try:
            equipment.need_room(fighter, {})
        except OverLimit as refusal:
            raise OverLimit(f"#{first.id} cannot be undone yet. {refusal} Make room first.") from None


def _held(campaign: Campaign, who: int) -> int:
    return sum(tally.total for tally in campaign.quiver(who).values())


def _drop_leftovers(game: Game, voided: set[int]) -> None:
    """A request is never undone itself, so what it left lapses with its entry or its combatant."""
    for each in game.every(Question):
        if each.ask == UNDO.name and each.request["entry"] in voided:
            game.drop(each)
    gone = {each.id for each in game.base.every(Combatant)} - {each.id for each in game.every(Combatant)}
    if gone:
        game.drop(*(row for row in game.all_rows() if row.about in gone))
