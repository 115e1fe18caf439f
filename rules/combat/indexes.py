"""Combatants by name, by group and by player. `Game.derive` keeps each until its rows change."""

from rules.model.combatant import Combatant
from rules.parsing.names import Names


def everyone(rows: list[Combatant]) -> Names[Combatant]:
    return Names((each.name, each) for each in rows if not each.retired)


def in_sight(rows: list[Combatant]) -> Names[Combatant]:
    return Names((each.name, each) for each in rows if not each.hidden)


def groups(rows: list[Combatant]) -> Names[list[Combatant]]:
    found: dict[str, list[Combatant]] = {}
    for each in sorted(rows, key=lambda each: each.id):
        if each.group:
            found.setdefault(each.group, []).append(each)
    return Names(found.items())


def groups_in_sight(rows: list[Combatant]) -> Names[list[Combatant]]:
    return groups([each for each in rows if not each.hidden])


def by_player(rows: list[Combatant]) -> dict[int, list[Combatant]]:
    owned: dict[int, list[Combatant]] = {}
    for each in sorted(rows, key=lambda each: each.id):
        if not each.retired:
            owned.setdefault(each.player, []).append(each)
    return owned
