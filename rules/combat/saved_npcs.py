"""From an NPC to their saved sheet, and back."""

from rules.combat import equipment, roster
from rules.model.combatant import Combatant, Sheet
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.library import NpcSheet
from rules.parsing.names import choose


def sheet_of(npc: Fighter) -> NpcSheet:
    sheet, habit = npc.sheet, npc.habit
    # With no habit yet, the first weapon that is listed is the one that is used.
    gear = sorted(sheet.gear, key=lambda name: name not in (habit.weapon, habit.melee_weapon))
    quiver = {item: tally.total for item, tally in npc.game.quiver(npc.id).items() if tally.total}
    counted = quiver if sheet.counted else None
    return NpcSheet(sheet.body, sheet.stats, tuple(gear), counted, sheet.defence, sheet.notes)


def bring_on(
    game: Game, combatant: Combatant, saved: NpcSheet, stats: dict[str, int], kit: list[equipment.Piece]
) -> Fighter:
    """`stats` and `kit` are added to the saved sheet. Gear that has left the catalogue stays, by name."""
    game.put(combatant)
    game.put(
        Sheet(
            who=combatant.id,
            body=equipment.body_named(game, saved.body) if saved.body else "",
            stats=equipment.checked_stats(game, saved.stats | stats),
            gear=tuple(name for name in saved.gear if name not in game.items),
            defence=standing_defence(game, saved),
            counted=saved.quiver is not None,
            notes=saved.notes,
        )
    )
    npc = roster.fighter_of(game, combatant)
    for item, count in (saved.quiver or {}).items():
        equipment.supply(npc, item, count)
    own = [equipment.Piece(game.items[name]) for name in saved.gear if name in game.items]
    equipment.outfit(npc, equipment.combined(own, kit))
    return npc


def standing_defence(game: Game, saved: NpcSheet) -> str:
    defences = game.book.defences
    return defences[choose(saved.defence or "best", "standing defence", defences)]
