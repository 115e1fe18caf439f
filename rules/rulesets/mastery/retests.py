"""Coming out of shock: the re-test, and extended shock or a coma for those who fail it."""

import math
from collections.abc import Iterator

from rules.engine.errors import NothingToDo
from rules.engine.events import Wording
from rules.model.combatant import PRONE, Condition, Deed
from rules.model.terms import modifiers
from rules.parsing.text import DAY, HOUR
from rules.rulesets.mastery import healing, testing
from rules.rulesets.mastery.checks import CF, CS, Check
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import CURED, DEAD, INCAPACITATED, STATES, STUNNED, UNCONSCIOUS, ShockCourse
from rules.rulesets.mastery.states import ShockAffliction
from rules.rulesets.mastery.stretch import Stretch

RETEST_PENALTY = -20
UNCONSCIOUS_MINUTES = 10
EXTENDED_SHOCK, COMA = "extended shock", "coma"

_EXTENDED_SHOCK_INTERVAL = 4 * HOUR
_EXTENDED_SHOCK_RATE, _AFTER_CRITICAL_FAILURE = 5, 4
_COMA_RATE, _COMA_RATE_WITH_NO_WOUND = 12, 3


class Retested(Deed, frozen=True, tag="retested"):
    heading, shares_a_line = "Shake it off", False

    was: str
    now: str = ""
    held: str = ""

    def predicate(self, words: Wording) -> str:
        if self.held:
            sinks = "into a coma" if self.held == "coma" else "into extended shock"
            return f"sinks {sinks}, and stays {self.was} until it passes"
        if self.now == self.was:
            return f"is still {self.was}"
        if self.now:
            return f"comes round on the ground, {self.now}"
        return "shakes it off" if self.was == STUNNED else "shakes it off, and is prone"


def _origin(fighter: MasteryFighter) -> str:
    since = fighter.shock.since
    return since.as_origin if since else ""


def _come_round(fighter: MasteryFighter, *, stunned: bool = False) -> None:
    """Where they lay. That, and being stunned, still belong to whatever put them there."""
    origin = _origin(fighter)
    fighter.end_shock()
    if not fighter.has(PRONE):
        fighter.game.put(Condition(fighter.id, PRONE, scene=fighter.game.scene, follows=origin))
    if stunned:
        fighter.add_shock(state=STUNNED, follows=origin)


def _coma_rate(fighter: MasteryFighter) -> int:
    for wound in fighter.wounds:
        if wound.cause == fighter.course.since and (at := fighter.stats.body.locations.get(wound.location)):
            return max(1, _COMA_RATE - at.shock - wound.level)
    return _COMA_RATE_WITH_NO_WOUND


def held_rate(fighter: MasteryFighter) -> int:
    """The Healing Rate of their extended shock or coma. Until a test moves it, it is the starting one."""
    course = fighter.course
    return course.rate or (_coma_rate(fighter) if course.held == COMA else _EXTENDED_SHOCK_RATE)


def _retest(fighter: MasteryFighter) -> Check:
    """The stunned may try each turn; the others only once."""
    game, was, course = fighter.game, fighter.state, fighter.course
    check = testing.roll(fighter, "shock", modifiers((was, 0 if was == STUNNED else RETEST_PENALTY)))
    if check.passed and was == STUNNED:
        fighter.end_shock()
    elif check.passed:
        _come_round(fighter, stunned=check.level != CS)
    elif was == UNCONSCIOUS and check.level == CF:
        game.put(course.but(held=COMA, minutes=0, rate=_coma_rate(fighter)))
    elif was != STUNNED:
        rate = _AFTER_CRITICAL_FAILURE if check.level == CF else _EXTENDED_SHOCK_RATE
        game.put(course.but(held=EXTENDED_SHOCK, minutes=0, rate=rate))
    if fighter.state:
        game.put(fighter.course.but(tried_in_round=game.turn.round))
    return check


def _retest_and_tell(fighter: MasteryFighter) -> None:
    was = fighter.state
    check = _retest(fighter)
    testing.tell(fighter, Retested(fighter.who, was, fighter.state, fighter.course.held), check)


