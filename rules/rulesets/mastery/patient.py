"""A `mastery` combatant's shock and wounds."""

from rules.model.combatant import PRONE
from rules.model.fighter import Fighter
from rules.model.kept import kept
from rules.rulesets.mastery.rows import (
    DEAD,
    INCAPACITATED,
    INJURIES,
    STUNNED,
    UNCONSCIOUS,
    Compounded,
    LostBlood,
    Shock,
    ShockCourse,
    ShockState,
    Wound,
    WoundCourse,
    as_they_stand,
    blood_lost,
    state_from,
)

_WOUNDS_NAMED = 2
"""On a line in a list. More than this are only counted."""


def _taken(shocks: list[Shock]) -> ShockState:
    return state_from(each for each in shocks if not each.waiting)


def _worst_first(wounds: list[Wound], rises: list[Compounded]) -> list[Wound]:
    return sorted(as_they_stand(wounds, rises), key=lambda each: (-each.level, each.location, each.cause))


class Patient(Fighter):
    @property
    def wounds(self) -> list[Wound]:
        """At the levels that they now have, the worst first."""
        return self.game.derive(Wound, self.id, _worst_first, self.game.rows(Compounded, self.id))

    def course_of(self, wound: Wound) -> WoundCourse:
        found = self.game.get(WoundCourse, self.id, wound.cause)
        return found or WoundCourse(self.id, wound.cause, wound.as_origin)

    @property
    def lost_blood(self) -> int:
        """In points."""
        return self.game.derive(LostBlood, self.id, blood_lost)

    @property
    def shocks(self) -> list[Shock]:
        """Those that have been taken."""
        return [each for each in self.game.rows(Shock, self.id) if not each.waiting]

    @property
    def shock(self) -> ShockState:
        return self.game.derive(Shock, self.id, _taken)

    @property
    @kept
    def state(self) -> str:
        return self.shock.state

    @property
    @kept
    def state_with_waiting(self) -> str:
        return self.game.derive(Shock, self.id, state_from).state

    @property
    def course(self) -> ShockCourse:
        """Of the state that they are in now."""
        (state, since), course = self.shock, self.game.get(ShockCourse, self.id)
        cause = since.cause if since else ""
        if course and course.since == cause and course.state in ("", state):
            return course
        return ShockCourse(self.id, cause, state=state)

    @property
    def is_timed(self) -> bool:
        """Whether their state was imposed for some rounds, and so ends with those and not by a test."""
        state, since = self.shock
        timer = self.timer(state)
        return bool(since and timer and timer.entry == since.entry)

    @property
    @kept
    def down(self) -> str:
        state = self.state
        return "" if state == STUNNED else state

    @property
    def takes_turns(self) -> bool:
        """The incapacitated have one more, at the end of which they re-test."""
        return not self.out or (self.state == INCAPACITATED and not (self.course.held or self.is_timed))

    def can_rally(self) -> bool:
        """Only those who take no turns need to ask for their re-test."""
        if self.state not in (STUNNED, INCAPACITATED) or self.course.held or self.is_timed:
            return False
        round_ = self.game.turn.round
        return not round_ or (self.who.hidden and self.course.tried_in_round != round_)

    @property
    def bleeding(self) -> bool:
        return any(each.bleeding for each in self.wounds) and self.state != DEAD

    def waits_on_time(self) -> bool:
        return self.bleeding or (self.state in (INCAPACITATED, UNCONSCIOUS) and not self.course.held)

    def _shock_words(self) -> list[str]:
        state, found = self.state, []
        if state:
            found.append(f"{state} ({self.course.held})" if self.course.held else state)
        if self.state_with_waiting != state:
            found.append(f"shock to take: {self.state_with_waiting}")
        if state in (INCAPACITATED, UNCONSCIOUS):
            found.append(PRONE)
        return found

    def health(self, *, numbers: bool) -> list[str]:
        """A wound shows on the body, so there is nothing here to keep back."""
        state, found = self.state, self._shock_words()
        for wound in self.wounds:
            ill = "bleeding" if wound.bleeding else "infected" if self.course_of(wound).infection else ""
            found.append(f"{wound.name} ({ill})" if ill and state != DEAD else wound.name)
        return found

    def health_in_brief(self, *, numbers: bool) -> list[str]:
        wounds = self.wounds
        if len(wounds) <= _WOUNDS_NAMED:
            return self.health(numbers=numbers)
        is_infected = self.state != DEAD and any(self.course_of(each).infection for each in wounds)
        ill = " (bleeding)" if self.bleeding else " (infected)" if is_infected else ""
        return [*self._shock_words(), f"{len(wounds)} wounds, worst {INJURIES[wounds[0].level]}{ill}"]

    def add_shock(self, **fields: object) -> None:
        """One that no attack brought. It comes after all the others."""
        entry = self.game.entry
        earlier = (each.number for each in self.game.rows(Shock, self.id) if each.entry == entry)
        number = 1 + max(earlier, default=len(self.game.draft.attacks))
        self.game.put(Shock(self.id, f"{entry}-{number}", entry, number).but(**fields))

    def end_shock(self) -> None:
        self.forget_lapsed_evasion()
        self.game.drop(*self.shocks, self.game.get(ShockCourse, self.id))
