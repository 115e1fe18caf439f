"""The parts that a ruleset may supply. What it does not supply is not offered, and is refused if typed.

`campaign.part(Volleys)` gives the part or None, and `campaign.need(Volleys)` gives it or refuses.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from rules.engine.dice import Throw
from rules.engine.events import Event
from rules.model.affliction import Affliction
from rules.model.ammunition import Place
from rules.model.attack import Bystander, Facts, Lob
from rules.model.campaign import Campaign
from rules.model.care import Care
from rules.model.catalogue import Item
from rules.model.combatant import PINNED, PRONE, SURRENDERED, UNAWARE, UNFOCUSED
from rules.model.exchange import Attempt
from rules.model.fighter import Fighter
from rules.model.part import Part
from rules.model.terms import Terms
from rules.model.trial import Trial, compare

F = TypeVar("F", bound=Fighter)

# Attacks


@dataclass(frozen=True)
class Locations(Part, Generic[F]):
    name = "hit locations"

    zones: Callable[[F], Sequence[str]]
    """The broadest parts of a body."""
    aims: Callable[[F], Collection[str]]
    """Everything on them that can be aimed at."""
    locations: Callable[[F], Collection[str]]
    """Where they can be wounded."""


@dataclass(frozen=True)
class Volleys(Part):
    name, instead = "volleys", "Use /shoot."

    radius: Callable[[Campaign], float]
    """How near the mark someone must be to count as the target."""


@dataclass(frozen=True)
class Crowds(Part, Generic[F]):
    name = "stray shots"

    exposed: Callable[[Attempt[F], Sequence[F], Lob | None], tuple[Bystander, ...]]
    """Whom a shot could strike, given those that were named as its crowd."""


@dataclass(frozen=True)
class MultiTargetFire(Part):
    name, instead = "Multi-Target Fire", "Shoot once for each target."


@dataclass(frozen=True)
class SteadyAim(Part):
    name = "steady aim"

    bonus: Callable[[Campaign], int]
    """For each AP that is spent."""
    most: Callable[[Campaign], int]
    """The AP that one aim can hold."""


# Bodies and health


@dataclass(frozen=True)
class Bodies(Part, Generic[F]):
    name, instead = "bodies to choose from", "Make a monster tough with its stats."

    names: Callable[[Campaign], Collection[str]]
    describe: Callable[[F], list[str]]
    """For their sheet: what their body gives them, if it is not an ordinary person's."""


@dataclass(frozen=True)
class Aspects(Part):
    name = "aspects"

    names: tuple[str, ...]


class TypedWound(NamedTuple):
    """As a GM typed it. What the rules have no part for is empty."""

    amount: str
    location: str = ""
    aspect: str = ""
    bleeding: bool = False


@dataclass(frozen=True)
class Wounds(Part, Generic[F]):
    """Harm and healing that a GM enters."""

    name = "wounds but an attack's"

    prepare_harm: Callable[[F, Throw, str, str], Facts]
    """Given the impact, its aspect and its location."""
    add: Callable[[F, TypedWound], None]
    heal: Callable[[F, str, str], None]
    """By an amount, at a location."""
    clear: Callable[[F, str], None]
    """Every wound at a location; or with none, every wound and all that came of them."""


@dataclass(frozen=True)
class Bleeding(Part, Generic[F]):
    name = "bleeding"

    stop: Callable[[F, str], None]
    """At a location or everywhere, by a GM's word."""
    staunching: Care[F]


@dataclass(frozen=True)
class Treatment(Part, Generic[F]):
    name, instead = "treatment", "A GM heals with /gm wound, or lets time pass with /gm time."

    treating: Care[F]


@dataclass(frozen=True)
class States(Part, Generic[F]):
    """Those that harm brings, and that can also be set by name like any condition."""

    name = "states"

    names: tuple[str, ...]
    affliction: Callable[[F, str], Affliction[F]]
    imposed: Callable[[F], str]
    """Their state, if it was set by name and no harm brought it."""


