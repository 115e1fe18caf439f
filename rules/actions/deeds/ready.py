"""Spanning, loading, picking up or clearing a weapon, and raising a shield."""

from rules.actions.action import Action
from rules.combat import roster, weapons
from rules.combat.turns import READY, take_action
from rules.engine.errors import NothingToDo
from rules.engine.events import Event, Style, Wording
from rules.model.ammunition import Place
from rules.model.catalogue import WEAPONS, Kind
from rules.model.combatant import DROPPED, JAMMED, SLUNG, STRAINED, Deed, Ref, Weight
from rules.model.exchange import Missile
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find
from rules.parsing.text import listed

_CLEARS = {DROPPED: "picks up", JAMMED: "clears", STRAINED: "puts right"}
_SEVERAL_CLEAR = {DROPPED: "pick up", JAMMED: "clear", STRAINED: "put right"}


class Readied(Deed, frozen=True, tag="readied"):
    heading, style = "Ready", Style.PRELUDE
    weight = Weight.MAIN

    weapon: str = ""
    """Left out if it is secret."""
    cleared: tuple[str, ...] = ()

    def predicate(self, words: Wording) -> str:
        verbs = listed(_CLEARS.get(name, name) for name in self.cleared) or "readies"
        return f"{verbs} the {self.weapon or 'weapon'}"

    def of_several(self, words: Wording) -> str:
        verbs = listed(_SEVERAL_CLEAR.get(name, name) for name in self.cleared) or "ready"
        return f"each {verbs} their {self.weapon or 'weapon'}"


class Loaded(Event, frozen=True, tag="loaded"):
    style = Style.ASIDE

    ammo: str
    added: int
    loaded: int
    in_quiver: int | None = None

    def text(self, words: Wording) -> str:
        text = f"{self.added} × {self.ammo} loaded"
        if self.loaded > self.added:
            text += f", making {self.loaded}"
        return text if self.in_quiver is None else f"{text}, {self.in_quiver:,} more in the quiver"


class ShieldRaised(Deed, frozen=True, tag="shield_raised"):
    heading, style = "Ready", Style.PRELUDE
    weight = Weight.ON_THE_WAY
    one_does = "raises their shield, and can block"
    several_do = "raise their shields, and can block"


class Ready(Action, frozen=True, tag="ready"):
    kind = "ready"
    safe_options = ("weapon", "ammo", "character")

    weapon: str | None = None
    ammo: str | None = None
    character: Ref | None = None

    @property
    def uses_the_turn(self) -> bool:
        return True

    def apply(self, game: Game) -> None:
        fighters = roster.actors(game, self.character)
        roster.each_of(fighters, lambda each: self._ready(each, alone=len(fighters) == 1))

    def _ready(self, fighter: Fighter, *, alone: bool) -> None:
        fighter.need_able()
        other = self._other_gear(fighter)
        if other is None:
            self._ready_missile(fighter, alone=alone)
        elif fighter.game.items[other].kind is Kind.SHIELD and not fighter.has(DROPPED, other):
            _raise_shield(fighter)
        else:
            _take_in_hand(fighter, other)

    def _other_gear(self, fighter: Fighter) -> str | None:
        """The shield or melee weapon that is meant, if one is."""
        own = [item.name for item in fighter.gear(Kind.SHIELD, Kind.MELEE)]
        if self.ammo:
            return None
        if not self.weapon:
            at_fault = next((name for name in own for fault in _CLEARS if fighter.has(fault, name)), None)
            return at_fault or (own[0] if own and not weapons.missile_weapons(fighter) else None)
        if not Names.of(own).near(self.weapon):
            return None
        every = Names.of((*own, *weapons.missile_weapons(fighter)))
        chosen = find(self.weapon, "weapon", every)
        return None if fighter.game.items[chosen].kind in WEAPONS else chosen

    def _ready_missile(self, fighter: Fighter, *, alone: bool) -> None:
        game, missile = fighter.game, weapons.choose_missile(fighter, self.weapon, self.ammo)
        weapon, ammo = missile
        weapons.need_whole(fighter, weapon.name)
        faults = tuple(name for name in _CLEARS if fighter.has(name, weapon.name))
        room = weapons.room_for(fighter, missile)
        habit = fighter.habit.but(weapon=weapon.name, ammo=ammo.name, in_hand=weapon.name)
        if not (faults or room):
            if fighter.has(SLUNG) and not (self.weapon or self.ammo):
                _raise_shield(fighter)
                return
            weapons.need_ammo(fighter, missile)
            in_use = (
                fighter.habit.in_hand in ("", weapon.name) and weapons.choose_weapon(fighter, None) == weapon
            )
            if fighter.needs_ready(weapon) and in_use:
                raise NothingToDo(
                    f"{fighter.name}'s {weapon.name} is ready already. Use /shoot.", cause="ready already"
                )
        if room and not fighter.loaded(weapon.name):
            fighter.check_can_load(weapon)

        _spend_turn(fighter)
        fighter.lose(*faults, item=weapon.name)
        weapons.load(fighter, missile)
        game.put(habit)
        fighter.tell(Readied(fighter.who, _public_name(fighter, weapon.name), faults))
        if room and alone and weapon.kind is Kind.LAUNCHER and not fighter.who.npc:
            _tell_loaded(fighter, missile, room)


def _public_name(fighter: Fighter, weapon: str) -> str:
    return "" if fighter.who.npc and fighter.game.items[weapon].secret else weapon


def _tell_loaded(fighter: Fighter, missile: Missile, added: int) -> None:
    game, ammo = fighter.game, missile.ammo.name
    loaded = game.count(fighter.pile(ammo, Place.LOADED, missile.weapon.name))
    in_quiver = game.count(fighter.pile(ammo)) if fighter.counts(ammo) else None
    fighter.tell(Loaded(ammo, added, loaded, in_quiver), numbers=True)


def _spend_turn(fighter: Fighter) -> None:
    take_action(fighter, READY)
    fighter.stop_evading()


def _take_in_hand(fighter: Fighter, weapon: str) -> None:
    faults = tuple(name for name in _CLEARS if fighter.has(name, weapon))
    if fighter.habit.in_hand == weapon and not faults:
        raise NothingToDo(f"{fighter.name} has the {weapon} in hand already. Use /strike.")
    _spend_turn(fighter)
    fighter.lose(*faults, item=weapon)
    fighter.game.put(fighter.habit.but(in_hand=weapon, melee_weapon=weapon))
    fighter.tell(Readied(fighter.who, _public_name(fighter, weapon), faults))


def _raise_shield(fighter: Fighter) -> None:
    if not fighter.has(SLUNG):
        raise NothingToDo(f"{fighter.name}'s shield is ready already.")
    _spend_turn(fighter)
    fighter.lose(SLUNG)
    fighter.tell(ShieldRaised(fighter.who))
