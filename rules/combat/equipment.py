"""Giving a combatant stats, gear and ammunition."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.combat import weapons
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.model.ammunition import Place, Tally
from rules.model.catalogue import MISSILES, Item, Kind
from rules.model.combatant import SLUNG
from rules.model.exchange import Missile
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Bodies,
)
from rules.model.portable import PortableSheet, Template
from rules.parsing.names import Names, find, fold
from rules.parsing.stats import read_stats
from rules.parsing.text import read_list

DOZEN = 12

_COUNTED = re.compile(r"([0-9]{1,6})(?:\s*[x×]\s|\s)\s*(.+)|(.+?)\s+[x×]\s*([0-9]{1,6})")


class Piece(NamedTuple):
    """One part of a list of gear. With a count, it is a stock for the quiver."""

    item: Item
    number: int | None = None


def template_named(game: Game, text: str | None) -> Template:
    return find(text, "template", game.book.templates) if text else Template("none", "", PortableSheet())


def body_named(game: Game, text: str) -> str:
    bodies = game.need(Bodies, "body").names(game)
    if text in bodies:
        return text
    templates, other_names = game.book.templates.containing(""), game.book.other_names
    beasts = {each.sheet.body: other_names[name] for name, each in templates if name in other_names}
    return find(text, "body", Names(((name, name) for name in bodies), beasts))


def item_named(game: Game, text: str) -> Item:
    return find(text, "item", game.known_items, advice="/help gear lists the catalogue.")


def typed_stats(game: Game, text: str) -> dict[str, int]:
    book = game.book
    return checked_stats(
        game, read_stats(text, book.stats, abbreviations=book.abbreviations, own=book.own_skills)
    )


def checked_stats(game: Game, stats: dict[str, int]) -> dict[str, int]:
    if len(stats) > limits.STATS:
        raise OverLimit(f"A sheet holds {limits.STATS} stats at most.")
    for name, value in stats.items():
        limits.within(name.capitalize(), value, *game.book.stat_range)
    return stats


def read_gear(game: Game, text: str) -> list[Piece]:
    """A comma list; "20 Standard Arrow" or "Javelin x3" is a counted stock."""
    kit = []
    for part in [text] if game.known_items.get(text) else read_list(text):
        counted = _COUNTED.fullmatch(part)
        if game.known_items.get(part) or not counted:
            kit.append(Piece(item_named(game, part)))
            continue
        item = item_named(game, counted[2] or counted[3])
        if item.kind not in MISSILES:
            raise Refusal(f"Only ammunition and thrown weapons are counted. Write just {item.name}.")
        kit.append(Piece(item, limits.within("A count", int(counted[1] or counted[4]), 0, limits.ITEMS)))
    return kit


def tally(fighter: Fighter, item: str) -> Tally:
    return fighter.game.quiver(fighter.id).get(item, Tally())


def is_carried(game: Game, item: str) -> bool:
    """Whether it is a piece of gear, of which a sheet holds one, and not something counted in a quiver."""
    return item in game.items and game.items[item].kind not in MISSILES


def need_room(fighter: Fighter, more: Mapping[str, int]) -> None:
    """Refuse if their quiver, with those added, would be past a limit."""
    totals = {name: held.total for name, held in fighter.game.quiver(fighter.id).items()}
    for item, count in more.items():
        totals[item] = totals.get(item, 0) + count
    if max(totals.values(), default=0) > limits.ITEMS:
        raise OverLimit(f"A quiver holds {limits.ITEMS:,} of an item at most, and that would be more.")
    if sum(totals.values()) > limits.QUIVER or sum(map(bool, totals.values())) > limits.QUIVER_KINDS:
        raise OverLimit(
            f"A quiver holds {limits.QUIVER:,} things of {limits.QUIVER_KINDS} kinds at most, and that would "
            "be more."
        )


def supply(fighter: Fighter, item: str, count: int, place: Place = Place.SERVICEABLE) -> None:
    need_room(fighter, {item: count})
    fighter.change_sheet(counted=True)
    fighter.game.move(fighter.pile(item, Place.SUPPLY), fighter.pile(item, place), count)


def worn_like(fighter: Fighter, item: Item) -> str:
    """The armour of that article that they wear, if any: one of each can be worn."""
    article = fold(item.type) if item.kind is Kind.ARMOUR else ""
    return next(
        (each.name for each in fighter.gear(Kind.ARMOUR) if article and fold(each.type) == article), ""
    )


def equip(fighter: Fighter, item: Item) -> str:
    """Returns the name of the armour that it replaces, if any."""
    replaced = worn_like(fighter, item)
    carry(fighter, item.name, in_place_of=replaced)
    return replaced


def carry(fighter: Fighter, item: str, in_place_of: str = "") -> None:
    gear = (*(name for name in fighter.sheet.gear if name not in (in_place_of, item)), item)
    if len(gear) > limits.GEAR:
        raise OverLimit(
            f"Nobody carries more than {limits.GEAR} pieces of gear. Put one down with /character unequip."
        )
    fighter.change_sheet(gear=gear)


def put_down(fighter: Fighter, item: str) -> None:
    weapons.unload(fighter, item)
    fighter.change_sheet(gear=tuple(name for name in fighter.sheet.gear if name != item))
    if not fighter.gear(Kind.SHIELD):
        fighter.lose(SLUNG)


def outfit(fighter: Fighter, kit: list[Piece]) -> None:
    """Give them the kit, and load what can be loaded."""
    for item, count in kit:
        if count is None or item.kind is Kind.THROWN:
            equip(fighter, item)
        if count is not None and fighter.is_scarce(item):
            supply(fighter, item.name, count)

    counted = [item for item, count in kit if count is not None]
    for weapon in weapons.missile_weapons(fighter).values():
        # Someone with nothing to load it with simply starts unready.
        with suppress(Refusal):
            ammo = weapons.usual_ammo(fighter, weapon)
            # Counting one kind starts the count of all an NPC's, and must not disarm their other weapons.
            overlooked = (
                fighter.who.npc and counted and not any(weapons.fits(weapon, item) for item in counted)
            )
            if overlooked and not weapons.on_hand(fighter, weapon):
                supply(fighter, ammo.name, 1 if weapon.kind is Kind.THROWN else DOZEN)
            if weapon.kind is Kind.LAUNCHER or not fighter.gear(Kind.LAUNCHER):
                weapons.load(fighter, Missile(weapon, ammo))
