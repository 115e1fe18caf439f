"""What a GM has prepared: saved NPCs and saved encounters. Only GMs see them."""

from typing import Annotated, TypeVar

from msgspec import Meta

from rules.engine import limits
from rules.engine.errors import NothingToDo
from rules.engine.rows import Row
from rules.engine.stored import Id, Stored
from rules.model.combatant import Name, Number
from rules.model.encounter import Height, Point
from rules.model.game import Game
from rules.model.maps import Layout
from rules.model.portable import PortableSheet
from rules.parsing.names import Names, find


class PlannedModifier(Stored, frozen=True):
    name: Name
    value: Number
    rounds: Annotated[int, Meta(ge=0, le=limits.ROUNDS)] = 0


Modifiers = Annotated[tuple[PlannedModifier, ...], Meta(max_length=limits.MODIFIERS)]


class Spot(Stored, frozen=True, kw_only=True):
    """How someone stands when the encounter starts."""

    at: Point | None = None
    cover: Height | None = None
    conditions: Annotated[tuple[Name, ...], Meta(max_length=limits.LABELS + 10)] = ()
    rounds: dict[Name, Annotated[int, Meta(ge=1, le=limits.ROUNDS)]] = {}
    """For those of the conditions that end by themselves."""
    as_shooter: Modifiers = ()
    as_target: Modifiers = ()
    turn: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 0
    """Their place in an order that the GM has set, from 1; with 0 they follow, by initiative."""
    side: Annotated[str, Meta(max_length=limits.NAME)] = ""
    """Empty for the usual one."""


class NpcSpot(Spot, frozen=True):
    name: Name
    hidden: bool = False


class PartySpot(Spot, frozen=True):
    character: Id = 0
    """Whom it was planned for. Anyone takes it if they are not there."""


class PlannedNpcs(Stored, frozen=True):
    """One NPC, or those of a group who have the same sheet."""

    members: Annotated[tuple[NpcSpot, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    sheet: PortableSheet
    group: Annotated[str, Meta(max_length=limits.NAME)] = ""


class EncounterPlan(Stored, frozen=True):
    npcs: Annotated[tuple[PlannedNpcs, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    party: Annotated[tuple[PartySpot, ...], Meta(max_length=limits.COMBATANTS)] = ()
    modifiers: Modifiers = ()
    layout: Layout | None = None
    """Its map and walls. With none, it is fought on whatever ground the channel has."""

    @property
    def members(self) -> list[NpcSpot]:
        return [member for each in self.npcs for member in each.members]


class SavedNpc(Row, frozen=True, tag="saved_npc"):
    key_by = "name"
    limit = limits.SAVED_NPCS, "saved NPCs. Make room with /npc delete"

    name: Name
    sheet: PortableSheet


class SavedEncounter(Row, frozen=True, tag="saved_encounter"):
    key_by = "name"
    limit = limits.SAVED_ENCOUNTERS, "saved encounters. Make room with /encounter delete"

    name: Name
    plan: EncounterPlan


Saved = TypeVar("Saved", SavedNpc, SavedEncounter)


def saved_npcs(game: Game) -> Names[SavedNpc]:
    """Alphabetical; and for a player, none."""
    return game.derive(SavedNpc, 0, _by_name) if game.gm else Names(())


def saved_encounters(game: Game) -> Names[SavedEncounter]:
    """Alphabetical; and for a player, none."""
    return game.derive(SavedEncounter, 0, _by_name) if game.gm else Names(())


def saved_npc(game: Game, text: str) -> SavedNpc:
    game.need_gm("see the library")
    if not saved_npcs(game).exact:
        raise NothingToDo("No NPC is saved yet. /npc save puts one in the library.")
    return find(text, "saved NPC", saved_npcs(game), advice="/npc library lists them.")


def saved_encounter(game: Game, text: str) -> SavedEncounter:
    game.need_gm("see saved encounters")
    if not saved_encounters(game).exact:
        raise NothingToDo("No encounter is saved yet. Set one up with /npc add, then use /encounter save.")
    return find(text, "saved encounter", saved_encounters(game), advice="/encounter list shows them.")


def _by_name(rows: list[Saved]) -> Names[Saved]:
    return Names((row.name, row) for row in sorted(rows, key=lambda row: row.name.casefold()))
