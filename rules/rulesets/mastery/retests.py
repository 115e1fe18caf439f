"""Coming out of shock."""

from rules.engine.errors import NothingToDo
from rules.engine.events import Wording
from rules.model.combatant import PRONE, Deed
from rules.model.terms import modifiers
from rules.rulesets.mastery import testing
from rules.rulesets.mastery.checks import CF, CS
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import DEAD, INCAPACITATED, STUNNED, UNCONSCIOUS

RETEST_PENALTY = -20
UNCONSCIOUS_MINUTES = 10


class Retested(Deed, frozen=True, tag="retested"):
    heading, shares_a_line = "Shake it off", False

    was: str
    now: str = ""
    held: str = ""

    def predicate(self, words: Wording) -> str:
        if self.held:
            sinks = "into a coma" if self.held == "coma" else "into extended shock"
            return f"sinks {sinks}, and stays {self.was} until the GM says otherwise"
        if self.now == self.was:
            return f"is still {self.was}"
        if self.now:
            return f"comes round on the ground, {self.now}"
        return "shakes it off" if self.was == STUNNED else "shakes it off, and is prone"


def _retest(fighter: MasteryFighter) -> None:
    """The stunned may try each turn; the others only once."""
    game, was, course = fighter.game, fighter.state, fighter.course
    check = testing.roll(fighter, "shock", modifiers((was, 0 if was == STUNNED else RETEST_PENALTY)))
    held = ""
    if check.passed:
        fighter.end_shock()
        if was != STUNNED:
            fighter.gain(PRONE)
            if check.level != CS:
                fighter.add_shock(state=STUNNED)
                course = fighter.course
    elif was != STUNNED:
        held = "coma" if was == UNCONSCIOUS and check.level == CF else "extended shock"
    if fighter.state:
        game.put(course.but(held=held, tried_in_round=game.turn.round))
    testing.tell(fighter, Retested(fighter.who, was, fighter.state, held), check)


def shake_it_off(fighter: MasteryFighter) -> None:
    state, name = fighter.state, fighter.name
    if fighter.can_rally:
        _retest(fighter)
    elif state in ("", DEAD):
        raise NothingToDo(f"{name} has no shock to shake off.")
    elif fighter.course.held:
        raise NothingToDo(f"{name} has failed their one re-test. Only a GM can end it, with /gm condition.")
    elif state == UNCONSCIOUS:
        raise NothingToDo(
            f"{name} is re-tested after {UNCONSCIOUS_MINUTES} minutes, which a GM lets pass with /gm time."
        )
    elif state == INCAPACITATED:
        raise NothingToDo(f"{name} is re-tested at the end of their next turn.")
    else:
        raise NothingToDo(f"{name} has had their try this round.")


def turn_ends(fighter: MasteryFighter) -> None:
    since = fighter.shock.since
    is_a_later_turn = since is not None and since.entry <= fighter.game.turn.entry
    if fighter.state == INCAPACITATED and not fighter.course.held and is_a_later_turn:
        _retest(fighter)


def minutes_pass(fighter: MasteryFighter, minutes: int) -> None:
    state, course = fighter.state, fighter.course
    if state in ("", DEAD) or course.held:
        return
    if state == UNCONSCIOUS and course.minutes + minutes < UNCONSCIOUS_MINUTES:
        fighter.game.put(course.but(minutes=course.minutes + minutes))
    else:
        _retest(fighter)


def encounter_ends(fighter: MasteryFighter) -> None:
    if fighter.state == STUNNED:
        fighter.end_shock()
