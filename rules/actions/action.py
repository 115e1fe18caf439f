"""What every action has, and carrying one out."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, ClassVar

import msgspec

from rules.combat.preparation import scene_here
from rules.engine.errors import NotAllowed, Stale
from rules.engine.stored import Stored, encode
from rules.model.combatant import Once
from rules.model.game import Game
from rules.model.part import Part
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
    needs: ClassVar[Mapping[str, type[Part]]] = {}
    """The options that are refused in rules that lack a part."""
    when_spent: ClassVar[str] = "That button has been used. Run the command again."

    once: Once | None = None
    """Set by a button that works only once."""

    def __init_subclass__(cls) -> None:
        if cls.final:
            _FINAL_KINDS.add(cls.kind)

    @property
    def uses_the_turn(self) -> bool:
        """Whether a turn that is played by buttons ends with it."""
        return False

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

    def check(self, game: Game) -> None:
        """Refuse if `apply` would, and change nothing. One that is often offered has a quicker way."""
        perform(game.trial(), self)

    def apply(self, game: Game) -> None:
        raise NotImplementedError

    def as_request(self) -> dict[str, Any]:
        """Its fields, as they will read back from the entry or question that keeps them."""
        fields: dict[str, Any] = msgspec.json.decode(encode(self.but(once=None)))
        return fields


def final_kinds() -> tuple[str, ...]:
    """The kinds of entry that cannot be undone."""
    return tuple(sorted(_FINAL_KINDS))


def check_allowed(game: Game, action: Action) -> None:
    if action.gm_only:
        game.need_gm(action.gm_only)
    # What cannot be undone, such as having one's name erased, is no part of play.
    if not (game.gm or action.final) and scene_here(game).private:
        raise NotAllowed("A GM keeps this channel for preparing. Play in another, or ask them to open it.")


def check_parts(game: Game, action: Action) -> None:
    for option, kind in action.needs.items():
        value = getattr(action, option)
        if value is not None and value is not False and value != "":
            game.need(kind, option)


def perform(game: Game, action: Action) -> None:
    """Carry an action out as part of this entry, which takes its kind."""
    check_allowed(game, action)
    check_parts(game, action)
    if action.once:
        if game.is_spent(action.once):
            raise Stale(action.when_spent)
        game.put(action.once.pressed_at(game.entry))
    game.draft.kind = action.kind
    action.apply(game)
    game.draft.safe_to_show = game.draft.safe_to_show and _is_safe_to_show(game, action)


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
    names = Names.of(secrets)
    return any(names.near(part) for part in text.split(",")) or any(
        fold(name) in fold(text) for name in secrets
    )
