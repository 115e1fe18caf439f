"""The one way into the rules: an action and a game give the next state and a record, or a refusal."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from rules.engine.stored import Frozen
from rules.model.campaign import Campaign
from rules.model.game import Game, Written
from rules.model.log import Change, Entry
from rules.rows import Stock, Undo


class Action(Frozen):
    """What someone asked for, as they typed it."""

    kind: ClassVar[str]
    title: ClassVar[str] = ""
    """The card's heading. It names nobody, so it needs no filter."""
    gm_only: ClassVar[str] = ""
    """The deed, for the refusal, if only a GM may do it."""

    def reads(self, game: Game) -> Iterable[int]:
        """The log entries that it needs, which are not in memory. Asked again once they are loaded."""
        return ()

    def heavy(self, game: Game) -> bool:
        """Whether it may take long enough that the caller should not wait in line for it."""
        return False

    def apply(self, game: Game) -> None:
        raise NotImplementedError


class Done(NamedTuple):
    campaign: Campaign
    entry: Entry
    rewritten: tuple[Entry, ...]
    written: list[Written]


def check_allowed(game: Game, action: Action) -> None:
    if action.gm_only:
        game.need_gm(action.gm_only)


def play(game: Game, action: Action) -> Done:
    check_allowed(game, action)
    action.apply(game)
    action = game.action or action
    written, involves, changes = game.changed(), game.involves, []
    for kind, _, _, was, now in written:
        # Stocks are in the record as moves, which can be reversed in any order.
        if kind is not Stock and kind.undo is not Undo.NEVER:
            changes.append(Change(was, now))
            involves.add(getattr(was or now, "who", 0))
    for shot in game.shots:
        involves.update((shot.shooter.id, shot.target.id, shot.victim.id, *[who.id for who in shot.crowd]))
    entry = Entry(
        id=game.entry,
        kind=game.kind or action.kind,
        title=game.title or action.title,
        by=game.person,
        scene=game.scene,
        encounter=game.base.encounter_of(game.scene),
        actor=game.subject,
        inputs=action.model_dump(mode="json", exclude_defaults=True),
        dice=game.dice.faces,
        rolled=game.rolled or bool(game.dice.faces),
        lines=tuple(game.lines),
        shots=tuple(game.shots),
        changes=tuple(changes),
        moves=tuple(game.moves),
        amended=tuple(game.amended.values()),
        refers=game.refers,
        involves=tuple(sorted(involves - {0})),
    )
    after = Campaign(game.book, game.tables, entry.id)
    return Done(after, entry, tuple(game.rewritten.values()), written)
