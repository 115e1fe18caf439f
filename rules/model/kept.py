"""Working something out about a combatant once, and not again until they change."""

from collections.abc import Callable
from functools import wraps
from typing import Protocol, TypeVar

from rules.model.game import Game


class _Someone(Protocol):
    game: Game
    id: int


S = TypeVar("S", bound=_Someone)
T = TypeVar("T")


def kept(work_out: Callable[[S], T]) -> Callable[[S], T]:
    """For an answer that follows from the catalogue, the settings and the rows that are grouped by them.

    Those are their sheet, quiver, habits, wounds and conditions, but not their name or what is placed in a
    scene. The answer outlasts the action, so it must hold no `Fighter`, and nobody may change it.
    """

    @wraps(work_out)
    def look_up(fighter: S) -> T:
        game = fighter.game
        answers, key = game.kept.get(fighter.id), (work_out, game.scene)
        if answers is None:
            answers = game.kept[fighter.id] = {}
        found: T | None = answers.get(key)
        if found is None:
            found = answers[key] = work_out(fighter)
        return found

    return look_up
