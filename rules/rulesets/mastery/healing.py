"""Healing Rates, and the tests by which wounds heal, or are infected and cured, as days pass."""

from collections.abc import Iterator

from rules.model.terms import Term, Terms
from rules.parsing.text import DAY
from rules.rulesets.mastery import treatment
from rules.rulesets.mastery.checks import CF, CS, MF, MS, Check
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import CURED, WORST, Wound, WoundCourse, severity
from rules.rulesets.mastery.stretch import Stretch

INTERVAL = 5 * DAY
HEALED_AT_ONCE = CURED + 1

_RATES = (
    {CF: 4, MF: 5, MS: 6, CS: HEALED_AT_ONCE},
    {CF: 3, MF: 4, MS: 5, CS: 6},
    {CF: 2, MF: 3, MS: 4, CS: 5},
)
"""For a minor, a serious and a grievous wound, by the level of the physician's test."""
_LEVELS_HEALED = {CF: 0, MF: 0, MS: 1, CS: 2}
RATE_MOVES = {CF: -2, MF: -1, MS: 1, CS: 2}
"""For an infection, extended shock or a coma."""


def rate_after_treatment(injury: int, level: int) -> int:
    return _RATES[severity(injury)][level]


def rate_of(wound: Wound) -> int:
    """An untreated wound counts as treated with a Critical Failure, before any of it had healed."""
    return wound.rate or rate_after_treatment(min(WORST, wound.level + wound.healed), CF)


def roll(fighter: MasteryFighter, rate: int, purpose: str, more: Terms = ()) -> Check:
    chance = Term("Healing Base × Rate", fighter.stats.healing_base * rate)
    return Check((chance, *more), fighter.game.dice.fresh(purpose, 100))


def due(stretch: Stretch) -> Iterator[int]:
    for wound in stretch.fighter.wounds:
        yield INTERVAL - stretch.fighter.course_of(wound).minutes


def elapse(stretch: Stretch, minutes: int) -> None:
    fighter = stretch.fighter
    courses = [(wound, fighter.course_of(wound)) for wound in fighter.wounds]
    is_infected = any(course.infection for _, course in courses)
    for wound, course in courses:
        is_due = course.minutes + minutes >= INTERVAL
        later = course.but(minutes=0 if is_due else course.minutes + minutes)
        fighter.game.put(later)
        if is_due and course.infection:
            _test_infection(stretch, wound, later)
        elif is_due and not is_infected:
            _test_healing(stretch, wound, later)


def _test_healing(stretch: Stretch, wound: Wound, course: WoundCourse) -> None:
    fighter, rate = stretch.fighter, rate_of(wound)
    level = stretch.note("healing", roll(fighter, rate, "healing"), wound.location)
    if _LEVELS_HEALED[level]:
        treatment.lower(fighter, wound, _LEVELS_HEALED[level])
    elif level == CF and not wound.clean and rate + 1 < CURED:
        fighter.game.put(course.but(infection=rate + 1))
        stretch.infected.add(wound.cause)


def _test_infection(stretch: Stretch, wound: Wound, course: WoundCourse) -> None:
    """Its rate stops at 1: whether it kills is left to the GM."""
    fighter = stretch.fighter
    level = stretch.note("infection", roll(fighter, course.infection, "infection"), wound.location)
    rate = course.infection + RATE_MOVES[level]
    fighter.game.put(course.but(infection=0 if rate >= CURED else max(1, rate)))
    stretch.infected.add(wound.cause)
