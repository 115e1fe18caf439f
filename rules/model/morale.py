"""Whether NPCs will go on fighting. It is the GM's secret, and binds only their tactics."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from rules.engine.events import Event
from rules.engine.rows import Row
from rules.engine.stored import Id
from rules.model.combatant import Who
from rules.model.fighter import Fighter
from rules.model.part import Part
from rules.model.terms import Terms

BRAVE_MINUTES = 5

F = TypeVar("F", bound=Fighter)


class Morale(StrEnum):
    """From the best to the worst."""

    BRAVE = "brave"
    STEADY = "steady"
    WITHDRAWING = "withdrawing"
    ROUTED = "routed"
    CATATONIC = "catatonic"

    @property
    def is_broken(self) -> bool:
        return self not in (Morale.BRAVE, Morale.STEADY)


class MoraleResult(Row, frozen=True, kw_only=True, tag="morale"):
    """What one cause has left of an NPC's morale. It outlasts its encounter, so a wound is tested once."""

    group_by, key_by = "who", "cause"

    who: Id
    cause: str
    state: Morale
    encounter: Id
    entry: Id = 0
    round: int = 0
    minute: int = 0
    """By the campaign's clock."""
    follows: str = ""
    """The wound that called for it, if one did."""
    by_ruling: bool = False
    """Whether it was a ruling that took away the shock which had held that test back."""
    lost: int = 0
    """If losses called for it, how many comrades were out of action."""
    survivors: int = 0
    obeyed: bool = False
    """For a catatonic result, whether tactics have played a turn by it."""


def results_of(fighter: Fighter) -> list[MoraleResult]:
    """In this encounter."""
    game = fighter.game
    rows, encounter = game.rows(MoraleResult, fighter.id), game.encounter_of(game.scene)
    return [each for each in rows if each.encounter == encounter]


def is_brave(fighter: Fighter) -> bool:
    since = fighter.game.clock.minutes - BRAVE_MINUTES
    return any(each.state is Morale.BRAVE and each.minute > since for each in results_of(fighter))


def morale_of(fighter: Fighter) -> Morale:
    """Only the worst state counts."""
    if not fighter.game.has_any(MoraleResult, fighter.id):
        return Morale.STEADY
    states = {each.state for each in results_of(fighter)}
    for broken in Morale.CATATONIC, Morale.ROUTED, Morale.WITHDRAWING:
        if broken in states:
            return broken
    return Morale.BRAVE if Morale.BRAVE in states and is_brave(fighter) else Morale.STEADY


def catatonic_results(fighter: Fighter) -> list[MoraleResult]:
    return [each for each in results_of(fighter) if each.state is Morale.CATATONIC]


def defence_of(fighter: Fighter) -> str:
    """Their standing defence. Someone catatonic makes none, if it is tactics that play them."""
    defence, is_auto = fighter.sheet.defence, fighter.game.settings.npc_turns == "auto"
    if defence != "best" or fighter.combatant.player:
        return defence
    return "ignore" if any(is_auto or each.obeyed for each in catatonic_results(fighter)) else defence


class MoraleTest(NamedTuple):
    state: Morale
    numbers: Event | None = None


class Rally(NamedTuple):
    steadies: bool
    """Whether it steadies the shaken outright."""
    heartens: bool = False
    """Whether it gives each of them a test."""
    numbers: Event | None = None


def by_side(who: Who) -> tuple[str, ...]:
    return (who.side_name,)


def by_group(who: Who) -> tuple[str, ...]:
    return (who.side_name, who.group) if who.group else ()


@dataclass(frozen=True)
class MoraleRules(Part, Generic[F]):
    name = "morale"

    comrades: Callable[[Who], tuple[str, ...]]
    """What those have in common whose losses count together. Empty for someone who has none."""
    frightening_wounds: Callable[[F], Sequence[str]] = lambda fighter: ()
    """The wounds that call for a test, as origins."""
    test: Callable[[F, Terms], MoraleTest] | None = None
    """With none, whoever would be tested withdraws."""
    rally: Callable[[Sequence[F]], Rally] = lambda leaders: Rally(steadies=True)
    """By the best of them."""
