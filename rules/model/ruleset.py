"""What a game decides for itself. Nearly all of it has a default, so a game says only what it has."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from rules.engine.dice import Throw
from rules.engine.errors import NotInTheseRules
from rules.engine.events import Event
from rules.model.ammunition import Found, Place, Search, Stock
from rules.model.attack import AttackKind, Bystander, Facts, Lob, Outcome, Shelter
from rules.model.book import Book
from rules.model.campaign import Campaign
from rules.model.care import Care
from rules.model.catalogue import Item
from rules.model.combatant import PINNED, PRONE, SURRENDERED, UNAWARE
from rules.model.exchange import Arms, Attempt, Exchange, Missile, Prepared
from rules.model.fighter import Fighter, MeleeOption
from rules.model.game import Game
from rules.model.questions import Question
from rules.model.terms import Terms, modifiers
from rules.model.trial import Trial, compare

EVADING = "evading"

F = TypeVar("F", bound=Fighter)
X = TypeVar("X", bound=Exchange[Any, Any, Any])


class Prospect(NamedTuple):
    """The exact chances of one attack, in words for a card."""

    hit: float
    results: dict[str, float]
    telling: float = 0
    """The chance of a hit that matters, which `tells` puts in words."""
    tells: str = ""
    defence: str = ""
    """The one that the target would make, going by their standing choice."""
    defences: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    called: str = ""
    """What is shown in place of every chance, at a table that rolls by its own book."""


class Bench(NamedTuple):
    """What a sitting at the bench did."""

    mended: int
    ruined: int = 0
    minutes: int = 0
    how: Event | None = None
    """The tests that it took, in the ruleset's own terms."""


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
    staunching: Care[F] | None = None
    treating: Care[F] | None = None

    def conditions(self, campaign: Campaign) -> tuple[str, ...]:
        """Those that a person can set by name."""
        return PRONE, PINNED, UNAWARE, SURRENDERED

    def pace(self, fighter: F) -> Pace:
        return Pace(fighter.stat("move") or 10 * self.arms_length)

    # Declaring an attack

    def prepare_shot(self, attempt: Attempt[F], missile: Missile) -> Prepared:
        raise NotImplementedError

    def prepare_strike(self, attempt: Attempt[F], option: MeleeOption) -> Prepared:
        raise NotInTheseRules("These rules have no melee.")

    def prepare_harm(self, target: F, impact: Throw, aspect: str, location: str) -> Facts:
        raise NotInTheseRules("These rules have no harm but an attack's.")

    def target_terms(self, target: F, kind: AttackKind, band: str) -> Terms:
        """What the target does to the attacker's sum."""
        if kind is AttackKind.SHOT and target.evading:
            return modifiers((EVADING, target.evasion()))
        return ()

    def cover_terms(self, target: F, shelter: Shelter) -> Terms:
        """What cover does to the sum of a flat shot."""
        return ()

    def exposed(self, attempt: Attempt[F], named: Sequence[F], lob: Lob | None) -> tuple[Bystander, ...]:
        """Whom a shot could strike, given those that were named as its crowd."""
        if named:
            raise NotInTheseRules("In these rules a shot strikes its target or nobody. Leave out crowd.")
        return ()

    def stands_on_mark(self, game: Game) -> float:
        """How near a volley's mark someone must be to count as its target."""
        return 0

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

    def means_of_answer(self, fighter: F, question: Question, option: str) -> str:
        """What they would do it with, where that is not plain from the option."""
        return ""

    def injure(self, exchange: X) -> None:
        raise NotImplementedError

    def aftermath(self, exchange: X) -> None:
        """Whatever follows, hit or miss."""

    def prospect(self, exchange: X, defence: str, *, blind: bool) -> Prospect:
        """Against that defence, or else the standing one. With `blind`, nothing secret is used."""
        raise NotInTheseRules("These rules do not give their odds.")

    def hit_chance(self, exchange: X, *, blind: bool) -> float | None:
        """That of `prospect`, with no more worked out. None where the rules cannot give it."""
        return None

    def bands(self, attacker: F, missile: Missile) -> list[tuple[str, float]]:
        """Each stretch of distance over which the chance is level: its band, and where it ends."""
        return []

    # Tests and health

    def test(self, fighter: F, name: str, modifier: Terms) -> Trial:
        raise NotInTheseRules("These rules have no tests.")

    def verdict(self, one: Trial, other: Trial) -> Event:
        """What comes of an opposed test."""
        return compare(one, other)

    def wound(self, fighter: F, amount: str, location: str, *, bleeding: bool, aspect: str) -> None:
        raise NotInTheseRules("These rules take no wounds by hand.")

    def heal(self, fighter: F, amount: str, location: str) -> None:
        raise NotInTheseRules("These rules have no healing.")

    def clear(self, fighter: F, location: str) -> None:
        """Every wound there; or with no location, every wound and all that came of them."""
        self.heal(fighter, "", location)

    def stop_bleeding(self, fighter: F, location: str) -> None:
        raise NotInTheseRules("These rules have no bleeding.")

    def rally(self, fighter: F) -> None:
        raise NotInTheseRules("These rules have no shock to shake off.")

    def pass_time(self, fighter: F, minutes: int) -> None:
        """Whatever falls due for them in that time, told in one line."""

    def progress(self, fighter: F) -> list[str]:
        """For their sheet: how each wound is doing, and what else they have to recover from."""
        return []

    def turn_ends(self, fighter: F) -> None:
        """Whatever is due at the end of their turn."""

    def encounter_ends(self, fighter: F) -> None:
        """Whatever passes with the encounter, besides conditions."""

    # After the fight

    def recover(self, game: Game, item: str, stocks: Sequence[Stock], search: Search) -> Found:
        """What a search of a held field finds."""
        return Found(sum(stock.count for stock in stocks if stock.pile.target not in search.fled))

    def mend_shafts(self, fighter: F, count: int, minutes: int | None) -> Bench:
        return Bench(count)

    def mend_weapon(self, fighter: F, minutes: int | None) -> Bench:
        return Bench(1)

    def make(self, fighter: F, item: Item, dozens: int) -> Mapping[Place, int]:
        """Returns how many dozens come out serviceable, and how many damaged."""
        raise NotInTheseRules("These rules have no fletching. Stock a quiver with /quiver add.")


def ruleset_of(campaign: Campaign) -> Ruleset[Fighter, Exchange[Facts, Facts, Any]]:
    """A campaign holds its ruleset as a Book, since a Ruleset is defined in terms of campaigns."""
    assert isinstance(campaign.book, Ruleset)
    return campaign.book


def needs_treatment(fighter: Fighter) -> bool:
    """Whether they have a wound that could be treated now. Treatment waits for the end of a fight."""
    treating = ruleset_of(fighter.game).treating
    return bool(treating and not fighter.game.turn.round and treating.is_needed(fighter))
