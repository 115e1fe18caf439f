"""The evening at the bench: mending and making."""

from rules.actions.action import Action
from rules.actions.gear.quiver import quiver_item
from rules.combat import equipment, roster
from rules.combat.field import tell_tally
from rules.combat.membership import is_fighting
from rules.combat.turns import take_action
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit, Refusal, Unable
from rules.engine.events import Wording
from rules.model.ammunition import Place
from rules.model.combatant import DAMAGED, Deed, Once, Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Bench,
    Fletching,
)
from rules.parsing.names import choose
from rules.parsing.text import duration

REPAIR = "repair"


class NoBenchInAFight(Unable):
    def __init__(self, fighter: Fighter) -> None:
        super().__init__(f"{fighter.name} is in a fight. That work must wait until a GM has ended it.")


def repair_button(recovery: int, who: int) -> Once:
    return Once("repair", recovery, who)


class Mended(Deed, frozen=True, tag="mended"):
    heading, shares_a_line = "At the bench", False

    item: str
    is_weapon: bool = False
    mended: int = 0
    ruined: int = 0
    minutes: int = 0

    def predicate(self, words: Wording) -> str:
        if self.is_weapon:
            text = f"{'mends' if self.mended else 'fails to mend'} the {self.item}"
        else:
            text = f"mends {self.mended:,} × {self.item}" + (
                f" and ruins {self.ruined:,}" if self.ruined else ""
            )
        return f"{text} in {duration(self.minutes)}" if self.minutes else text


class Repair(Action, frozen=True, tag="repair"):
    kind = "repair"
    safe_options = ("item", "hours", "character")
    when_spent = "That button has been used. /quiver repair takes another sitting."

    item: str | None = None
    hours: float | None = None
    character: Ref | None = None

    @property
    def uses_the_turn(self) -> bool:
        return True

    def apply(self, game: Game) -> None:
        if self.hours is not None and not 0 < self.hours <= limits.ITEMS:
            raise OverLimit(f"Hours must be above 0 and at most {limits.ITEMS:,}.")
        roster.each_of(roster.actors(game, self.character), self._repair)

    def _repair(self, fighter: Fighter) -> None:
        fighter.need_able()
        weapons = list(dict.fromkeys(each.item for each in fighter.conditions if each.name == DAMAGED))
        jobs = [*weapons, *sorted(each.pile.item for each in fighter.stocks(Place.DAMAGED))]
        if not jobs:
            raise NothingToDo(f"{fighter.name} has nothing damaged to repair.")
        if self.item:
            jobs = [choose(self.item, "damaged item", jobs)]

        minutes, worked = None if self.hours is None else round(self.hours * 60), False
        if in_a_fight := is_fighting(fighter):
            # Only a weapon that the rules mend in no time at all, such as a bow with a broken string.
            jobs, minutes = [item for item in jobs if item in weapons][:1], 0
        for item in jobs:
            bench = (_mend_weapon if item in weapons else _mend_shafts)(fighter, item, minutes)
            if bench.mended or bench.minutes:
                worked = True
                mended = Mended(fighter.who, item, item in weapons, bench.mended, bench.ruined, bench.minutes)
                for event in filter(None, (mended, bench.how)):
                    fighter.tell(event, numbers=True)
                if item not in weapons:
                    tell_tally(fighter, item)
            if minutes is not None:
                minutes -= bench.minutes
        if in_a_fight and not worked:
            raise NoBenchInAFight(fighter)
        if in_a_fight:
            take_action(fighter, REPAIR)
        if not worked:
            raise Refusal("That is too little time: a shaft takes 10 minutes and a launcher an hour.")


def _mend_weapon(fighter: Fighter, item: str, minutes: int | None) -> Bench:
    fletching = fighter.game.part(Fletching)
    bench = fletching.mend_weapon(fighter, minutes) if fletching else Bench(1)
    if bench.mended:
        fighter.lose(DAMAGED, item=item)
    return bench


def _mend_shafts(fighter: Fighter, item: str, minutes: int | None) -> Bench:
    game, damaged = fighter.game, fighter.pile(item, Place.DAMAGED)
    fletching, count = game.part(Fletching), game.count(damaged)
    bench = fletching.mend_shafts(fighter, count, minutes) if fletching else Bench(count)
    game.move(damaged, fighter.pile(item), bench.mended)
    game.move(damaged, fighter.pile(item, Place.GONE), bench.ruined)
    return bench


class Make(Action, frozen=True, tag="make"):
    kind = "make"
    safe_options = ("item", "dozens", "character")

    item: str
    dozens: int | None = None
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        dozens = limits.within("Dozens", 1 if self.dozens is None else self.dozens, 1, limits.DOZENS)
        makers = roster.actors(game, self.character)
        limits.within("Dozens among them all", dozens * len(makers), 1, limits.DOZENS_IN_ALL)
        roster.each_of(makers, lambda each: self._make(each, dozens))

    def _make(self, fighter: Fighter, dozens: int) -> None:
        game = fighter.game
        fighter.need_able()
        if is_fighting(fighter):
            raise NoBenchInAFight(fighter)
        item = equipment.item_named(game, quiver_item(fighter, self.item))
        equipment.need_room(fighter, {item.name: dozens * equipment.DOZEN})
        for place, count in game.need(Fletching).make(fighter, item, dozens).items():
            equipment.supply(fighter, item.name, count * equipment.DOZEN, place)
        tell_tally(fighter, item.name)
