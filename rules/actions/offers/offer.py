"""One thing that someone could do: open, or closed with its reason and its way out."""

import zlib
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.actions.action import Action
from rules.combat.movement import Route
from rules.engine.errors import Refusal
from rules.engine.steps import Form
from rules.model.attack import Declaration
from rules.model.fighter import Fighter


class Option(StrEnum):
    """The kinds of offer. Their values are in buttons' ids."""

    SHOOT = "shoot"
    VOLLEY = "volley"
    STRIKE = "strike"
    CHARGE = "charge"
    APPROACH = "on"
    RUN = "run"
    BACK_OFF = "back"
    RUN_AWAY = "away"
    SHELTER = "shelter"
    GO_TO = "goto"
    COVER = "cover"
    STAND = "stand"
    DOOR = "door"
    TO_A_DOOR = "todoor"
    AIM_AT = "at"
    STEADY = "ap"
    STOP_AIMING = "stop"
    EVADE = "evade"
    READY = "ready"
    MEND = "mend"
    REJOIN = "rejoin"
    DELAY = "delay"
    FLEE = "flee"
    SURRENDER = "yield"
    END_TURN = "end"


ANYWHERE = "-"
"""As a part of the body: none, even if an aim at one is held."""


class Choice(NamedTuple):
    """All that it takes to find an offer again, in few enough characters for a button."""

    option: Option
    way: str = ""
    """How: the code of a weapon, or a height, a number of AP or a door."""
    at: str = ""
    """The code of a part of the body."""
    targets: tuple[int, ...] = ()


@lru_cache(maxsize=4096)
def code(*names: str) -> str:
    """A name can be longer than an id has room for, and a place in a list can change."""
    return f"{zlib.crc32('/'.join(names).encode()):x}"


@dataclass(slots=True)
class Offer:
    choice: Choice
    fighter: Fighter
    """Who would do it. For a group, the member whose figures stand for it."""
    deeds: tuple[Action, ...] = ()
    """Whole, and played in turn."""
    target: Fighter | None = None
    name: str = ""
    """Of the weapon, the part or the place that it is about."""
    declared: Declaration | None = None
    """The attack, as it would be made."""
    route: Route | None = None
    blank: Form | None = None
    """What must be typed to fill in the last deed."""
    obstacle: Refusal | None = None
    way_out: "Offer | None" = None
    """An open offer that would remove the obstacle."""
    parts: "tuple[Offer, ...]" = ()
    """For a group, what each member would do."""

    @property
    def is_open(self) -> bool:
        return self.obstacle is None
