"""What a game must answer to be played here."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from rules.combat.figures import Stretch
from rules.engine.dice import Dice
from rules.engine.errors import Forbidden
from rules.model.catalogue import Item
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import Point
from rules.rows import Search, Stock, Wound
from rules.shot import Missile, Shot, Term, Test


@dataclass(slots=True)
class Attempt:
    """A shot being weighed, before anything is spent."""

    shooter: Fighter
    target: Fighter | None
    weapon: Item
    ammo: Item
    distance: float
    at: str = ""
    lob: bool = False
    targets: int = 1
    allowed: bool = False
    marks: list[str] = field(default_factory=list)

    def forbid(self, why: str) -> None:
        """Refuse the shot, unless a GM has allowed it."""
        if not self.allowed:
            raise Forbidden(why)
        if "allowed by the GM" not in self.marks:
            self.marks.append("allowed by the GM")


class Attack(NamedTuple):
    """The ruleset's side of a shot that is about to be loosed."""

    band: str
    terms: tuple[Term, ...]
    missile: Missile
    at: str = ""
    lob: bool = False
    stunned: bool = False


class Recovery(NamedTuple):
    """What a search gives back of one item; the rest is lost."""

    serviceable: int
    damaged: int
    why: str


class Bench(NamedTuple):
    """What a session at the bench did."""

    mended: int
    ruined: int = 0
    minutes: int = 0
    tests: tuple[Test, ...] = ()


class Prospect(NamedTuple):
    """The exact chances of one shot."""

    hit: float
    results: dict[str, float]
    telling: float
    """The chance of a hit that matters, which `tells` puts in words."""
    tells: str
    defence: str
    """The one that the target would make, going by their standing choice."""
    defences: tuple[str, ...]
    caveat: str = ""
    """What these chances leave out, if anything."""


class Ruleset(Protocol):
    """Each game's `ruleset` module is one of these."""

    name: str
    about: str
    unit: str
    item: type[Item]
    conditions: tuple[str, ...]
    """Those that a person can set by name."""
    standing_defences: tuple[str, ...]
    volleys: bool
    hazards: tuple[str, ...]
    grounds: tuple[str, ...]
    stats: tuple[str, ...]
    tested: tuple[str, ...]

    # The sheet
    def stat(self, fighter: Fighter, name: str) -> int: ...
    def test(self, fighter: Fighter, name: str, modifier: Term, dice: Dice) -> Test: ...

    # Health
    def down(self, fighter: Fighter) -> str:
        """The word for why they cannot act, if they cannot."""

    def health(self, fighter: Fighter, *, numbers: bool) -> list[str]: ...
    def impose(self, fighter: Fighter, condition: str, *, by_gm: bool) -> None: ...
    def behind(self, fighter: Fighter, condition: str) -> tuple[str, ...]:
        """The conditions to lift so that they are no longer in this one; none if they are not in it."""

    def wound(self, fighter: Fighter, location: str, amount: str, *, bleeding: bool) -> Wound: ...
    def heal(self, fighter: Fighter, location: str, amount: int | None) -> None: ...
    def can_rally(self, fighter: Fighter) -> bool: ...
    def rally(self, fighter: Fighter, dice: Dice) -> tuple[Test, str]: ...
    def encounter_ends(self, fighter: Fighter) -> None: ...

    # Before the shot
    def counts(self, game: Game, item: Item) -> bool: ...
    def comes_back(self, item: Item) -> bool: ...
    def needs_ready(self, game: Game, weapon: Item) -> bool: ...
    def check_ready(self, fighter: Fighter, weapon: Item) -> None: ...
    def steady_aim(self, game: Game) -> tuple[int, int]:
        """The bonus for each AP spent aiming, and the most AP: (0, 0) where the rule is off."""

    def cannot_evade(self, fighter: Fighter) -> str: ...
    def evasion(self, fighter: Fighter) -> Term: ...
    def reach(self, fighter: Fighter, weapon: Item) -> int:
        """The range at which the weapon is at home."""

    # The shot
    def attack(self, attempt: Attempt) -> Attack: ...
    def chance(self, sum_of: tuple[Term, ...]) -> int: ...
    def exposed(self, attempt: Attempt) -> list[Fighter]:
        """Who else is in the line of fire, going by positions."""

    def loosed(self, attempt: Attempt) -> None: ...
    def land(self, game: Game, shot: Shot, dice: Dice) -> Shot:
        """Take the shot as far as it can go without asking anyone. What it does to anyone is a new row."""

    def follow_up(self, game: Game, shot: Shot, answer: str, dice: Dice) -> Shot:
        """Apply an answer to a shot that has already landed."""

    def standing(self, game: Game, shot: Shot) -> dict[int, Point]:
        """Who stands where under a lobbed shot."""

    def prospect(self, game: Game, shot: Shot, *, blind: bool) -> Prospect:
        """With `blind`, nothing secret about the target is used."""

    def stretches(self, attempt: Attempt) -> list[Stretch]:
        """The bands out to the longest shot, with their chances still to be filled in."""

    # Afterwards
    def recover(self, game: Game, item: str, stocks: list[Stock], search: Search) -> Recovery: ...
    def mend_shafts(self, fighter: Fighter, count: int, minutes: int | None) -> Bench: ...
    def mend_weapon(self, fighter: Fighter, minutes: int | None) -> Bench: ...
