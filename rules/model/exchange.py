"""An attack being worked out. It changes no state: it gathers events and effects, so it can be run again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from rules.engine.dice import Dice, die_key
from rules.engine.errors import Forbidden, Gone
from rules.engine.events import EVERYONE, Audience, Event
from rules.engine.rows import Row
from rules.model.ammunition import Move, Rest
from rules.model.attack import (
    NO_RULING,
    Attack,
    AttackKind,
    Bystander,
    Declaration,
    Facts,
    Outcome,
)
from rules.model.catalogue import Item
from rules.model.combatant import UNAWARE, Condition, Who, sees, with_numbers_of
from rules.model.fighter import Fighter, MeleeOption
from rules.model.game import Game
from rules.model.questions import DEFENCE, RESOLVE, Ask, Question, Reply
from rules.model.settings import Settings
from rules.model.terms import Terms

F = TypeVar("F", bound=Fighter)
A = TypeVar("A", bound=Facts)
D = TypeVar("D", bound=Facts)
S = TypeVar("S", bound=Settings)

BEST, UNASKED = "best", "unasked"
DRAW = "collateral"
"""The purpose of the die that draws among a crowd. Its sides count the hidden, so players never see it."""


@dataclass(slots=True)
class Attempt(Generic[F]):
    """An attack being weighed, before anything is spent."""

    attacker: F
    target: F | None
    distance: float
    at: str = ""
    lob: bool = False
    targets: int = 1
    allowed: bool = False
    anywhere: bool = False
    """Whether an aim that is held at a part is ignored."""
    overruled: bool = False

    def forbid(self, refusal: Forbidden) -> None:
        """Refuse the attack, unless a GM has allowed it."""
        if not self.allowed:
            raise refusal
        self.overruled = True


class Missile(NamedTuple):
    """A thrown weapon is its own ammunition."""

    weapon: Item
    ammo: Item

    def range_from(self, base: int) -> int:
        return max(1, base * self.ammo.range_percent // 100) if base > 0 else base


Arms = Missile | MeleeOption


class Prepared(NamedTuple):
    """The ruleset's part of a declaration."""

    terms: Terms
    facts: Facts
    band: str = ""
    at: str = ""
    lob: bool = False


