"""Changing the stats, the gear and the standing defence of a character or an NPC."""

from rules.actions.action import Action
from rules.actions.gear.quiver import Restocked
from rules.combat import equipment, roster
from rules.combat.field import tell_tally
from rules.engine.errors import NothingToDo, NotInTheseRules, Refusal
from rules.engine.events import Event, Wording
from rules.engine.stored import Stored
from rules.model.catalogue import WEAPONS, Item, Kind
from rules.model.combatant import Deed, Ref, Who
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find, fold
from rules.parsing.stats import has_name_line
from rules.parsing.text import listed, quoted, read_list


class StatChange(Stored, frozen=True):
    name: str
    before: int = 0
    after: int = 0


class StatsChanged(Event, frozen=True, tag="stats_changed"):
    heading = "Sheet changed"

    who: Who
    changes: tuple[StatChange, ...] = ()

    def text(self, words: Wording) -> str:
        changes = ", ".join(
            f"{each.name.replace('_', ' ')} {each.before} → {each.after}" for each in self.changes
        )
        return f"{self.who.name}: {changes or 'no number changes'}."


class OwnSkillsKept(Event, frozen=True, tag="own_skills_kept"):
    skills: tuple[str, ...]

    def text(self, words: Wording) -> str:
        return f"Not in the rules, so kept as your table's own: {listed(self.skills)}."


class NameLinePassedOver(Event, frozen=True, tag="name_line_passed_over"):
    sentence = "The Name line is not a stat, and was passed over."


class Equipped(Deed, frozen=True, tag="equipped"):
    heading = "Gear"

    item: str
    replaced: str = ""

    def predicate(self, words: Wording) -> str:
        return f"equips the {self.item}" + (f" in place of the {self.replaced}" if self.replaced else "")


class PutAway(Deed, frozen=True, tag="put_away"):
    heading = "Gear"

    item: str

    def predicate(self, words: Wording) -> str:
        return f"puts away the {self.item}"


class DefenceSet(Deed, frozen=True, tag="defence_set"):
    heading = "Standing defence"

    choice: str

    def predicate(self, words: Wording) -> str:
        usual = {
            "ask": "is asked each time",
            "best": "makes their best defence",
            "ignore": "makes no active defence",
        }
        return f"{usual.get(self.choice, f'will {self.choice} if they can')} when attacked"


def tell_own_skills(fighter: Fighter, stats: dict[str, int]) -> None:
    if own := tuple(name for name in stats if name not in fighter.game.book.stats):
        fighter.tell(OwnSkillsKept(own), numbers=True)


def tell_name_line(fighter: Fighter, typed: str | None) -> None:
    if typed and has_name_line(typed):
        fighter.tell(NameLinePassedOver(), numbers=True)


def set_stats(fighter: Fighter, stats: dict[str, int], unset: tuple[str, ...] = ()) -> None:
    """Those that are unset go back to their defaults."""
    old = fighter.sheet.stats
    before = {name: fighter.stat(name) for name in (*stats, *unset)}
    fighter.forget_lapsed_evasion()
    kept = {name: value for name, value in old.items() if name not in unset}
    fighter.change_sheet(stats=equipment.checked_stats(fighter.game, kept | stats))
    changes = (StatChange(name, was, fighter.stat(name)) for name, was in before.items())
    fighter.tell(
        StatsChanged(fighter.who, tuple(each for each in changes if each.before != each.after)), numbers=True
    )
    tell_own_skills(fighter, {name: value for name, value in stats.items() if name not in old})


def edit_stats(fighters: list[Fighter], text: str, shown: str | None) -> None:
    """`shown` is the line that a form opened with. Only what was changed in it is applied."""
    game = fighters[0].game
    typed, was = equipment.typed_stats(game, text), equipment.typed_stats(game, shown or "")
    if shown is None and not typed:
        raise NothingToDo("That gives no stats. Give a name and a whole number for each.")
    changed = {name: value for name, value in typed.items() if was.get(name) != value}
    for fighter in fighters:
        set_stats(fighter, changed, tuple(name for name in was if name not in typed))
    tell_name_line(fighters[0], text)


def set_defence(fighter: Fighter, choice: str) -> None:
    defences, choice = fighter.game.book.defences, fold(choice)
    if choice not in defences:
        raise NotInTheseRules(
            f"These rules have no {quoted(choice)}. Choose {listed(dict.fromkeys(defences.values()), 'or')}."
        )
    fighter.change_sheet(defence=defences[choice])
    fighter.tell(DefenceSet(fighter.who, defences[choice]), numbers=True)


class SetDefence(Action, frozen=True, tag="set_defence"):
    kind = "character"
    safe_options = ("character",)
    number_options = ("choice",)

    choice: str
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        for fighter in roster.actors(game, self.character):
            set_defence(fighter, self.choice)


class Equip(Action, frozen=True, tag="equip"):
    kind = "character"
    safe_options = ("character",)
    number_options = ("item",)

    item: str
    """One, or a comma list. A number before ammunition stocks the quiver."""
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        fighters, kit = roster.actors(game, self.character), equipment.read_gear(game, self.item)
        if not kit:
            raise NothingToDo("Name something to equip. /help gear lists the catalogue.")
        roster.each_of(fighters, lambda each: _equip_all(each, kit))


def _equip_all(fighter: Fighter, kit: list[equipment.Piece]) -> None:
    for item, count in kit:
        if count is None and item.kind is Kind.AMMUNITION and fighter.counts(item.name):
            raise Refusal(
                f"{item.name} goes in the quiver. Give a number, as in 12 {item.name}, or use /quiver add."
            )
    new = [each for each in kit if each.number is not None or each.item.name not in fighter.sheet.gear]
    if not new:
        raise NothingToDo(f"{fighter.name} has the {listed(each.item.name for each in kit)} already.")
    # In reverse, so that of several weapons the first is the one that they use.
    for item, _ in reversed(new):
        _use_from_now_on(fighter, item)
    for item, count in new:
        if count is None or item.kind is Kind.THROWN or not fighter.is_scarce(item):
            fighter.tell(Equipped(fighter.who, item.name, equipment.equip(fighter, item)), numbers=True)
        if count is None and item.kind is Kind.THROWN and fighter.counts(item.name):
            count = None if equipment.tally(fighter, item.name).total else 1
        if count is not None and fighter.is_scarce(item):
            equipment.supply(fighter, item.name, count)
            fighter.tell(Restocked(fighter.who, item.name, count), numbers=True)
            tell_tally(fighter, item.name)


def _use_from_now_on(fighter: Fighter, item: Item) -> None:
    if item.kind is Kind.MELEE:
        fighter.game.put(fighter.habit.but(melee_weapon=item.name, mode="", in_hand=item.name))
    elif item.kind in WEAPONS and (item.kind is Kind.LAUNCHER or not fighter.gear(Kind.LAUNCHER)):
        fighter.game.put(fighter.habit.but(weapon=item.name, in_hand=item.name))


class Unequip(Action, frozen=True, tag="unequip"):
    kind = "character"
    safe_options = ("character",)
    number_options = ("item",)

    item: str
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        fighters = roster.actors(game, self.character)
        roster.each_of(fighters, self._put_away)

    def _put_away(self, fighter: Fighter) -> None:
        gear = Names.of(fighter.sheet.gear)
        parts = [self.item] if gear.get(self.item) else read_list(self.item) or [self.item]
        for item in dict.fromkeys([find(part, f"gear of {fighter.name}'s", gear) for part in parts]):
            equipment.put_down(fighter, item)
            fighter.tell(PutAway(fighter.who, item), numbers=True)
