"""Wounds, shock and what follows from them, as they stand on someone."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta

from rules.engine import limits
from rules.engine.rows import Row
from rules.engine.stored import Id

State = Literal["stunned", "incapacitated", "unconscious", "dead"]
STATES: tuple[State, ...] = ("stunned", "incapacitated", "unconscious", "dead")
STUNNED, INCAPACITATED, UNCONSCIOUS, DEAD = STATES

MINOR, SERIOUS, GRIEVOUS, WORST = 1, 2, 4, 5
INJURIES = ("no wound", "M1", "S2", "S3", "G4", "G5")
_SEVERITY = ("no", "minor", "serious", "serious", "grievous", "grievous")


CURED = 6
"""The Healing Rate at which an infection, extended shock or a coma ends."""
FATIGUE_A_POINT = 5
"""For each point of blood lost."""

Count = Annotated[int, Meta(ge=0)]
Rate = Annotated[int, Meta(ge=0, le=12)]


def severity(level: int) -> int:
    """0 for a minor wound, 1 for a serious one and 2 for a grievous one."""
    return level // 2


def injury_name(level: int) -> str:
    return f"{_SEVERITY[level]} wound" + (f" ({INJURIES[level]})" if level else "")


class Trauma(Row, frozen=True):
    group_by, key_by = "who", "cause"
    limit = limits.WOUNDS, "wounds or shocks on one combatant. A GM can clear them with /gm wound"

    who: Id
    cause: str
    """The attack that brought it, or else a number of its own."""


class Wound(Trauma, frozen=True, tag="wound"):
    location: str
    level: Annotated[int, Meta(ge=MINOR, le=WORST)]
    """As it was dealt. `as_they_stand` takes compounding and healing into account."""
    bleeding: bool = False
    aspect: str = ""
    healed: Count = 0
    """Levels."""
    rate: Rate = 0
    """The Healing Rate that treatment gave it; 0 if it is untreated."""
    clean: bool = False
    """Its treatment succeeded, so it cannot be infected."""
    reopened: bool = False
    """Treatment has made it bleed."""

    @property
    def name(self) -> str:
        return f"{INJURIES[self.level]} {self.location}"

    @property
    def as_origin(self) -> str:
        return f"{self.who}/{self.cause}/wound"

    @property
    def bleeding_as_origin(self) -> str:
        return self.as_origin if self.reopened else f"{self.who}/{self.cause}/bleeding"

    def origins(self) -> tuple[str, ...]:
        return (self.as_origin, self.bleeding_as_origin) if self.bleeding else (self.as_origin,)

    def treated_like(self, original: Self, treated: Self | None) -> Self | None:
        treated = treated or original.but(healed=original.level, bleeding=False)
        # In format 2, healing lowered the level itself.
        healed = max(0, treated.healed + original.level - treated.level)
        if self.level <= healed:
            return None
        staunched = original.bleeding and not treated.bleeding
        rate = treated.rate + severity(original.level) - severity(self.level)
        return self.but(
            bleeding=treated.bleeding if treated.reopened else self.bleeding and not staunched,
            healed=healed,
            rate=min(CURED, max(1, rate)) if treated.rate else 0,
            clean=treated.clean,
            reopened=treated.reopened,
        )


class WoundCourse(Trauma, frozen=True, tag="wound_course"):
    """How time has gone for the wound whose cause it shares."""

    follows: str
    minutes: Count = 0
    """Since it was dealt, or last tested for healing or infection."""
    bled_minutes: Count = 0
    """Since it began to bleed, or was last tested for blood loss."""
    infection: Rate = 0
    """The infection's own Healing Rate; 0 if there is none."""


class LostBlood(Row, frozen=True, tag="lost_blood"):
    """From one wound. It outlasts the wound's healing, and goes only if the wound never was."""

    group_by, key_by = "who", "follows"
    limit = Trauma.limit

    who: Id
    follows: str
    points: Annotated[int, Meta(ge=1)]
    minutes: Count = 0
    """Towards the next point's return."""


