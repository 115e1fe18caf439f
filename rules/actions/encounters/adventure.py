"""An adventure: saved NPCs and encounters with the homebrew that they need, from one GM to another."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Annotated, TypeVar

from msgspec import Meta

from rules.actions.action import Action
from rules.actions.deeds.placing import need_on_the_map
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.actions.people.characters import NotInCatalogue
from rules.actions.people.imports import checked_sheet, need_distinct, need_same_ruleset
from rules.actions.people.sides import stored_side, usual_spelling
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Event, Wording
from rules.engine.stored import Stored
from rules.model.campaign import Homebrew
from rules.model.catalogue import Item, Kind
from rules.model.combatant import Name
from rules.model.game import Game
from rules.model.library import (
    EncounterPlan,
    Modifiers,
    NpcSpot,
    Saved,
    SavedEncounter,
    SavedNpc,
    saved_encounter,
    saved_encounters,
    saved_npcs,
)
from rules.model.portable import PortableSheet
from rules.model.settings import Value
from rules.parsing.names import Names, fold
from rules.parsing.text import listed, plural, quoted, read_name

T = TypeVar("T")


class Adventure(Stored, frozen=True, kw_only=True):
    ruleset: str
    homebrew: Annotated[tuple[dict[str, Value], ...], Meta(max_length=limits.HOMEBREW)] = ()
    npcs: Annotated[dict[Name, PortableSheet], Meta(max_length=limits.SAVED_NPCS)] = {}
    encounters: Annotated[dict[Name, EncounterPlan], Meta(max_length=limits.SAVED_ENCOUNTERS)] = {}


def adventure_of(game: Game, only: str | None = None) -> Adventure:
    """Everything that is saved, or only one encounter. It says nothing of the campaign's characters."""
    game.need_gm("download the library")
    npcs = {} if only else {name: row.sheet for name, row in saved_npcs(game).containing("")}
    rows = (
        [saved_encounter(game, only)] if only else [row for _, row in saved_encounters(game).containing("")]
    )
    if not (npcs or rows):
        raise NothingToDo("Nothing is saved yet. Use /npc save or /encounter save first.")
    plans = {row.name: _for_any_party(row.plan) for row in rows}
    homebrew = tuple(map(_fields, _homebrew_needed(game, _items_in(npcs, plans))))
    return Adventure(ruleset=game.book.name, homebrew=homebrew, npcs=npcs, encounters=plans)


def _for_any_party(plan: EncounterPlan) -> EncounterPlan:
    return plan.but(party=tuple(spot.but(character=0, side="") for spot in plan.party))


def _items_in(npcs: Mapping[str, PortableSheet], plans: Mapping[str, EncounterPlan]) -> list[str]:
    sheets = [*npcs.values(), *(each.sheet for plan in plans.values() for each in plan.npcs)]
    return sorted({item for sheet in sheets for item in sheet.items})


def _homebrew_needed(game: Game, names: Iterable[str]) -> list[Item]:
    """What they carry, and whatever a launcher shoots if the book has nothing for it."""
    items = {name: game.items[name] for name in names if name in game.items}
    takes = {fold(item.takes) for item in items.values() if item.kind is Kind.LAUNCHER}
    for kind in sorted(takes - game.book.plain_catalogue.ammunition.keys()):
        items |= {item.name: item for item in game.catalogue.ammunition.get(kind, ())}
    return [item for item in items.values() if game.get(Homebrew, 0, item.name)]


def _fields(item: Item) -> dict[str, Value]:
    return item.model_dump(mode="json", exclude_defaults=True, include=set(item.columns(item.kind)))


class SavedFromFile(Event, frozen=True, tag="saved_from_file"):
    heading = "Adventure"

    encounters: bool
    added: tuple[str, ...] = ()
    replaced: tuple[str, ...] = ()

    def text(self, words: Wording) -> str:
        noun = "encounter" if self.encounters else "NPC"
        parts = [
            f"{verb} {plural(len(names), noun)}: {listed(names)}."
            for verb, names in (("Replace", self.replaced), ("Add", self.added))
            if names
        ]
        return " ".join([*parts, "Only GMs see them."])


