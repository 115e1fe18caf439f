"""A campaign's own weapons, ammunition and armour."""

from collections.abc import Iterator

from rules.actions.action import Action
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Event, Wording
from rules.engine.stored import Stored
from rules.model.ammunition import Stock
from rules.model.campaign import Campaign, Homebrew, SecretName
from rules.model.catalogue import Item, Kind
from rules.model.cells import BadCell, Cells, read_item
from rules.model.combatant import Combatant, Sheet
from rules.model.game import Game
from rules.model.library import SavedEncounter, SavedNpc
from rules.model.settings import Value, shown
from rules.parsing.names import Names, find, fold
from rules.parsing.text import listed, plural, quoted


class CatalogueChanged(Event, frozen=True, tag="catalogue_changed"):
    heading = "Homebrew"

    changes: int

    def text(self, words: Wording) -> str:
        return f"{plural(self.changes, 'change')} to the catalogue."


class ItemWritten(Event, frozen=True, tag="item_written"):
    name: str
    figures: dict[str, Value] = {}
    before: dict[str, Value] | None = None
    """Of the figures that changed; None for a new entry."""
    secret: bool = False

    def text(self, words: Wording) -> str:
        if self.before is None:
            figures = [f"{name} {shown(value)}" for name, value in self.figures.items()]
        else:
            figures = [
                f"{name} {shown(self.before[name]) or 'none'} → {shown(value) or 'none'}"
                for name, value in self.figures.items()
            ]
        audience = "Only GMs see it, until a character holds it" if self.secret else "Everyone sees it"
        return f"{'Add' if self.before is None else 'Change'} {self.name}: {', '.join(figures)}. {audience}."


class ItemRemoved(Event, frozen=True, tag="item_removed"):
    name: str
    in_the_book: bool = False

    def text(self, words: Wording) -> str:
        fate = "the book's entry comes back" if self.in_the_book else "quivers keep what they hold of it"
        return f"Remove {self.name}: {fate}."


class StillCarried(Event, frozen=True, tag="still_carried"):
    carriers: tuple[str, ...]

    def text(self, words: Wording) -> str:
        return f"Still carried by {listed(self.carriers)}, in play or saved. It is of no use to them."


class ColumnsNotRead(Event, frozen=True, tag="columns_not_read"):
    unread: tuple[str, ...]
    columns: tuple[str, ...]

    def text(self, words: Wording) -> str:
        columns = listed(self.columns, most=len(self.columns))
        return f"Not read: {listed(map(quoted, self.unread))}. The columns are {columns}."


class NoAmmunitionFits(Event, frozen=True, tag="no_ammunition_fits"):
    takes: dict[str, str]

    def text(self, words: Wording) -> str:
        idle = (f"{launcher} takes {quoted(kind)}" for launcher, kind in self.takes.items())
        return f"No ammunition fits yet: {listed(idle)}."


def _written(item: Item, was: Item | None) -> ItemWritten:
    now = item.model_dump(mode="json", exclude_defaults=was is None, exclude={"name"})
    if was is None:
        return ItemWritten(item.name, now, None, item.secret)
    old = was.model_dump(mode="json")
    changed = {name: value for name, value in now.items() if value != old[name]}
    return ItemWritten(item.name, changed, {name: old[name] for name in changed}, item.secret)


def _orphans(campaign: Campaign) -> Names[str]:
    """What people hold that the catalogue lacks. An entry added for one must take its very spelling."""
    held = {each.pile.item for each in campaign.every(Stock)}
    held.update(*[sheet.gear for sheet in campaign.every(Sheet)])
    lacking = sorted(held - campaign.items.keys())
    return Names((name, name) for name in lacking if not campaign.catalogue.names.get(name))


def _carriers(game: Game, item: str) -> tuple[str, ...]:
    """Whoever has it: in play, saved, or in a saved encounter."""
    names = [
        each.name
        for each in game.every(Combatant)
        if (sheet := game.get(Sheet, each.id)) and item in (*sheet.gear, *game.quiver(each.id))
    ]
    names += [each.name for each in game.rows(SavedNpc) if item in each.sheet.items]
    for saved in game.rows(SavedEncounter):
        names += [each.group or each.members[0].name for each in saved.plan.npcs if item in each.sheet.items]
    return tuple(dict.fromkeys(names))


class ItemRow(Stored, frozen=True):
    cells: Cells
    number: int = 0
    """Its row in the file, or 0 for a typed line."""


class Brew(Action, frozen=True, tag="homebrew"):
    """All or nothing."""

    kind, gm_only = "homebrew", "change the catalogue"

    rows: tuple[ItemRow, ...] = ()
    like: str | None = None
    remove: str | None = None

    def apply(self, game: Game) -> None:
        changes: list[Event] = []
        warnings: list[Event] = []
        if self.remove:
            row = find(
                self.remove, "homebrew entry", Names((each.name, each) for each in game.rows(Homebrew))
            )
            game.drop(row)
            changes.append(ItemRemoved(row.name, row.name in game.book.items))
            if row.name not in game.book.items and (carriers := _carriers(game, row.name)):
                warnings.append(StillCarried(carriers))
        written = [item for item in self._items(game) if item != game.items.get(item.name)]
        for item in written:
            fields = item.model_dump(mode="json", exclude_defaults=True)
            as_printed = item == game.book.items.get(item.name)
            game.write(Homebrew, 0, item.name, None if as_printed else Homebrew(item.name, fields))
            if item.secret:
                game.put(SecretName(item.name))
            changes.append(_written(item, game.items.get(item.name)))

        warnings += self._warnings(game, written)
        if not changes:
            same = "That matches the catalogue as it is, so there is nothing to change."
            raise NothingToDo(" ".join([same, *(each.text(game.wording) for each in warnings)]))
        for event in (CatalogueChanged(len(changes)), *warnings, *changes):
            game.emit(event)

    def _items(self, game: Game) -> Iterator[Item]:
        book, known, orphans = game.book, game.catalogue.names, _orphans(game.base)
        like = find(self.like, "item", known, advice="/help gear lists them.") if self.like else None
        seen: dict[str, int] = {}
        for row in self.rows:
            try:
                item = read_item(book.item, book.unit, known, row.cells, like)
            except BadCell as bad:
                where = (
                    f"Row {row.number}, column {bad} Nothing was changed." if row.number else f"Field {bad}"
                )
                raise Refusal(where) from None
            item = item.but(name=orphans.get(item.name) or item.name)
            if (first := seen.setdefault(fold(item.name), row.number)) != row.number:
                raise Refusal(
                    f"Row {row.number}, column name: {quoted(item.name)} is in row {first} too. Keep one."
                )
            yield item

    def _warnings(self, game: Game, written: list[Item]) -> Iterator[Event]:
        """What is allowed, but is as likely a slip."""
        columns = tuple(game.book.item.model_fields)
        if unread := tuple(each for row in self.rows[:1] for each in row.cells if each not in columns):
            yield ColumnsNotRead(unread, columns)
        now = game.current_catalogue()
        # Unless a type of ammunition has gone, only a launcher that was just written can lack any.
        gone = game.catalogue.ammunition.keys() - now.ammunition.keys()
        suspects = [*written, *(item for item in now.items.values() if gone and fold(item.takes) in gone)]
        idle = {
            i.name: i.takes
            for i in suspects
            if i.kind is Kind.LAUNCHER and fold(i.takes) not in now.ammunition
        }
        if idle:
            yield NoAmmunitionFits(idle)
