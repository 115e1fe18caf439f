"""What every game decides for itself. What only some games have is among its `parts`."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from rules.engine.errors import NotInTheseRules
from rules.model.ammunition import Found, Search, Stock
from rules.model.attack import AttackKind, Facts, Outcome, Shelter
from rules.model.book import Book
from rules.model.campaign import Campaign
from rules.model.catalogue import Item
from rules.model.exchange import Arms, Attempt, Exchange, Missile, Prepared
from rules.model.fighter import Fighter, MeleeOption
from rules.model.game import Game
from rules.model.questions import Question
from rules.model.terms import Terms

F = TypeVar("F", bound=Fighter)
X = TypeVar("X", bound=Exchange[Any, Any, Any])


class Pace(NamedTuple):
    """How someone moves, as they now are."""

    move: float
    """Their Move: twice what they can cover and still act, and half a run."""
    runs: bool = True
    lamed: bool = False
    flies: bool = False
    climbs: bool = True
    climbs_with: str = ""
    """The skill that a climb tests, if it tests one."""


class Ruleset(Book, Generic[F, X]):
    """`F` is the ruleset's Fighter, and `X` its Exchange."""

    fighter: type[F]

    def pace(self, fighter: F, /) -> Pace:
        return Pace(fighter.stat("move") or 10 * self.arms_length)

    # Declaring an attack

    def prepare_shot(self, attempt: Attempt[F], missile: Missile) -> Prepared:
        raise NotImplementedError

    def prepare_strike(self, attempt: Attempt[F], option: MeleeOption) -> Prepared:
        raise NotInTheseRules("These rules have no melee.")

    def target_terms(self, target: F, kind: AttackKind, band: str) -> Terms:
        """What the target does to the attacker's sum, besides evading."""
        return ()

    def cover_terms(self, target: F, shelter: Shelter) -> Terms:
        """What cover does to the sum of a flat shot."""
        return ()

    def used(self, attacker: F, arms: Arms) -> None:
        """Whatever else making an attack changes about the attacker."""

    def comes_back(self, ammo: Item) -> bool:
        return True

    # The attack sequence

    def resolve(self, exchange: X) -> None:
        """A shot and a strike begin at the roll to hit; a counterstrike's blow and a fall come after."""
        declared = exchange.declared
        if declared.kind is AttackKind.HARM or declared.counters is not None:
            hits = exchange.ruling.outcome is not Outcome.MISS
        else:
            hits = self.contest(exchange)
        exchange.outcome = Outcome.HIT if hits else Outcome.MISS
        if hits:
            self.injure(exchange)
        self.aftermath(exchange)

    def describe_defender(self, target: F, exchange: X) -> Facts:
        """All that the later steps need to know of the target. They may read nothing else about them."""
        raise NotImplementedError

    def contest(self, exchange: X) -> bool:
        """Whether it hits, by the dice and then by any ruled outcome."""
        raise NotImplementedError

    def can_answer_with(self, fighter: F, question: Question, option: str) -> bool:
        """Whether an option is still theirs. They may have lost a weapon since the question was put."""
        return True

    def means_of_answer(self, fighter: F, question: Question, option: str) -> str:
        """What they would do it with, where that is not plain from the option."""
        return ""

    def injure(self, exchange: X) -> None:
        raise NotImplementedError

    def aftermath(self, exchange: X) -> None:
        """Whatever follows, hit or miss."""

    def amended(self, exchange: X) -> None:
        """After an attack has been run again and its effects applied: correct what later events outdate."""

    # Turns

    def turn_ends(self, fighter: F) -> None:
        """Whatever is due at the end of their turn."""

    def encounter_ends(self, fighter: F) -> None:
        """Whatever passes with the encounter, besides conditions."""

    # After the fight

    def recover(self, game: Game, item: str, stocks: Sequence[Stock], search: Search) -> Found:
        """What a search of a held field finds."""
        return Found(sum(stock.count for stock in stocks if stock.pile.target not in search.fled))


def ruleset_of(campaign: Campaign) -> Ruleset[Fighter, Exchange[Facts, Facts, Any]]:
    """A campaign holds its ruleset as a Book, since a Ruleset is defined in terms of campaigns."""
    assert isinstance(campaign.book, Ruleset)
    return campaign.book
