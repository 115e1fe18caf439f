"""The one way into the rules: an action and a game give the next state and an entry, or a refusal."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

import msgspec

from rules.combat import roster
from rules.engine.errors import Refusal, Stale
from rules.engine.rows import Undo
from rules.engine.stored import Stored, encode
from rules.engine.transaction import Written
from rules.model.ammunition import Move, Stock
from rules.model.campaign import Campaign
from rules.model.combatant import Once
from rules.model.game import Game
from rules.model.log import Change, Entry

_FEW = 10


class Action(Stored, frozen=True, kw_only=True, tag_field="action"):
    """What someone asked for, as they typed it."""

    kind: ClassVar[str]
    """The kind of entry that it makes."""
    gm_only: ClassVar[str] = ""
    """The deed, for the refusal, if only a GM may do it."""
    when_spent: ClassVar[str] = "That button has been used. Run the command again."

    once: Once | None = None
    """Set by a button that works only once."""

    def reads(self, game: Game) -> Iterable[int]:
        """The log entries that it needs, which are not in memory. Asked again once they are loaded."""
        return ()

    def heavy(self, game: Game) -> bool:
        """Whether it may take long enough that other campaigns should not wait for it."""
        character = getattr(self, "character", None)
        with suppress(Refusal):
            return isinstance(character, str | tuple) and len(roster.actors(game, character)) > _FEW
        return False

    def apply(self, game: Game) -> None:
        raise NotImplementedError

    def as_request(self) -> dict[str, Any]:
        """Its fields, as they will read back from the entry or question that keeps them."""
        fields: dict[str, Any] = msgspec.json.decode(encode(self.but(once=None)))
        return fields


class Done(NamedTuple):
    campaign: Campaign
    entry: Entry
    rewritten: tuple[Entry, ...]
    written: list[Written]


def check_allowed(game: Game, action: Action) -> None:
    if action.gm_only:
        game.need_gm(action.gm_only)


def perform(game: Game, action: Action) -> None:
    """Carry an action out as part of this entry, which takes its kind."""
    check_allowed(game, action)
    if action.once:
        if game.is_spent(action.once):
            raise Stale(action.when_spent)
        game.put(action.once.pressed_at(game.entry))
    game.kind = action.kind
    action.apply(game)


def play(game: Game, action: Action) -> Done:
    perform(game, action)
    written, changes = game.changed(), []
    for kind, _, _, before, after in written:
        # Stocks are in the entry as moves, which can be reversed in any order.
        if kind is not Stock and kind.undo is not Undo.NEVER:
            changes.append(change := Change(before, after))
            game.involves.add(change.row.about)
    entry = Entry(
        id=game.entry,
        kind=game.kind,
        time=game.now,
        by=game.person,
        scene=game.scene if game.attacks else game.typed_in,
        encounter=game.base.encounter_of(game.scene),
        actor=game.subject,
        request=game.request,
        rolled=game.rolled or bool(game.dice.thrown),
        events=tuple(game.events),
        attacks=tuple(game.attacks),
        changes=tuple(changes),
        moves=tuple([Move(source, to, number) for (source, to), number in game.moved.items()]),
        amended=tuple(game.amended.values()),
        refers=game.refers,
        involves=tuple(sorted(game.involves - {0})),
    )
    return Done(Campaign(game.book, game.tables, entry.id), entry, tuple(game.rewritten.values()), written)
