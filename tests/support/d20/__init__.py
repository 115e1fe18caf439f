"""A small d20 game, which is not shipped. It shows that a ruleset needs no change to any shared file."""

from importlib.resources import files

from data.catalogue import Folder, read_book
from rules.combat.events import Weighed
from rules.engine.dice import Throw
from rules.engine.errors import Forbidden, NothingToDo
from rules.engine.events import Event
from rules.engine.rows import Row
from rules.model.ammunition import Rest
from rules.model.attack import Facts, Outcome
from rules.model.catalogue import Item, Kind
from rules.model.combatant import BUTT, PRONE, Deed, knows_numbers_of, sees
from rules.model.exchange import Prepared
from rules.model.fighter import Fighter, MeleeOption
from rules.model.parts import (
    Wounds,
)
from rules.model.questions import Ask
from rules.model.ruleset import Ruleset
from rules.model.terms import modifiers, terms, total
from rules.parsing.dice import read_throw
from rules.parsing.numbers import read_whole

DEFAULTS = {"strength": 0, "dexterity": 0, "armour_class": 10, "hit_points": 8}
DOUBLE, KNOCK_DOWN = "double damage", "knock down"
CRITICAL = Ask("critical", "choose what the critical hit by {} does", "a critical hit", theirs=True)


class D20Item(Item):
    needs = {
        Kind.LAUNCHER: ("takes", "range", "damage"),
        Kind.THROWN: ("range", "damage"),
        Kind.MELEE: ("damage",),
        Kind.AMMUNITION: ("type",),
    }
    acts = {Kind.LAUNCHER: ("magazine",), Kind.THROWN: ("returns",), Kind.AMMUNITION: ("counted",)}

    range: int = 0
    damage: str = ""


class HitPointsLost(Row, frozen=True, tag="d20_hit_points_lost"):
    group_by, key_by = "who", "cause"

    who: int
    cause: str
    amount: int


class Weapon(Facts, frozen=True, tag="d20_weapon"):
    damage: Throw


class Defender(Facts, frozen=True, tag="d20_defender"):
    armour_class: int


class Rolled(Event, frozen=True, tag="d20_rolled"):
    face: int

    def text(self, words):
        return f"The die shows {self.face}."


class Against(Deed, frozen=True, tag="d20_against"):
    armour_class: int

    def predicate(self, words):
        return f"has armour class {self.armour_class}"


class Damaged(Deed, frozen=True, tag="d20_damaged"):
    amount: int

    def predicate(self, words):
        return f"loses {self.amount} hit points"


class Healed(Deed, frozen=True, tag="d20_healed"):
    def predicate(self, words):
        return "is healed"


class D20Fighter(Fighter):
    def stat(self, name):
        return self.sheet.stats.get(name, DEFAULTS.get(name, 0))

    @property
    def hit_points(self):
        return self.stat("hit_points") - sum(each.amount for each in self.game.rows(HitPointsLost, self.id))

    @property
    def down(self):
        return "" if self.hit_points > 0 else "down"

    def health(self, *, numbers):
        return [f"{self.hit_points} hit points"] if numbers else super().health(numbers=False)

    def melee_options(self):
        return [MeleeOption(each.name, "", 5) for each in self.gear(Kind.MELEE)]


def _prepared(attacker, stat, weapon, *more):
    bonus, damage = attacker.stat(stat), read_throw(weapon.damage)
    return Prepared(terms((stat.capitalize(), bonus), *more), Weapon(damage.but(bonus=damage.bonus + bonus)))


def _wound(fighter, typed):
    lost = HitPointsLost(fighter.id, str(fighter.game.new_id()), read_whole(typed.amount))
    fighter.game.put(lost)
    fighter.tell(Damaged(fighter.who, lost.amount), numbers=True)


def _heal(fighter, *amount_and_location):
    lost = fighter.game.rows(HitPointsLost, fighter.id)
    if not lost:
        raise NothingToDo(f"{fighter.name} is unhurt.")
    fighter.game.drop(*lost)
    fighter.game.emit(Healed(fighter.who), to=sees(fighter.who))


class D20(Ruleset):
    name = "d20"
    about = "armour class and hit points"
    item = D20Item
    fighter = D20Fighter
    stats = tuple(DEFAULTS)
    stat_range = (-5, 999)
    attack_die = 20
    asks = (CRITICAL,)
    parts = (Wounds(lambda target, impact, aspect, location: Weapon(impact), _wound, _heal, _heal),)

    def prepare_shot(self, attempt, missile):
        range_ = missile.range_from(missile.weapon.range)
        if attempt.distance > 4 * range_:
            attempt.forbid(Forbidden("That is out of range. Move closer.", "out of range"))
        far = ("long range", -4 if attempt.distance > range_ else 0)
        return _prepared(attempt.attacker, "dexterity", missile.weapon, far)

    def prepare_strike(self, attempt, option):
        return _prepared(attempt.attacker, "strength", attempt.attacker.game.items[option.weapon])

    def cover_terms(self, target, shelter):
        return modifiers(("cover", {"low": -2, "high": -5}[shelter.height]))

    def describe_defender(self, target, exchange):
        return Defender(target.stat("armour_class"))

    def contest(self, exchange):
        sum_of, face = exchange.attack.terms, exchange.dice.roll("attack", 20)
        exchange.emit_roll(Weighed(sum_of, total(sum_of)))
        exchange.emit_roll(Rolled(face))
        if exchange.ruling.outcome:
            return exchange.ruling.outcome is Outcome.HIT
        victim, armour_class = exchange.victim, exchange.defender.armour_class
        exchange.emit(Against(victim, armour_class), to=knows_numbers_of(victim))
        return face == 20 or (face > 1 and face + total(sum_of) >= armour_class)

    def injure(self, exchange):
        victim, attacker, amount = exchange.victim, exchange.attacker, exchange.ruling.damage
        exchange.rest = Rest.FLESH
        if victim.id == BUTT:
            return
        choice = ""
        if attacker.id and exchange.dice.roll("attack", 20) == 20:
            choice = exchange.ask(CRITICAL, attacker, (DOUBLE, KNOCK_DOWN)).option
        if choice == KNOCK_DOWN:
            exchange.afflict(victim, PRONE)
        if amount is None:
            amount = max(1, exchange.facts.damage.roll(exchange.dice, "impact"))
            if choice == DOUBLE:
                amount *= 2
        if amount:
            exchange.effects.append(HitPointsLost(victim.id, exchange.attack.id, amount))
        exchange.emit(Damaged(victim, amount), to=knows_numbers_of(victim))


FOLDER = Folder(files(__name__))
D20_GAME = read_book(D20, FOLDER)