@dataclass(frozen=True)
class Rallying(Part, Generic[F]):
    name = "shock to shake off"

    is_open: Callable[[F], bool]
    rally: Callable[[F], None]


@dataclass(frozen=True)
class Healing(Part, Generic[F]):
    """What passing time does to the hurt."""

    name = "healing"

    pass_time: Callable[[F, int], None]
    """Whatever falls due for them in those minutes, told in one line."""
    progress: Callable[[F], list[str]]
    """For their sheet: how each wound is doing, and what else they have to recover from."""
    is_urgent: Callable[[F], bool] = lambda fighter: False
    """Whether a few minutes would change anything for them."""
    could_die: Callable[[F, int], bool] = lambda fighter, minutes: False
    """Whether their state could kill them in those minutes, bleeding apart."""


# Skills and crafts


@dataclass(frozen=True)
class Tests(Part, Generic[F]):
    name, instead = "tests", "Use /roll."

    stats: tuple[str, ...]
    """Those that can be tested."""
    roll: Callable[[F, str, Terms], Trial]
    verdict: Callable[[Trial, Trial], Event] = compare
    """What comes of an opposed test."""
    opposed_by: Mapping[str, str] = field(default_factory=dict)
    """The skills that an opposed test sets against another, and not against themselves."""


class Bench(NamedTuple):
    """What a sitting at the bench did."""

    mended: int
    ruined: int = 0
    minutes: int = 0
    how: Event | None = None
    """The tests that it took, in the ruleset's own terms."""


@dataclass(frozen=True)
class Fletching(Part, Generic[F]):
    """Without it nothing can be made, and mending takes no time and never fails."""

    name, instead = "fletching", "Stock a quiver with /quiver add."

    makes: tuple[str, ...]
    """The types of ammunition."""
    make: Callable[[F, Item, int], Mapping[Place, int]]
    """Of so many dozens, how many come out serviceable and how many damaged."""
    mend_shafts: Callable[[F, int, int | None], Bench]
    """So many, in at most so many minutes."""
    mend_weapon: Callable[[F, int | None], Bench]


# Questions that can be asked in any game


def zones_of(fighter: Fighter) -> Sequence[str]:
    part = fighter.game.part(Locations)
    return part.zones(fighter) if part else ()


def aims_on(fighter: Fighter) -> Collection[str]:
    part = fighter.game.part(Locations)
    return part.aims(fighter) if part else ()


def locations_of(fighter: Fighter) -> Collection[str]:
    part = fighter.game.part(Locations)
    return part.locations(fighter) if part else ()


def steady_aim(campaign: Campaign) -> tuple[int, int]:
    """The bonus for each AP spent aiming, and the most AP: (0, 0) where there is no such rule."""
    part = campaign.part(SteadyAim)
    return (part.bonus(campaign), part.most(campaign)) if part else (0, 0)


def conditions_in(campaign: Campaign) -> tuple[str, ...]:
    """Those that a person can set by name."""
    states = campaign.part(States)
    unfocused = UNFOCUSED if campaign.part(SteadyAim) else ()
    return PRONE, PINNED, UNAWARE, SURRENDERED, *(states.names if states else ()), *unfocused


def affliction(fighter: Fighter, name: str) -> Affliction[Fighter]:
    states = fighter.game.part(States)
    return states.affliction(fighter, name) if states and name in states.names else Affliction(fighter, name)


def is_bleeding(fighter: Fighter) -> bool:
    part = fighter.game.part(Bleeding)
    return part is not None and part.staunching.is_needed(fighter)


def needs_treatment(fighter: Fighter) -> bool:
    """Whether they have a wound that could be treated now. Treatment waits for the end of a fight."""
    part = fighter.game.part(Treatment)
    return part is not None and not fighter.game.turn.round and part.treating.is_needed(fighter)


def can_rally(fighter: Fighter) -> bool:
    part = fighter.game.part(Rallying)
    return part is not None and part.is_open(fighter)


def waits_on_time(fighter: Fighter) -> bool:
    part = fighter.game.part(Healing)
    return part is not None and part.is_urgent(fighter)
