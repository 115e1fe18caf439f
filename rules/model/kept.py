"""Working something out about a combatant once, and not again until they change."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

from rules.model.game import Game


class _Someone(Protocol):
    game: Game
    id: int


S = TypeVar("S", bound=_Someone)
T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")


def kept(work_out: Callable[[S], T]) -> Callable[[S], T]:
    """For an answer that follows from the catalogue, the settings and the rows that are grouped by them.

    Those are their sheet, weapons, habits, wounds and conditions. It must not follow from their ammunition,
    their last distances, their name or what is placed in a scene. The answer outlasts the action, so it must
    hold no `Fighter`, and nobody may change it.
    """

    @wraps(work_out)
    def look_up(fighter: S) -> T:
        game = fighter.game
        try:
            found: T = game.kept[fighter.id][game.scene][work_out]
        except KeyError:
            pass
        else:
            return found
        found = game.kept.setdefault(fighter.id, {}).setdefault(game.scene, {})[work_out] = work_out(fighter)
        return found

    return look_up


def kept_for(work_out: Callable[[S, *Inputs], T]) -> Callable[[S, *Inputs], T]:
    """The same for a function of more than the combatant, whose other inputs have few values."""

    @wraps(work_out)
    def look_up(fighter: S, *inputs: *Inputs) -> T:
        answers, key = _answers_with_inputs(fighter), (work_out, inputs)
        found: T | None = answers.get(key)
        if found is None:
            found = answers[key] = work_out(fighter, *inputs)
        return found

    return look_up


@kept
def _answers_with_inputs(fighter: _Someone) -> dict[Hashable, Any]:
    return {}