class Resting(Row, frozen=True, tag="resting"):
    """How far someone with fatigue is into the hour in which they get one rest."""

    group_by = "who"

    who: Id
    minutes: Count = 0


class Compounded(Trauma, frozen=True, tag="compounded"):
    """A later blow has raised an older wound by a level."""

    wound: str

    @property
    def label(self) -> str:
        return "compound wound"


class Shock(Trauma, frozen=True, tag="shock"):
    """Each blow records its own, even on the dead, so that a ruling can take any one of them out."""

    entry: Id
    number: int = 0
    state: State | None = None
    """None for lost blood, which moves them on by `steps` instead."""
    steps: int = 0
    waiting: bool = False
    """The player has yet to take it, or the GM to waive it."""
    own_choice: bool = False
    """The player set it, and may lift it."""
    follows: str = ""
    only_after: State | None = None
    """It counts only if the shocks before it leave them in that state or worse."""

    @property
    def is_from_attack(self) -> bool:
        return self.cause == f"{self.entry}.{self.number}"

    @property
    def as_origin(self) -> str:
        return self.follows or self._origin(self.state)

    def _origin(self, state: str | None) -> str:
        return f"{self.who}/{self.cause}/{state}"

    def origins(self) -> tuple[str, ...]:
        """What came of a milder shock still stands when a ruling makes it worse."""
        return tuple(map(self._origin, STATES[: rank(self.state)]))

    def treated_like(self, original: Self, treated: Self | None) -> Self | None:
        return self if treated or rank(self.state) > rank(original.state) else None


class ShockCourse(Row, frozen=True, tag="shock_course"):
    """How the state that one shock brought has gone since."""

    group_by = "who"

    who: Id
    since: str
    minutes: Count = 0
    """Since it began, or was last tested."""
    tried_in_round: int = 0
    held: Literal["", "extended shock", "coma"] = ""
    """The one re-test has failed, and the state now ends only by its own Healing Rate."""
    state: str = ""
    rate: Rate = 0
    days: Count = 0
    """Between a coma's last test and its next."""


class Staunching(Trauma, frozen=True, tag="staunching"):
    """A physician's work on a bleeding wound, whose cause it shares."""

    tried_by: Id = 0
    """Since the last test for blood loss."""
    bonus: bool = False
    stopping: bool = False
    follows: str = ""


class ShockState(NamedTuple):
    state: str = ""
    since: Shock | None = None


def rank(state: str | None) -> int:
    """0 for none, up to 4 for dead."""
    return ("", *STATES).index(state or "")


def worsened(now: str, shock: str | None, steps: int = 0) -> str:
    order = ("", *STATES)
    if shock is None:
        return order[min(order.index(now) + steps, len(STATES))]
    if now == shock and now in (STUNNED, INCAPACITATED):
        return order[order.index(now) + 1]
    return max(now, shock, key=order.index)


def state_from(shocks: Iterable[Shock]) -> ShockState:
    found = ShockState()
    for shock in sorted(shocks, key=lambda each: (each.entry, each.number)):
        if shock.only_after and rank(found.state) < rank(shock.only_after):
            continue
        if (state := worsened(found.state, shock.state, shock.steps)) != found.state:
            found = ShockState(state, shock)
    return found


def as_they_stand(wounds: Iterable[Wound], rises: Iterable[Compounded]) -> tuple[Wound, ...]:
    """Each at the level that it now has."""
    risen = Counter(rise.wound for rise in rises)
    levels = ((wound, min(WORST, wound.level + risen[wound.cause] - wound.healed)) for wound in wounds)
    return tuple(wound.but(level=level) for wound, level in levels if level > 0)


def blood_lost(losses: list[LostBlood]) -> int:
    return sum(each.points for each in losses)


def infection_fatigue(courses: list[WoundCourse]) -> int:
    """By the worst infection."""
    worst = min((each.infection for each in courses if each.infection), default=CURED)
    return 10 if worst <= 2 else 5 if worst <= 4 else 0
