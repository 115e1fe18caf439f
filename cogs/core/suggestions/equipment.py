"""Suggestions of weapons, ammunition and other gear."""

from itertools import chain

from cogs.core.autocomplete import Suggestions, Typed, among, hinted
from cogs.core.suggestions.people import acting
from rules.combat import field, weapons
from rules.combat.equipment import is_carried
from rules.model.campaign import Homebrew
from rules.model.catalogue import MISSILES, Kind
from rules.model.combatant import DAMAGED
from rules.model.game import Game
from rules.model.parts import Fletching


def missile_weapons(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = acting(game, typed)
    return among(weapons.missile_weapons(fighter), text) if fighter else ()


def gear_to_ready(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = acting(game, typed)
    others = fighter.gear(Kind.SHIELD, Kind.MELEE) if fighter else ()
    return chain(missile_weapons(game, typed, text), among((each.name for each in others), text))


def ammunition(game: Game, typed: Typed, text: str) -> Suggestions:
    if not (fighter := acting(game, typed)):
        return ()
    names = (item.name for item in weapons.on_hand(fighter, weapons.choose_weapon(fighter, typed.weapon)))
    return hinted(
        (
            (name, f"{game.count(fighter.pile(name)):,} left" if fighter.counts(name) else "")
            for name in names
        ),
        text,
    )


def held_items(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = acting(game, typed)
    quiver = game.quiver(fighter.id) if fighter else {}
    return hinted(((item, str(tally)) for item, tally in quiver.items()), text)


def quiver_items(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = acting(game, typed)
    stocked = (
        name
        for name, item in game.known_items.containing(text)
        if item.kind in MISSILES and (item.counted or (fighter and fighter.is_scarce(item)))
    )
    return chain(held_items(game, typed, text), ((name, "") for name in stocked))


def fletched_items(game: Game, typed: Typed, text: str) -> Suggestions:
    fletching = game.part(Fletching)
    return (
        (name, "")
        for name, item in game.known_items.containing(text)
        if item.kind is Kind.AMMUNITION and fletching and item.type in fletching.makes
    )


def damaged_items(game: Game, typed: Typed, text: str) -> Suggestions:
    if not (fighter := acting(game, typed)):
        return ()
    shafts = (item for item, tally in game.quiver(fighter.id).items() if tally.damaged)
    return among((*(each.item for each in fighter.conditions if each.name == DAMAGED), *shafts), text)


def items(game: Game, typed: Typed, text: str) -> Suggestions:
    return ((name, item.kind.value) for name, item in game.known_items.containing(text))


def gear(game: Game, typed: Typed, text: str) -> Suggestions:
    found = game.known_items.containing(text)
    return ((name, item.kind.value) for name, item in found if item.kind is not Kind.AMMUNITION)


def worn(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = acting(game, typed)
    return among(fighter.sheet.gear, text) if fighter else ()


def belongings(game: Game, typed: Typed, text: str) -> Suggestions:
    gear = (each for each in worn(game, typed, text) if is_carried(game, each[0]))
    return chain(held_items(game, typed, text), gear)


def homebrew(game: Game, typed: Typed, text: str) -> Suggestions:
    return (
        (name, "") for name, _ in game.known_items.containing(text) if game.gm and game.get(Homebrew, 0, name)
    )


def melee_weapons(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = acting(game, typed)
    return among((each.weapon or each.mode for each in fighter.melee_options()), text) if fighter else ()


def any_weapons(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(missile_weapons(game, typed, text), melee_weapons(game, typed, text))


def modes(game: Game, typed: Typed, text: str) -> Suggestions:
    if not (fighter := acting(game, typed)):
        return ()
    weapon = weapons.choose_melee(fighter, typed.weapon, None).weapon
    return among((each.mode for each in fighter.melee_options() if each.weapon == weapon and each.mode), text)


def loot(game: Game, typed: Typed, text: str) -> Suggestions:
    spoils = field.spoils(game)
    known = [(item, str(tally)) for item, tally in spoils.items() if game.known_items.get(item)]
    unknown = game.catalogue.secrets.intersection(spoils).difference(item for item, _ in known)
    return hinted([*known, (field.UNFAMILIAR, "")] if unknown else known, text)