def shake_it_off(fighter: MasteryFighter) -> None:
    state, name = fighter.state, fighter.name
    if fighter.can_rally():
        _retest_and_tell(fighter)
    elif state in ("", DEAD):
        raise NothingToDo(f"{name} has no shock to shake off.")
    elif fighter.course.held:
        raise NothingToDo(f"{name} has failed their one re-test. Now it takes time: /gm time lets it pass.")
    elif fighter.is_timed:
        raise NothingToDo(f"{name} is {state} until its rounds run out.")
    elif state == UNCONSCIOUS:
        raise NothingToDo(
            f"{name} is re-tested after {UNCONSCIOUS_MINUTES} minutes, which a GM lets pass with /gm time."
        )
    else:
        raise NothingToDo(f"{name} tries to shake it off at the end of their next turn.")


def turn_ends(fighter: MasteryFighter) -> None:
    """The turn in which the shock came is not their next."""
    (state, since), turn = fighter.shock, fighter.game.turn
    if state not in (STUNNED, INCAPACITATED) or since is None or since.entry > turn.entry:
        return
    if not (fighter.course.held or fighter.is_timed or fighter.course.tried_in_round == turn.round):
        _retest_and_tell(fighter)


def encounter_ends(fighter: MasteryFighter) -> None:
    for state in STATES:
        if timer := fighter.timer(state):
            ShockAffliction(fighter, state).expire(timer.entry)
    if fighter.state == STUNNED:
        fighter.end_shock()


def interval(course: ShockCourse, state: str) -> int:
    """Minutes from one test to the next. Outside a fight, the stunned have a try each minute."""
    if course.held:
        return course.days * DAY if course.held == COMA else _EXTENDED_SHOCK_INTERVAL
    return UNCONSCIOUS_MINUTES if state == UNCONSCIOUS else 1


def _is_in_shock(fighter: MasteryFighter) -> bool:
    return fighter.state not in ("", DEAD) and not fighter.is_timed


def could_die(fighter: MasteryFighter, minutes: int) -> bool:
    """Whether the worst dice would kill them in that time, by extended shock or a coma."""
    state, course = fighter.state_with_waiting, fighter.course
    if state not in (INCAPACITATED, UNCONSCIOUS) or (fighter.is_timed and state == fighter.state):
        return False
    if state != fighter.state:
        course = ShockCourse(fighter.id, "")
    # A coma's days may be still to roll.
    next_test = interval(course.but(days=max(1, course.days)), state) - course.minutes
    if course.held:
        between = DAY if course.held == COMA else _EXTENDED_SHOCK_INTERVAL
        return minutes >= next_test + between * (_tests_to_die(held_rate(fighter)) - 1)
    # For the unconscious a Critical Failure is a coma, which is slower.
    rate = _EXTENDED_SHOCK_RATE if state == UNCONSCIOUS else _AFTER_CRITICAL_FAILURE
    return minutes >= next_test + _EXTENDED_SHOCK_INTERVAL * _tests_to_die(rate)


def _tests_to_die(rate: int) -> int:
    return math.ceil(rate / -healing.RATE_MOVES[CF])


def due(stretch: Stretch) -> Iterator[int]:
    """A coma's d10 days are rolled here, when they are first needed."""
    fighter = stretch.fighter
    if _is_in_shock(fighter):
        if fighter.course.held == COMA and not fighter.course.days:
            fighter.game.put(fighter.course.but(days=fighter.game.dice.fresh("coma days", 10)))
        yield interval(fighter.course, fighter.state) - fighter.course.minutes


def elapse(stretch: Stretch, minutes: int) -> None:
    fighter = stretch.fighter
    if not _is_in_shock(fighter):
        return
    course = fighter.course
    if course.minutes + minutes < interval(course, fighter.state):
        fighter.game.put(course.but(minutes=course.minutes + minutes))
    elif course.held:
        _test_held(stretch)
    else:
        stretch.note("shock", _retest(fighter))


def _test_held(stretch: Stretch) -> None:
    fighter = stretch.fighter
    course, rate = fighter.course, held_rate(fighter)
    fatigue = () if course.held == COMA else modifiers(*fighter.stats.less_fatigue())
    rate += healing.RATE_MOVES[stretch.note(course.held, healing.roll(fighter, rate, course.held, fatigue))]
    if rate >= CURED:
        _come_round(fighter)
    elif rate > 0:
        fighter.game.put(course.but(rate=rate, minutes=0, days=0))
    else:
        fighter.add_shock(state=DEAD, follows=_origin(fighter), only_after=fighter.state)
        stretch.note_death(course.held)
