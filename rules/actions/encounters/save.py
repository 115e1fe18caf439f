"""Saving the encounter in this channel, and deleting a saved one."""

from itertools import groupby
from typing import Any

from rules.actions.action import Action
from rules.actions.effects.conditions import imposed_on
from rules.actions.effects.modifiers import On
from rules.actions.people.library import Saving
from rules.actions.table.private_channel import keep_for_gms_on_saving
from rules.combat import roster
from rules.combat.portable import sheet_of
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Event, Wording
from rules.model.combatant import BUTT
from rules.model.encounter import BySquares, Cover, Modifier, Point, Slot, Timer
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.library import (
    EncounterPlan,
    NpcSpot,
    PartySpot,
    PlannedModifier,
    PlannedNpcs,
    SavedEncounter,
    saved_encounter,
    saved_encounters,
)
from rules.parsing.text import plural, read_name


class EncounterSaved(Event, frozen=True, tag="encounter_saved"):
    heading = "Saved encounters"

    name: str
    how: Saving
    npcs: int = 0
    party: Point | None = None
    square: BySquares = ""
    with_map: bool = False

    def text(self, words: Wording) -> str:
        if self.how is Saving.DELETED:
            return f"{self.name} is deleted. /undo brings it back."
        text = f"{self.name} is saved, with {plural(self.npcs, 'NPC')}"
        if self.with_map:
            text += " on its map"
        if self.party is not None:
            text += f" and the party at {self.party.text(words.unit, self.square)}"
        if self.how is Saving.REPLACED:
            return f"{text}. It replaces the one of that name, which /undo brings back."
        return f"{text}. /encounter start begins it in any channel."


class SaveEncounter(Action, frozen=True, tag="save_encounter"):
    kind, gm_only = "library", "save encounters"

    name: str
    party: str | None = None
    """Where the party starts, in place of where its characters stand now."""

    def apply(self, game: Game) -> None:
        name, here = read_name(self.name), roster.present(game)
        npcs = [each for each in here if each.who.npc]
        if not npcs:
            raise NothingToDo("There are no NPCs here to save. Bring some on with /npc add.")
        ground = game.battlefield.ground
        alike = groupby(npcs, lambda npc: (npc.who.group, sheet_of(npc)))
        plan = EncounterPlan(
            npcs=tuple(
                PlannedNpcs(tuple(NpcSpot(m.name, m.who.hidden, **_spot(m)) for m in members), sheet, group)
                for (group, sheet), members in alike
            ),
            party=self._party(game, here),
            modifiers=_modifiers(game, 0, "channel"),
            layout=ground.layout if ground.mapped else None,
        )
        old = saved_encounters(game).get(name)
        game.drop(old)
        game.put(SavedEncounter(name, plan))
        how = Saving.REPLACED if old else Saving.NEW
        front = party_front(plan)
        square = ground.by_squares(front) if front else ""
        game.emit(EncounterSaved(name, how, len(npcs), front, square, ground.mapped))
        keep_for_gms_on_saving(game)

    def _party(self, game: Game, here: list[Fighter]) -> tuple[PartySpot, ...]:
        # A modifier can be put on a character who has not been placed.
        modified = filter(None, (roster.by_id(game, each.who) for each in game.rows(Modifier, game.scene)))
        party = {each.id: each for each in (*here, *modified) if not each.who.npc and each.id != BUTT}
        spots = [PartySpot(each.id, **_spot(each)) for each in party.values()]
        ground = game.battlefield.ground
        if self.party:
            front = ground.read(self.party)
        elif ground.grid and not any(spot.at for spot in spots):
            raise Refusal("Say where on the map the party starts, with the party option, such as C4.")
        elif any(each.position for each in here) and not any(spot.at for spot in spots):
            # A position such as 120 is meant as the distance from the party.
            front = Point()
        else:
            return tuple(spots)
        first, *rest = spots or [PartySpot()]
        return (first.but(at=front), *(spot.but(at=None) for spot in rest))


def party_front(plan: EncounterPlan) -> Point | None:
    return next((spot.at for spot in plan.party if spot.at), None)


def _spot(fighter: Fighter) -> dict[str, Any]:
    game = fighter.game
    cover, conditions = game.get(Cover, game.scene, fighter.id), tuple(imposed_on(fighter))
    rounds = {name: _rounds_left(game, fighter.id, condition=name) for name in conditions}
    return {
        "at": fighter.position,
        "cover": cover.height if cover else None,
        "conditions": conditions,
        "rounds": {name: left for name, left in rounds.items() if left},
        "as_shooter": _modifiers(game, fighter.id, "shooter"),
        "as_target": _modifiers(game, fighter.id, "target"),
        "side": fighter.who.side,
        "turn": _place_in_order(fighter),
    }


def _place_in_order(fighter: Fighter) -> int:
    order = fighter.game.turn.order
    slots = (Slot(fighter.id), Slot(group=fighter.who.group))
    return next((order.index(slot) + 1 for slot in slots if slot in order), 0)


def _modifiers(game: Game, who: int, on: On) -> tuple[PlannedModifier, ...]:
    found = []
    for each in game.rows(Modifier, game.scene):
        if (each.who, each.on) == (who, on):
            found.append(PlannedModifier(each.name, each.value, _rounds_left(game, who, modifier=each.id)))
    return tuple(found)


def _rounds_left(game: Game, who: int, *, condition: str = "", modifier: int = 0) -> int:
    """0 if it has no end."""
    timer = game.get(Timer, game.scene, Timer(game.scene, 0, 0, who, condition, modifier).key)
    # A change of order can add part of a round to the longest count.
    return min(timer.rounds_left(game.turn), limits.ROUNDS) if timer else 0


class DeleteEncounter(Action, frozen=True, tag="delete_encounter"):
    kind, gm_only = "library", "delete saved encounters"

    name: str

    def apply(self, game: Game) -> None:
        saved = saved_encounter(game, self.name)
        game.drop(saved)
        game.emit(EncounterSaved(saved.name, Saving.DELETED))
