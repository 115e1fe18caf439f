"""The one way into the rules: an action and a draft give the next state and a record, or a refusal."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from rules.campaign import Campaign
from rules.draft import Draft, Written
from rules.model import Frozen
from rules.record import Change, Entry
from rules.rows import Stock, Undo


class Action(Frozen):
    """What someone asked for, as they typed it."""

    kind: ClassVar[str]
    title: ClassVar[str] = ""
    """The card's heading. It names nobody, so it needs no filter."""
    gm_only: ClassVar[str] = ""
    """The deed, for the refusal, if only a GM may do it."""

    def reads(self, draft: Draft) -> Iterable[int]:
        """The log entries that it needs, which are not in memory. Asked again once they are loaded."""
        return ()

    def heavy(self, draft: Draft) -> bool:
        """Whether it may take long enough that the caller should not wait in line for it."""
        return False

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


class Done(NamedTuple):
    campaign: Campaign
    entry: Entry
    rewritten: tuple[Entry, ...]
    written: list[Written]


def check_allowed(draft: Draft, action: Action) -> None:
    if action.gm_only:
        draft.need_gm(action.gm_only)


def play(draft: Draft, action: Action) -> Done:
    check_allowed(draft, action)
    action.apply(draft)
    action = draft.action or action
    written, involves, changes = draft.changed(), draft.involves, []
    for kind, _, _, was, now in written:
        # Stocks are in the record as moves, which can be reversed in any order.
        if kind is not Stock and kind.undo is not Undo.NEVER:
            changes.append(Change(was, now))
            involves.add(getattr(was or now, "who", 0))
    for shot in draft.shots:
        involves.update((shot.shooter.id, shot.target.id, shot.victim.id, *[who.id for who in shot.crowd]))
    entry = Entry(
        id=draft.entry,
        kind=draft.kind or action.kind,
        title=draft.title or action.title,
        by=draft.person,
        scene=draft.scene,
        encounter=draft.base.encounter_of(draft.scene),
        actor=draft.subject,
        inputs=action.model_dump(mode="json", exclude_defaults=True),
        dice=draft.dice.faces,
        rolled=draft.rolled or bool(draft.dice.faces),
        lines=tuple(draft.lines),
        shots=tuple(draft.shots),
        changes=tuple(changes),
        moves=tuple(draft.moves),
        amended=tuple(draft.amended.values()),
        refers=draft.refers,
        involves=tuple(sorted(involves - {0})),
    )
    after = Campaign(draft.book, draft.tables, entry.id)
    return Done(after, entry, tuple(draft.rewritten.values()), written)
