"""Resting away the fatigue on a sheet. All the time that a GM lets pass counts as rest."""

from collections.abc import Iterator

from rules.parsing.text import DAY, HOUR, NIGHT
from rules.rulesets.mastery.rows import Resting
from rules.rulesets.mastery.stretch import Stretch

_REST_MINUTES, _A_REST, _A_SLEEP = 10, 5, 15


def _minutes_until(mark: int, now: int, period: int) -> int:
    return (mark - now) % period or period


def _resting(stretch: Stretch) -> Resting:
    return stretch.fighter.game.get(Resting, stretch.fighter.id) or Resting(stretch.fighter.id)


def due(stretch: Stretch) -> Iterator[int]:
    if stretch.fighter.stat("fatigue") > 0:
        yield _minutes_until(_REST_MINUTES, _resting(stretch).minutes, HOUR)
        yield _minutes_until(NIGHT, stretch.now, DAY)


def elapse(stretch: Stretch, minutes: int) -> None:
    fighter = stretch.fighter
    fatigue = fighter.stat("fatigue")
    if fatigue <= 0:
        return
    resting = _resting(stretch)
    resting = resting.but(minutes=(resting.minutes + minutes) % HOUR)
    if resting.minutes == _REST_MINUTES:
        fatigue -= _A_REST
    if stretch.now % DAY == NIGHT:
        fatigue -= _A_SLEEP
    fighter.change_sheet(stats=fighter.sheet.stats | {"fatigue": max(0, fatigue)})
    fighter.game.write(Resting, fighter.id, 0, resting if fatigue > 0 else None)