class Waiting(Exception):
    """The attack can go no further until someone answers."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Exchange(Generic[A, D, S]):
    """`A` and `D` are the ruleset's facts about the attacker and the defender, and `S` its settings."""

    def __init__(
        self,
        game: Game,
        attack: Attack,
        crowd: Sequence[Bystander],
        fighter: type[Fighter],
        describe: Callable[[Any, Any], D],
    ) -> None:
        self.game = game
        self.attack = attack
        self.declared = declared = attack.declared
        self.facts: A = declared.facts  # type: ignore[assignment]
        self.settings: S = game.book.settings_with(declared.choices)  # type: ignore[assignment]
        self.ruling = attack.ruling or NO_RULING
        self.dice = Dice(game.dice.rng, attack.dice)
        self.crowd = crowd
        self.attacker = declared.attacker
        self.victim = self.ruling.target or declared.target
        self.defenders: dict[int, Any] = attack.defenders.copy()
        self._fighter = fighter
        self._describe = describe

        # What it comes to.
        self.outcome = Outcome.PENDING
        self.events: list[Event] = []
        self.effects: list[Row] = []
        self.rest = Rest.GROUND
        self.spilled: tuple[Move, ...] | None = None
        self.counterstrike: Declaration | None = None
        self.reveals_attacker = False

    @property
    def is_strike(self) -> bool:
        return self.declared.kind is AttackKind.STRIKE

    @property
    def surprise(self) -> str:
        """Why this attack allows no defence, whatever state the victim is in."""
        unaware = self.declared.unaware and self.victim.id == self.declared.target.id
        return UNAWARE if unaware or self.attacker.hidden else ""

    def present(self, who: Who) -> Fighter | None:
        return self._fighter.find(self.game, who.id)

    def can_strike(self, who: Who) -> bool:
        return who.id in self.defenders or self.present(who) is not None

    @property
    def defender(self) -> D:
        """The victim as they were when the attack first landed on them; until then, as they are."""
        self.snapshot_defender()
        found: D = self.defenders[self.victim.id]
        return found

    def snapshot_defender(self) -> None:
        """Keep the victim's figures as they are now, unless they have been kept already."""
        if self.victim.id not in self.defenders:
            fighter = self.present(self.victim)
            if fighter is None:
                raise Gone(
                    f"{self.victim.name} has left the encounter, so this attack can only be ruled a miss or "
                    "given another target. /undo can bring them back."
                )
            self.defenders[fighter.id] = self._describe(fighter, self)

    def emit(self, event: Event, to: Audience = Audience.GM) -> None:
        self.events.append(event.but(audience=to))

    def emit_numbers(self, event: Event, *of: Who, at_most: Audience = EVERYONE) -> None:
        """For those who know these combatants' numbers."""
        event = with_numbers_of(event, *of)
        self.events.append(event if event.audience <= at_most else event.but(audience=at_most))

    def emit_roll(self, event: Event) -> None:
        """For those who may know the attacker's sum, which names things about the target too."""
        self.emit_numbers(event, self.attacker, at_most=sees(self.ruling.target or self.declared.target))

    def afflict(self, who: Who, name: str, item: str = "", *, lasting: bool = False) -> None:
        scene = 0 if lasting else self.attack.scene
        self.effects.append(Condition(who.id, name, item, self.attack.id, scene))

    def afflicts(self, who: Who, name: str) -> bool:
        """Whether this attack has brought that condition already."""
        return any(
            isinstance(each, Condition) and each.who == who.id and each.name == name for each in self.effects
        )

    def spill(self, moves: Callable[[], Sequence[Move]]) -> tuple[Move, ...]:
        """Move some of the attacker's other ammunition. It is worked out once, however often this is run."""
        self.spilled = tuple(moves()) if self.attack.spilled is None else self.attack.spilled
        return self.spilled

    def draw(self) -> Who:
        """One of the target and the crowd, evenly. Whoever left before the first draw is not in it."""
        if die_key(DRAW, len(self.crowd) + 1) not in self.dice.faces:
            self.crowd = tuple(each for each in self.crowd if self.present(each.who))
        everyone = [self.declared.target, *(each.who for each in self.crowd)]
        return self.dice.pick(DRAW, everyone, [1] * len(everyone))

    def reply(self, ask: Ask, who: Who) -> Reply | None:
        for reply in self.attack.replies:
            if reply.ask == ask.name and reply.who == who.id:
                return reply
        return None

    def wait_for(self, ask: Ask, who: Who, options: Sequence[str], distance: float = 0) -> NoReturn:
        attack = self.attack
        raise Waiting(
            Question(
                scene=attack.scene,
                ask=ask.name,
                entry=attack.entry,
                number=attack.number,
                who=who.id,
                secret=self.victim.hidden and (who.id == self.victim.id or self.attacker.hidden),
                options=tuple(options),
                distance=distance,
            )
        )

    def ask(self, ask: Ask, who: Who, options: Sequence[str]) -> Reply:
        """The answer. With none yet, the attack stops here, and is run again when there is one."""
        return self.reply(ask, who) or self.wait_for(ask, who, options)

    def choose_defence(self, standing: str, options: Sequence[str], distance: float = 0) -> str:
        """What the victim answered or always answers: an option, BEST, or UNASKED if a ruling came first."""
        if reply := self.reply(DEFENCE, self.victim):
            return BEST if reply.option == RESOLVE else reply.option
        if standing != "ask":
            return standing
        if len(options) < 2 or self.declared.lob:
            return BEST
        if self.ruling.outcome:
            return UNASKED
        return self.wait_for(DEFENCE, self.victim, options, distance)
