"""Wounds and shock, as they stand on someone."""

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
    bleeding: bool = False

    def treated_like(self, original: Self, treated: Self) -> Self | None:
        level = min(WORST, self.level + treated.level - original.level)
        staunched = original.bleeding and not treated.bleeding
        return self.but(level=level, bleeding=self.bleeding and not staunched) if level > 0 else None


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


class ShockCourse(Row, frozen=True, tag="shock_course"):
    """How the state that one shock brought has gone since."""

    group_by = "who"

    who: Id
    since: str
    minutes: int = 0
    tried_in_round: int = 0
    held: Literal["", "extended shock", "coma"] = ""
    """The one re-test has failed, and only a GM can end the state."""


class Staunching(Trauma, frozen=True, tag="staunching"):
    """A physician's work on a bleeding wound, whose cause it shares."""

    tried_by: Id = 0
    """Since the last test for blood loss."""
    bonus: bool = False
    stopping: bool = False


class ShockState(NamedTuple):
    state: str = ""
    since: Shock | None = None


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
        if (state := worsened(found.state, shock.state, shock.steps)) != found.state:
            found = ShockState(state, shock)
    return found


def with_compounding(wounds: Iterable[Wound], rises: Iterable[Compounded]) -> tuple[Wound, ...]:
    """Each at the level that it now has."""
    found = {wound.cause: wound for wound in wounds}
    for rise in rises:
        if wound := found.get(rise.wound):
            found[rise.wound] = wound.but(level=min(WORST, wound.level + 1))
    return tuple(found.values())
