"""The one way into the rules: an action and a game give the next state and an entry, or a refusal."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, NamedTuple

import msgspec

from rules.combat.visibility import Viewer
from rules.engine.errors import Stale
from rules.engine.rows import Undo
from rules.engine.stored import Stored, encode
from rules.engine.transaction import Written
from rules.model.ammunition import Move, Stock
from rules.model.attack import Outcome
from rules.model.campaign import Campaign
from rules.model.combatant import Once
from rules.model.game import Game
from rules.model.log import Change, Entry
from rules.parsing.names import Names, fold

_FINAL_KINDS: set[str] = set()
_NAME_GEAR = ("weapon", "ammo", "item")


class Action(Stored, frozen=True, kw_only=True, tag_field="action"):
    """What someone asked for, as they typed it."""

    kind: ClassVar[str]
    """The kind of entry that it makes."""
    gm_only: ClassVar[str] = ""
    """The deed, for the refusal, if only a GM may do it."""
    final: ClassVar[bool] = False
    """Whether its kind of entry can never be undone."""
    safe_options: ClassVar[tuple[str, ...] | None] = None
    """The options that the channel may see typed. An action that declares none is answered privately."""
    number_options: ClassVar[tuple[str, ...]] = ()
    """Further options that are safe, unless they are given for an NPC."""
    when_spent: ClassVar[str] = "That button has been used. Run the command again."

    once: Once | None = None
    """Set by a button that works only once."""

    def __init_subclass__(cls) -> None:
        if cls.final:
            _FINAL_KINDS.add(cls.kind)

    def reads(self, game: Game) -> Iterable[int]:
        """The log entries that it needs, which are not in memory. Asked again once they are loaded."""
        return ()

    def scene_meant(self, game: Game) -> int:
        """The scene that it acts in. It is asked once what it reads has been loaded."""
        return game.scene

    @property
    def is_for_the_user(self) -> bool:
        """Whether its user is shown all of its entry, even what is the GM's alone."""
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
    game: Game
    """As the action left it, in the scene that it acted in."""
    has_secrets: bool
    """Whether the user typed, or may read, something that the channel must not see."""
    for_the_user: bool


def final_kinds() -> tuple[str, ...]:
    """The kinds of entry that cannot be undone."""
    return tuple(sorted(_FINAL_KINDS))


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
    game.draft.kind = action.kind
    action.apply(game)
    game.draft.safe_to_show &= _is_safe_to_show(game, action)


@cache
def _defaults(kind: type[Action]) -> dict[str, object]:
    return {each.name: each.default for each in msgspec.structs.fields(kind) if each.name != "once"}


def _is_safe_to_show(game: Game, action: Action) -> bool:
    """Anyone can read a command's options from a public reply to it."""
    if action.safe_options is None or any(who.hidden for who in game.draft.named):
        return False
    for_npc = any(who.npc for who in game.draft.actors)
    safe = action.safe_options if for_npc else action.safe_options + action.number_options
    for option, default in _defaults(type(action)).items():
        value = getattr(action, option)
        if not value or value == default:
            continue
        if option not in safe or (option in _NAME_GEAR and _names_secret_gear(game, value)):
            return False
    return True


def _names_secret_gear(game: Game, text: str) -> bool:
    secrets = game.catalogue.secrets
    if not (game.gm and secrets):
        return False
    names = Names((name, name) for name in secrets)
    return any(names.near(part) for part in text.split(",")) or any(
        fold(name) in fold(text) for name in secrets
    )


def _tells_the_gm_more(game: Game, entry: Entry) -> bool:
    """Whether there is more than NPCs' rolls, which Details has."""
    public = Viewer.public(game)
    if any(each.audience < public.narrowest for each in entry.events):
        return True
    return any(
        (attack.victim.hidden and attack.outcome is Outcome.HIT)
        or any(each.needed_to_answer and each.audience < public.narrowest for each in attack.result.events)
        for attack in entry.attacks
    )


def play(game: Game, action: Action) -> Done:
    game = game.in_scene(action.scene_meant(game))
    perform(game, action)
    written, changes = game.changed(), []
    for kind, _, _, before, after in written:
        # Stocks are in the entry as moves, which can be reversed in any order.
        if kind is not Stock and kind.undo is not Undo.NEVER:
            changes.append(change := Change(before, after))
            game.draft.involves.add(change.row.about)
    entry = Entry(
        id=game.entry,
        kind=game.draft.kind,
        time=game.now,
        by=game.person,
        scene=game.scene if game.draft.attacks else game.typed_in,
        encounter=game.base.encounter_of(game.scene),
        actor=game.draft.subject,
        request=game.draft.request,
        rolled=game.draft.rolled or bool(game.dice.thrown),
        events=tuple(game.events),
        attacks=tuple(game.draft.attacks),
        changes=tuple(changes),
        moves=tuple([Move(source, to, number) for (source, to), number in game.draft.moved.items()]),
        amended=tuple(game.draft.amended.values()),
        refers=game.draft.refers,
        involves=tuple(sorted(game.draft.involves - {0})),
    )
    return Done(
        campaign=Campaign(game.book, game.tables, entry.id),
        entry=entry,
        rewritten=tuple(game.draft.rewritten.values()),
        written=written,
        game=game,
        has_secrets=not game.draft.safe_to_show or (game.gm and _tells_the_gm_more(game, entry)),
        for_the_user=action.is_for_the_user,
    )