class ImportAdventure(Action, frozen=True, tag="import_adventure"):
    """All or nothing. What has the same name is replaced."""

    kind, gm_only = "library", "import an adventure"

    adventure: Adventure

    def apply(self, game: Game) -> None:
        adventure = self.adventure
        need_same_ruleset(game, "adventure", adventure.ruleset)
        with _within("its homebrew"), suppress(NothingToDo):
            Brew(tuple(_item_rows(game, adventure.homebrew))).apply(game)
        homebrew_events = game.events.copy()
        game.events.clear()

        known = game.current_catalogue().names
        npcs, plans = {}, {}
        for name, sheet in _by_name("NPCs", adventure.npcs).items():
            with _within(f"the NPC {name}"):
                npcs[name] = checked_sheet(game, known, sheet)
        for name, plan in _by_name("encounters", adventure.encounters).items():
            with _within(f"the encounter {name}"):
                plans[name] = _checked_plan(game, known, plan)

        _store(game, [SavedEncounter(*each) for each in plans.items()], saved_encounters(game))
        _store(game, [SavedNpc(*each) for each in npcs.items()], saved_npcs(game))
        game.events.extend(homebrew_events)
        if not game.events:
            raise NothingToDo("This campaign has all that is in that file already.")
        if unknown := tuple(name for name in _items_in(npcs, plans) if not known.get(name)):
            game.emit(NotInCatalogue(unknown))


@contextmanager
def _within(part: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"That file has a fault in {part}. {refusal}") from None


def _item_rows(game: Game, entries: Iterable[Mapping[str, Value]]) -> Iterator[ItemRow]:
    """A field that is left out is the default, and not what an entry of that name has here now."""
    empty = dict.fromkeys(game.book.item.model_fields, "")
    for number, fields in enumerate(entries, 1):
        if unknown := [name for name in fields if name not in empty]:
            raise Refusal(f"Entry {number} has {quoted(unknown[0])}, and there is no such field.")
        yield ItemRow(empty | {name: str(value) for name, value in fields.items()}, number)


def _by_name(what: str, things: Mapping[str, T]) -> dict[str, T]:
    need_distinct(what, things)
    return {read_name(name): thing for name, thing in things.items()}


def _checked_plan(game: Game, known: Names[Item], plan: EncounterPlan) -> EncounterPlan:
    limits.within("The number of NPCs", len(plan.members), 1, limits.COMBATANTS)
    need_distinct("NPCs", (member.name for member in plan.members))
    _check_modifiers(plan.modifiers)
    for spot in (*plan.members, *plan.party):
        if spot.at:
            need_on_the_map(game, spot.at)
        _check_modifiers(spot.as_shooter)
        _check_modifiers(spot.as_target)
    npcs = (
        each.but(
            members=tuple(
                _with_side_read(member.but(name=read_name(member.name))) for member in each.members
            ),
            sheet=checked_sheet(game, known, each.sheet),
            group=read_name(each.group) if each.group else "",
        )
        for each in plan.npcs
    )
    return _for_any_party(plan.but(npcs=tuple(npcs)))


def _with_side_read(member: NpcSpot) -> NpcSpot:
    return member.but(side=stored_side(usual_spelling(member.side), npc=True)) if member.side else member


def _check_modifiers(modifiers: Modifiers) -> None:
    need_distinct("modifiers", (read_name(each.name) for each in modifiers))
    if idle := next((each for each in modifiers if not each.value), None):
        raise Refusal(f"The modifier {quoted(idle.name)} is 0. Give it a value, or take it out.")


def _store(game: Game, rows: list[Saved], before: Names[Saved]) -> None:
    added, replaced = [], []
    for row in rows:
        old = before.get(row.name)
        if row == old:
            continue
        if old:
            replaced.append(row.name)
        else:
            added.append(row.name)
        game.drop(old)
        game.put(row)
    if added or replaced:
        game.emit(SavedFromFile(isinstance(rows[0], SavedEncounter), tuple(added), tuple(replaced)))
