"""Making a combatant and giving them gear."""

import re
from contextlib import suppress

from rules import arms
from rules.actions.quiver import supply
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.catalogue import MISSILES, Item, Kind, Template
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.names import find, fold
from rules.parsing.stats import read_stats
from rules.parsing.text import read_list
from rules.rows import Combatant, Sheet

_ISSUED = 12
Kit = list[tuple[Item, int | None]]


ABBREVIATIONS = {"agl": "agility", "hp": "health", "defence": "defense", "passive defence": "passive_defense"}


def typed_stats(game: Game, text: str) -> dict[str, int]:
    stats = read_stats(text, game.ruleset.stats, abbreviations=ABBREVIATIONS)
    return {name: limits.within(name.capitalize(), value, 0, limits.NUMBER) for name, value in stats.items()}


def template_named(game: Game, text: str | None) -> Template:
    return find(text, "template", game.book.templates) if text else Template(name="none", about="")


def item_named(game: Game, text: str) -> Item:
    return find(text, "item", game.catalogue.names, advice="/help gear lists the catalogue.")


def read_gear(game: Game, text: str) -> Kit:
    """A comma list; "20 Standard Arrow" or "Javelin x3" is a counted stock."""
    kit: Kit = []
    for part in read_list(text):
        counted = re.fullmatch(r"([0-9]{1,6})(?:\s*[x×]\s|\s)\s*(.+)|(.+?)\s+[x×]\s*([0-9]{1,6})", part)
        if game.catalogue.names.get(part) or not counted:
            kit.append((item_named(game, part), None))
            continue
        item = item_named(game, counted[2] or counted[3])
        if item.kind not in MISSILES:
            raise Refusal(f"Only ammunition and thrown weapons are counted. Write just {item.name}.")
        kit.append((item, limits.within("A count", int(counted[1] or counted[4]), 0, limits.ITEMS)))
    return kit


def equip(fighter: Fighter, item: Item) -> str:
    """Returns the name of the armour that it replaces, if any: one of each article can be worn."""
    article = fold(item.type) if item.kind is Kind.ARMOUR else ""
    replaced = next(
        (each.name for each in fighter.gear(Kind.ARMOUR) if article and fold(each.type) == article), ""
    )
    gear = (*(name for name in fighter.sheet.gear if name not in (replaced, item.name)), item.name)
    if len(gear) > limits.GEAR:
        raise Refusal(
            f"Nobody carries more than {limits.GEAR} pieces of gear. Put one down with /character unequip."
        )
    fighter.change_sheet(gear=gear)
    return replaced


def _issue(fighter: Fighter, weapon: Item) -> None:
    if not arms.on_hand(fighter, weapon):
        with suppress(Refusal):
            ammo = arms.choose_ammo(fighter, weapon, None)
            supply(fighter, ammo.name, 1 if weapon.kind is Kind.THROWN else _ISSUED)


def outfit(fighter: Fighter, kit: Kit) -> None:
    for item, count in kit:
        if count is None or item.kind is Kind.THROWN:
            equip(fighter, item)
        if count is not None and fighter.game.ruleset.counts(fighter.game, item):
            supply(fighter, item.name, count)
    counted = [item for item, count in kit if count is not None]
    for weapon in arms.weapons(fighter).values():
        # Counting one kind starts the count of all an NPC's, and must not disarm their other weapons.
        if fighter.who.npc and counted and not any(arms.fits(weapon, item) for item in counted):
            _issue(fighter, weapon)
        if weapon.kind is Kind.LAUNCHER or not fighter.gear(Kind.LAUNCHER):
            # Someone with nothing to load it with simply starts unready.
            with suppress(Refusal):
                arms.load(fighter, weapon, arms.choose_ammo(fighter, weapon, None))


def muster(game: Game, combatant: Combatant, template: Template, stats: dict[str, int], kit: Kit) -> Fighter:
    """A new combatant, weapon ready. An NPC's ammunition is counted only if the kit counts it."""
    npc = bool(combatant.scene)
    game.put(combatant)
    game.put(
        Sheet(
            who=combatant.id,
            body=template.body,
            stats=template.stats | stats,
            defence="best" if npc else "ask",
            counted=not npc,
        )
    )
    fighter = Fighter(game, combatant)
    own: Kit = [(game.items[name], None) for name in template.gear]
    own += [(game.items[name], None if npc else count) for name, count in template.quiver.items()]
    # A weapon that the GM names is the one meant to be used, so it goes before the template's.
    outfit(
        fighter,
        [
            *(each for each in kit if each[0].kind is not Kind.ARMOUR),
            *own,
            *(each for each in kit if each[0].kind is Kind.ARMOUR),
        ],
    )
    return fighter
