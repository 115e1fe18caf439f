"""One combatant as they stand in one scene. A ruleset extends it with what its own rules decide."""

from typing import NamedTuple, Self

from rules.engine.errors import Unable
from rules.engine.events import Audience, Event
from rules.model.ammunition import Pile, Place, Stock
from rules.model.catalogue import Item, Kind
from rules.model.combatant import (
    BUTT,
    PINNED,
    SURRENDERED,
    UNAWARE,
    UNFOCUSED,
    Combatant,
    Condition,
    Habit,
    Sheet,
    sees,
    with_numbers_of,
)
from rules.model.encounter import Aim, Cover, Evasion, LeftAt, Point, Position, Presence, Timer
from rules.model.game import Game
from rules.model.kept import kept
from rules.model.part import Evading
from rules.model.questions import Question

STRAW_BUTT = Combatant(BUTT, "Straw Butt")
_BUTT_SHEET = Sheet(who=BUTT, defence="ignore", counted=True)


class MeleeOption(NamedTuple):
    """One way to strike. A fist or a claw has no weapon, and a weapon with one way has no mode."""

    weapon: str
    mode: str
    reach: float
    force: float = 0
    """Its average impact, where tactics should choose by that."""


class Fighter:
    """It is made afresh whenever it is wanted, so two are equal if they are the same combatant."""

    def __init__(self, game: Game, combatant: Combatant) -> None:
        self.game = game
        self.combatant = combatant
        self.id = combatant.id
        self.name = combatant.name
        self.who = combatant.seen_as()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fighter) and self.id == other.id

    def __hash__(self) -> int:
        return self.id

    @classmethod
    def find(cls, game: Game, who: int) -> Self | None:
        """A character, or an NPC of this scene."""
        found = game.combatant(who, game.scene)
        if found is None and who == BUTT:
            found = STRAW_BUTT
        return cls(game, found) if found else None

    # What the ruleset decides.

    def stat(self, name: str) -> int:
        return self.sheet.stats.get(name, 0)

    @property
    def down(self) -> str:
        """The state that keeps them from acting, if any."""
        return ""

    @property
    def state(self) -> str:
        """The same, or any lesser state that harm has left them in."""
        return self.down

    def health(self, *, numbers: bool) -> list[str]:
        """How hurt they are, worst first. Without `numbers`, only as it looks."""
        return [self.down] if self.down else []

    def health_in_brief(self, *, numbers: bool) -> list[str]:
        """The same, for a line in a list."""
        return self.health(numbers=numbers)

    @property
    def unfocused(self) -> str:
        """What keeps them from a steady aim, if anything."""
        return self.first_of(*UNFOCUSED)

    def is_scarce(self, item: Item) -> bool:
        return item.counted

    def needs_ready(self, weapon: Item) -> bool:
        return bool(weapon.magazine)

    def check_can_load(self, weapon: Item) -> None:
        """Refuse if they cannot."""

    def usual_aim(self, *, in_cover: bool) -> str:
        """The zone of theirs that tactics aim at, if any."""
        return ""

    def can_use(self, weapon: Item) -> bool:
        """Whether their wounds let them."""
        return True

    @property
    def is_beast(self) -> bool:
        """Whether they can neither open a door nor surrender."""
        arms = self.gear(Kind.MELEE, Kind.LAUNCHER, Kind.THROWN)
        return bool(arms) and all(each.is_natural for each in arms)

    @property
    def is_timid(self) -> bool:
        """Whether they are a kind of beast that runs from a fight."""
        return False

    def base_range(self, weapon: Item) -> int:
        """The range at which the weapon is at home."""
        return self.game.settings.butt_distance

    def melee_options(self) -> list[MeleeOption]:
        """The likeliest first."""
        return []

    # What is the same in every game.

    @property
    @kept
    def sheet(self) -> Sheet:
        return self.game.get(Sheet, self.id) or _BUTT_SHEET

    @property
    @kept
    def habit(self) -> Habit:
        return self.game.get(Habit, self.id) or Habit(self.id)

    @property
    def mine(self) -> bool:
        return self.combatant.player == self.game.person

    @property
    @kept
    def conditions(self) -> tuple[Condition, ...]:
        rows = self.game.rows(Condition, self.id)
        return tuple([each for each in rows if each.scene in (0, self.game.scene)])

    @property
    def position(self) -> Point | None:
        position = self.game.get(Position, self.game.scene, self.id)
        return position.at if position else None

    @property
    def cover(self) -> str:
        cover = self.game.get(Cover, self.game.scene, self.id)
        return cover.height if cover else ""

    @property
    def aim(self) -> Aim | None:
        return self.game.get(Aim, self.game.scene, self.id)

    @property
    def evasion(self) -> int | None:
        """What their evading does to a shot at them, or None if they are not evading.

        Going down hides the row and leaves it, so that a ruling can stand them up still evading.
        """
        evading = self.game.get(Evasion, self.game.scene, self.id) and self.game.part(Evading)
        return evading.penalty(self) if evading and not evading.why_not(self) else None

    @property
    def evading(self) -> bool:
        return self.evasion is not None

    @property
    @kept
    def out(self) -> str:
        """Why they are out of the fight, if they are: down, or surrendered."""
        return self.down or self.first_of(SURRENDERED)

    @property
    def takes_turns(self) -> bool:
        return not self.out

    @property
    def helpless(self) -> str:
        """Why they can make no defence, if they cannot."""
        return self.down or self.first_of(UNAWARE, PINNED)

    def distance_to(self, other: "Fighter | Point") -> float | None:
        """By positions, if both have one."""
        return self.game.battlefield.distance(self.id, other if isinstance(other, Point) else other.id)

    def has(self, name: str, item: str = "") -> bool:
        return (name, item) in self._held()

    @kept
    def _held(self) -> tuple[tuple[str, str], ...]:
        return tuple([(each.name, each.item) for each in self.conditions])

    def timer(self, condition: str) -> Timer | None:
        """The one that will end a condition of theirs."""
        return self.game.get(Timer, *Timer(self.game.scene, 0, 0, self.id, condition).address())

    def first_of(self, *names: str) -> str:
        """The first of these conditions that they are in."""
        held = self._held()
        return next((name for name in names if (name, "") in held), "") if held else ""

    def gear(self, *kinds: Kind) -> list[Item]:
        items = self.game.items
        return [item for name in self.sheet.gear if (item := items.get(name)) and item.kind in kinds]

    def pile(self, item: str, place: Place = Place.SERVICEABLE, weapon: str = "") -> Pile:
        return Pile(self.id, item, place, weapon)

    def counts(self, item: str) -> bool:
        entry = self.game.items.get(item)
        return self.sheet.counted and (entry is None or self.is_scarce(entry))

    def store(self, item: str) -> Pile:
        """Where they draw an item from: their quiver, or the bottomless supply if it is not counted."""
        return self.pile(item, Place.SERVICEABLE if self.counts(item) else Place.SUPPLY)

    def stocks(self, *places: Place) -> list[Stock]:
        return [stock for stock in self.game.rows(Stock, self.id) if stock.pile.place in places]

    def loaded(self, weapon: str) -> list[Stock]:
        return [stock for stock in self.game.rows(Stock, self.id) if stock.pile.weapon == weapon]

    @kept
    def thrown_weapons(self) -> list[Item]:
        """Those that they have to hand, and not on the field."""
        held = [stock.pile.item for stock in self.stocks(Place.SERVICEABLE, Place.LOADED)]
        endless = [name for name in self.sheet.gear if not self.counts(name)]
        items = (self.game.items.get(name) for name in dict.fromkeys((*endless, *held)))
        return [item for item in items if item and item.kind is Kind.THROWN]

    def need_able(self) -> None:
        if down := self.down:
            raise Unable(
                f"{self.name} is {down} and cannot act. A GM can change it with /gm condition or /gm wound.",
                cause=down,
            )
        self.need_answered()

    def need_answered(self) -> None:
        """Nothing that depends on their state is done while an answer could still change it."""
        for question in self.game.every(Question):
            if question.who == self.id and (ask := self.game.ask(question.ask)).blocks:
                raise ask.comes_first(question, self.name)

    def tell(self, event: Event, *, numbers: bool = False) -> None:
        """Log an event about them, for all who can see them, or with `numbers` for all who know those."""
        self.game.draft.involves.add(self.id)
        audience = sees(self.who)
        if numbers:
            event = with_numbers_of(event, self.who)
            audience = event.audience
        if self.who.npc and event.names_any(self.game.catalogue.secrets):
            audience = Audience.GM
        self.game.emit(event, to=audience)

    def change_sheet(self, **changes: object) -> None:
        self.game.put(self.sheet.but(**changes))

    def gain(self, name: str, *, imposed: bool = False) -> None:
        self.game.put(Condition(self.id, name, scene=self.game.scene, imposed=imposed))

    def lose(self, *names: str, item: str = "") -> None:
        found = [each for each in self.conditions if each.name in names and each.item == item]
        if found:
            self.forget_lapsed_evasion()
        self.game.drop(*found)

    def forget_lapsed_evasion(self) -> None:
        """Whoever was off their feet is no longer evading when they get up."""
        if not self.evading:
            self.stop_evading()

    def stop_evading(self) -> None:
        self.game.write(Evasion, self.game.scene, self.id, None)

    def appear(self) -> None:
        """Count them as here, unless a fight is on: only joining, acting or being attacked enters that."""
        if not self.game.turn.round:
            self.join()

    @property
    def has_left(self) -> bool:
        """Whether they were in this fight, and have a place to come back to."""
        return self.game.get(LeftAt, self.game.scene, self.id) is not None

    def come_back(self) -> None:
        """If they left this fight, rejoin it, so that what they do next is judged from where they stood."""
        if self.has_left:
            self.join()

    def join(self) -> Presence:
        """Bring them into the encounter, if they are not in it."""
        presence = self.game.get(Presence, self.game.scene, self.id)
        if presence is None:
            presence = Presence(self.game.scene, self.id)
            if left := self.game.get(LeftAt, self.game.scene, self.id):
                self.game.drop(left)
                self.game.put(Position(left.scene, self.id, left.at))
                presence = presence.but(did=left.did, round=left.round)
            if self.id != BUTT:
                self.game.put(presence)
        return presence
