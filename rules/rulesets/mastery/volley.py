"""Where a lobbed shaft comes down, and whom it finds there."""

import math
from collections.abc import Collection
from functools import lru_cache

from rules.engine.dice import Throw
from rules.model.game import Game
from rules.parsing.dice import read_throw
from rules.parsing.distance import Point
from rules.rows import Position
from rules.rulesets.mastery.tests import Level
from rules.shot import Shot

CLOCK = 12
_SCATTER = {
    Level.CRITICAL_SUCCESS.value: "scatter_critical",
    Level.MARGINAL_SUCCESS.value: "scatter_success",
    Level.MARGINAL_FAILURE.value: "scatter_failure",
}


def scatter(game: Game, level: int) -> Throw | None:
    """On a Critical Failure nothing lands."""
    return read_throw(str(game.setting(_SCATTER[level]))) if level in _SCATTER else None


def fall(shot: Shot, steps: int, hour: int) -> Point:
    """12 o'clock is long and 6 is short, as the shooter sees it."""
    lob = shot.lob
    assert lob is not None
    feet = max(0, steps) * max(1, math.ceil(shot.distance / max(1, shot.missile.reach)))
    bearing = math.atan2(lob.mark[1] - lob.origin[1], lob.mark[0] - lob.origin[0]) - hour * math.tau / CLOCK
    return round(lob.mark[0] + feet * math.cos(bearing), 6), round(lob.mark[1] + feet * math.sin(bearing), 6)


@lru_cache(maxsize=1)
def _squares() -> list[tuple[int, int]]:
    """Squares around the place, nearest first: enough for the largest encounter."""
    around = range(-9, 10)
    return sorted(((x, y) for x in around for y in around), key=lambda at: (math.hypot(*at), at))


def _places(rows: Collection[Position]) -> dict[int, Point]:
    return {row.who: row.at for row in rows}


def standing(game: Game, shot: Shot) -> dict[int, Point]:
    """Who is where, the shooter aside: by position, or else on a grid around the place."""
    lob = shot.lob
    assert lob is not None
    found = dict(game.derive(Position, game.scene, _places)) if lob.mapped else {}
    if shot.target.id:
        found.setdefault(shot.target.id, lob.mark)
    grid = game.number("crowd_grid")
    unplaced = [who.id for who in shot.crowd if who.id not in found]
    for who, (x, y) in zip(unplaced, _squares()[bool(shot.target.id) :], strict=False):
        found[who] = (lob.mark[0] + x * grid, lob.mark[1] + y * grid)
    found.pop(shot.shooter.id, None)
    return found


def nearest(places: dict[int, Point], fell: Point, radius: int, target: int) -> int:
    """Whom a shaft finds, or 0. The target is found first among equals."""
    x, y = fell
    close = [
        (round(math.dist(at, fell), 4), who != target, who)
        for who, at in places.items()
        if abs(at[0] - x) <= radius + 1 and abs(at[1] - y) <= radius + 1
    ]
    gap, _, who = min(close, default=(math.inf, False, 0))
    return who if gap <= radius else 0
