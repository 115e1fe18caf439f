"""Losing blood as time passes, and staunching a wound."""

from collections.abc import Sequence

from rules.engine import limits
from rules.engine.errors import NothingToDo
from rules.engine.events import Event, Wording
from rules.model.combatant import Deed, Who, knows_numbers_of, sees
from rules.model.terms import Terms, modifiers
from rules.parsing.text import plural
from rules.rulesets.mastery import retests, testing, treatment
from rules.rulesets.mastery.checks import CF, CS, MF, MS
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import DEAD, Staunching, Wound

INTERVAL = 5
"""Minutes between tests for blood loss."""
FATIGUE_A_POINT, SECOND_TRY_BONUS = 5, 10

_STAUNCHED = {
    CF: "the bleeding goes on",
    MF: f"the bleeding goes on, but the next try has +{SECOND_TRY_BONUS}",
    MS: "it will stop after the next test for blood loss",
    CS: "it stops now",
}


class Bled(Deed, frozen=True, tag="bled"):
    shares_a_line = False

    location: str
    points: int = 0
    state: str = ""

    def predicate(self, words: Wording) -> str:
        if not self.points:
            return f"bleeds from the {self.location}, and is none the worse yet"
        lost = f"loses {plural(self.points, 'point')} of blood from the {self.location}: {self.state}"
        return lost if self.state == DEAD else f"{lost}, and +{FATIGUE_A_POINT * self.points} fatigue"


class StaunchTried(Event, frozen=True, tag="staunch_tried"):
    heading = "Staunch"

    physician: Who
    patient: Who
    location: str
    level: int = 0

    def text(self, words: Wording) -> str:
        whose = "their own" if self.patient.id == self.physician.id else f"{self.patient.name}'s"
        return f"{self.physician.name} works on {whose} {self.location}: {_STAUNCHED[self.level]}."


def staunch(physician: MasteryFighter, patient: MasteryFighter, location: str, modifier: Terms) -> None:
    """Between two tests for blood loss a physician has one try, and a wound has one."""
    game = physician.game
    if patient.state == DEAD:
        raise NothingToDo(f"{patient.name} is dead.")
    wounds = treatment.wounds_at(patient, location, bleeding=True)
    works = (
        game.get(Staunching, patient.id, each.cause) or Staunching(patient.id, each.cause) for each in wounds
    )
    untried = [(wound, work) for wound, work in zip(wounds, works, strict=True) if not work.tried_by]
    wait = f"The next try comes after {INTERVAL} minutes, which a GM lets pass with /gm time."
    if not untried:
        raise NothingToDo(f"{patient.name}'s bleeding has been worked on already. {wait}")
    if any(each.tried_by == physician.id for each in game.every(Staunching)):
        raise NothingToDo(f"{physician.name} has had their try. {wait}")

    wound, work = untried[0]
    bonus = modifiers(("last try", SECOND_TRY_BONUS if work.bonus else 0))
    check = testing.roll(physician, "physician", bonus + modifier)
    audience = sees(physician.who, patient.who)
    game.emit(StaunchTried(physician.who, patient.who, wound.location, check.level), to=audience)
    game.emit(Checked(check), to=min(audience, knows_numbers_of(physician.who)))
    if check.level == CS:
        treatment.stop(patient, wound.cause)
    game.put(work.but(tried_by=physician.id, bonus=check.level == MF, stopping=check.level == MS))


def pass_time(fighters: Sequence[MasteryFighter], since: int, minutes: int) -> None:
    """In steps that end at each test for blood loss."""
    now, end = since, since + minutes
    while now < end and fighters:
        step = min(INTERVAL - now % INTERVAL, end - now)
        now += step
        for fighter in fighters:
            retests.minutes_pass(fighter, step)
            if now % INTERVAL == 0:
                _bleed(fighter)
        if now % INTERVAL == 0:
            fighters = [
                each
                for each in fighters
                if each.bleeding or (each.state not in ("", DEAD) and not each.course.held)
            ]


def _bleed(fighter: MasteryFighter) -> None:
    game = fighter.game
    for wound in sorted(game.rows(Wound, fighter.id), key=lambda each: each.cause):
        if wound.bleeding and fighter.state != DEAD:
            _lose_blood(fighter, wound)
    for work in game.rows(Staunching, fighter.id):
        game.write(Staunching, fighter.id, work.cause, work.but(tried_by=0) if work.bonus else None)
        if work.stopping and fighter.state != DEAD:
            treatment.stop(fighter, work.cause)


def _lose_blood(fighter: MasteryFighter, wound: Wound) -> None:
    check = testing.roll(fighter, "strength", purpose="blood loss")
    if points := CS - check.level:
        fatigue = min(limits.NUMBER, fighter.stat("fatigue") + FATIGUE_A_POINT * points)
        fighter.change_sheet(stats=fighter.sheet.stats | {"fatigue": fatigue})
        fighter.add_shock(steps=points)
    testing.tell(fighter, Bled(fighter.who, wound.location, points, fighter.state), check)
