"""From a combatant to a portable sheet, and back."""

from collections.abc import Sequence

from rules.combat import equipment, roster
from rules.model.catalogue import Kind
from rules.model.combatant import Combatant, Sheet
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.portable import PortableSheet, Template
from rules.parsing.names import choose


def sheet_of(fighter: Fighter) -> PortableSheet:
    sheet, habit = fighter.sheet, fighter.habit
    # With no habit yet, the first weapon that is listed is the one that is used.
    gear = sorted(sheet.gear, key=lambda name: name not in (habit.weapon, habit.melee_weapon))
    quiver = {item: tally.total for item, tally in fighter.game.quiver(fighter.id).items() if tally.total}
    counted = quiver if sheet.counted else None
    return PortableSheet(
        sheet.body, sheet.stats, tuple(gear), counted, sheet.defence, sheet.notes, sheet.tactics
    )


def sheet_for_npc(template: Template) -> PortableSheet:
    """An NPC has a template's ammunition, and never runs out of it."""
    return template.sheet.but(gear=template.sheet.items, quiver=None)


def sheet_for_character(game: Game, template: Template) -> PortableSheet:
    """The thrown weapons in its quiver are among their gear too."""
    sheet = template.sheet
    thrown = (name for name in sheet.quiver or () if game.items[name].kind is Kind.THROWN)
    return sheet.but(gear=(*sheet.gear, *thrown))


def create(
    game: Game, combatant: Combatant, sheet: PortableSheet, kit: Sequence[equipment.Piece] = ()
) -> Fighter:
    """A new character or NPC, weapon ready, with the kit added to the sheet's gear.

    Gear that the catalogue lacks stays, by name.
    """
    is_npc = bool(combatant.scene)
    game.put(combatant)
    game.put(
        Sheet(
            who=combatant.id,
            body=equipment.body_named(game, sheet.body) if sheet.body else "",
            stats=equipment.checked_stats(game, sheet.stats),
            gear=tuple(name for name in sheet.gear if name not in game.items),
            defence=standing_defence(game, sheet.defence or ("best" if is_npc else "ask")),
            counted=not is_npc or sheet.quiver is not None,
            notes=sheet.notes,
            tactics=sheet.tactics,
        )
    )
    fighter = roster.fighter_of(game, combatant)
    for item, count in (sheet.quiver or {}).items():
        equipment.supply(fighter, item, count)
    own = [equipment.Piece(game.items[name]) for name in sheet.gear if name in game.items]
    equipment.outfit(fighter, _combined(own, kit))
    return fighter


def standing_defence(game: Game, text: str) -> str:
    defences = game.book.defences
    return defences[choose(text, "standing defence", defences)]


def _combined(own: list[equipment.Piece], kit: Sequence[equipment.Piece]) -> list[equipment.Piece]:
    """A weapon that the GM names is the one meant to be used, so it goes before the sheet's."""
    arms = [each for each in kit if each.item.kind is not Kind.ARMOUR]
    armour = [each for each in kit if each.item.kind is Kind.ARMOUR]
    return [*arms, *(each for each in own if each not in arms), *armour]
