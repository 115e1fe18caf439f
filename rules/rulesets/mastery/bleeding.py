"""Losing blood as time passes, and getting it back."""

from collections.abc import Iterator

from rules.engine.events import Wording
from rules.model.combatant import Deed
from rules.parsing.text import DAY, plural
from rules.rulesets.mastery import testing, treatment
from rules.rulesets.mastery.checks import CS
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import DEAD, FATIGUE_A_POINT, LostBlood, Staunching, Wound
from rules.rulesets.mastery.stretch import Stretch

INTERVAL = 5
"""Minutes between a wound's tests for blood loss."""
A_POINT_RETURNS = 5 * DAY


class Bled(Deed, frozen=True, tag="bled"):
    """Only in entries from format 2, which told each test on a line of its own."""

    shares_a_line = False

    location: str
    points: int = 0
    state: str = ""

    def predicate(self, words: Wording) -> str:
        if not self.points:
            return f"bleeds from the {self.location}, and is none the worse yet"
        lost = f"loses {plural(self.points, 'point')} of blood from the {self.location}: {self.state}"
        return lost if self.state == DEAD else f"{lost}, and +{FATIGUE_A_POINT * self.points} fatigue"


def _counting(fighter: MasteryFighter) -> list[Wound]:
    """The wounds that bleed, and those whose physician has yet to finish their five minutes."""
    game = fighter.game
    return [each for each in fighter.wounds if each.bleeding or game.get(Staunching, fighter.id, each.cause)]


def _next_to_return(fighter: MasteryFighter) -> LostBlood | None:
    losses = fighter.game.rows(LostBlood, fighter.id)
    return max(losses, key=lambda each: (each.minutes, each.follows), default=None)


def due(stretch: Stretch) -> Iterator[int]:
    fighter = stretch.fighter
    for wound in _counting(fighter):
        yield INTERVAL - fighter.course_of(wound).bled_minutes
    if loss := _next_to_return(fighter):
        yield A_POINT_RETURNS - loss.minutes


def elapse(stretch: Stretch, minutes: int) -> None:
    fighter = stretch.fighter
    _regain_blood(fighter, minutes)
    for wound in _counting(fighter):
        course = fighter.course_of(wound)
        is_due = course.bled_minutes + minutes >= INTERVAL
        fighter.game.put(course.but(bled_minutes=0 if is_due else course.bled_minutes + minutes))
        if is_due and wound.bleeding:
            _lose_blood(stretch, wound)
        if fighter.state == DEAD:
            return
        if is_due:
            _finish_staunching(fighter, wound)


def _regain_blood(fighter: MasteryFighter, minutes: int) -> None:
    loss = _next_to_return(fighter)
    if loss is None:
        return
    if loss.minutes + minutes < A_POINT_RETURNS:
        fighter.game.put(loss.but(minutes=loss.minutes + minutes))
    elif loss.points > 1:
        fighter.game.put(loss.but(points=loss.points - 1, minutes=0))
    else:
        fighter.game.drop(loss)


def _lose_blood(stretch: Stretch, wound: Wound) -> None:
    fighter, origin = stretch.fighter, wound.bleeding_as_origin
    check = testing.roll(fighter, "strength", purpose="blood loss")
    points = CS - stretch.note("blood loss", check, wound.location)
    if not points:
        return
    loss = fighter.game.get(LostBlood, fighter.id, origin)
    fighter.game.put(loss.but(points=loss.points + points) if loss else LostBlood(fighter.id, origin, points))
    fighter.add_shock(steps=points, follows=origin)
    stretch.blood_lost += points
    if fighter.state == DEAD:
        stretch.note_death("lost blood")


def _finish_staunching(fighter: MasteryFighter, wound: Wound) -> None:
    game = fighter.game
    if work := game.get(Staunching, fighter.id, wound.cause):
        game.write(Staunching, fighter.id, wound.cause, work.but(tried_by=0) if work.bonus else None)
        if work.stopping:
            treatment.stop(fighter, wound)
