"""Standing modifiers, such as fog."""

from typing import Literal

from rules.actions.action import Action
from rules.combat import roster
from rules.combat.turns import set_timer
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit, Refusal
from rules.engine.events import Wording
from rules.model.combatant import NOBODY, Deed, Ref, Who, sees
from rules.model.encounter import Modifier
from rules.model.game import Game
from rules.parsing.names import fold
from rules.parsing.text import plural, read_name, signed

On = Literal["channel", "shooter", "target"]

_ATTACKS = {"channel": "every attack here", "shooter": "their attacks", "target": "attacks on them"}
THE_ENCOUNTER = NOBODY.but(name="The encounter")


class ModifierSet(Deed, frozen=True, tag="modifier_set"):
    heading = "Standing modifier"

    name: str
    on: On
    value: int = 0
    """0 if it has ended."""
    rounds: int = 0

    def predicate(self, words: Wording) -> str:
        if not self.value:
            return f"no longer has {self.name} on {_ATTACKS[self.on]}"
        lasting = f" for {plural(self.rounds, 'round')}" if self.rounds else ""
        return f"has {self.name} {signed(self.value)} on {_ATTACKS[self.on]}{lasting}"


def end_modifier(game: Game, modifier: Modifier) -> None:
    game.drop(modifier)
    set_timer(game, None, who=modifier.who, modifier=modifier.id)


class SetModifier(Action, frozen=True, tag="set_modifier"):
    kind, gm_only = "modifier", "set standing modifiers"
    safe_options = ("name", "value", "shooter", "target", "rounds")

    name: str
    value: int
    """0 removes it."""
    shooter: Ref | None = None
    target: Ref | None = None
    rounds: int | None = None

    def apply(self, game: Game) -> None:
        if self.shooter and self.target:
            raise Refusal("A standing modifier is on a shooter or on a target. Give one of them, or neither.")
        if self.rounds is not None and not self.value:
            raise Refusal("A value of 0 removes the modifier now. Leave out rounds.")
        if whom := self.shooter or self.target:
            on: On = "shooter" if self.shooter else "target"
            roster.each_of(roster.several(game, whom), lambda each: self._set(game, each.who, on))
        else:
            self._set(game, THE_ENCOUNTER, "channel")

    def _set(self, game: Game, who: Who, on: On) -> None:
        name, value = read_name(self.name), limits.modifier(self.value)
        there = [each for each in game.rows(Modifier, game.scene) if (each.who, each.on) == (who.id, on)]
        same = next((each for each in there if fold(each.name) == fold(name)), None)
        if same:
            end_modifier(game, same)
        elif not value:
            raise NothingToDo(f"There is no standing modifier called {name} there. /status lists them.")
        elif len(there) >= limits.MODIFIERS:
            raise OverLimit(
                f"{limits.MODIFIERS} standing modifiers in one place is the most. A value of 0 removes one."
            )
        if value:
            game.put(modifier := Modifier(game.scene, game.new_id(), name, value, on, who.id))
            set_timer(game, self.rounds, who=who.id, modifier=modifier.id)
        game.emit(ModifierSet(who, name, on, value, self.rounds or 0), to=sees(who))
