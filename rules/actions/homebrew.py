"""A campaign's own weapons, ammunition and armour."""

from collections.abc import Iterator
from enum import Enum
from typing import Literal, get_args, get_origin

from pydantic import Field, ValidationError

from rules.actions.action import Action
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.catalogue import Item, Kind
from rules.model.game import Game
from rules.model.log import Line, Secrecy
from rules.model.settings import shown
from rules.parsing.distance import read_distance
from rules.parsing.names import Names, choose, find, fold
from rules.parsing.numbers import NO, YES, read_flag, read_whole
from rules.parsing.text import listed, plural, quoted, read_name, tidy
from rules.rows import Homebrew, Sheet, Stock

Cells = dict[str, str]
_SAME = {"armor": "armour", "ammo": "ammunition"}


class BadCell(Refusal):
    def __init__(self, column: str, cause: str) -> None:
        super().__init__(f"{column}: {cause}")


def _value(campaign: Campaign, column: str, text: str) -> object:
    kind = campaign.ruleset.item.model_fields[column].annotation
    if column == "name":
        return read_name(text)
    if column == "range" and any(map(str.isalpha, text)):
        return round(read_distance(text, campaign.ruleset.unit))
    if kind is bool or kind is int:
        return read_flag(text) if kind is bool else read_whole(text)
    if get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, Enum)):
        options = [each for each in get_args(kind) or [each.value for each in kind] if each]  # type: ignore[union-attr]
        if "yes" in options and fold(text) in YES | NO:
            return "yes" if read_flag(text) else "no"
        return choose(_SAME.get(fold(text), text), "choice", options)
    return text


def read_item(campaign: Campaign, cells: Cells, like: Item | None = None) -> Item:
    """An empty cell is the default; a column left out keeps what the entry has now."""
    existing = campaign.catalogue.names.get(cells.get("name", ""))
    base = like or existing
    fields = base.model_dump(exclude_defaults=True) if base else {}
    for column, text in cells.items():
        if column not in campaign.ruleset.item.model_fields:
            continue
        fields.pop(column, None)
        try:
            if text := tidy(text):
                fields[column] = _value(campaign, column, text)
        except Refusal as refusal:
            raise BadCell(column, str(refusal)) from None
    if existing:
        # Quivers hold an item by its name, so a change of case or spacing must not make another.
        fields["name"] = existing.name
    try:
        return campaign.ruleset.item.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        cause = "it is missing" if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
        column, cause = (str(first["loc"][0]), cause) if first["loc"] else cause.partition(": ")[::2]
        raise BadCell(column, f"{cause.rstrip('.')}.") from None


def describe(item: Item, was: Item | None = None) -> str:
    now = item.model_dump(mode="json", exclude_defaults=was is None, exclude={"name"})
    if was is None:
        return ", ".join(f"{name} {shown(value)}" for name, value in now.items())
    old = was.model_dump(mode="json")
    return ", ".join(
        f"{name} {shown(old[name]) or 'none'} → {shown(value) or 'none'}"
        for name, value in now.items()
        if value != old[name]
    )


def _orphans(campaign: Campaign) -> Names[str]:
    """What people hold that the catalogue lacks. An entry added for one must take its very spelling."""
    held = {each.pile.item for each in campaign.every(Stock)}
    held.update(*[sheet.gear for sheet in campaign.every(Sheet)])
    lacking = sorted(held - campaign.items.keys())
    return Names((name, name) for name in lacking if not campaign.catalogue.names.get(name))


class Brew(Action):
    """All or nothing."""

    kind, title, gm_only = "homebrew", "Homebrew", "change the catalogue"

    rows: tuple[tuple[int, Cells], ...] = Field((), exclude=True)
    """Each with its row number in the file, or 0 for a typed line."""
    like: str | None = None
    remove: str | None = None

    def heavy(self, game: Game) -> bool:
        return len(self.rows) > 20

    def apply(self, game: Game) -> None:
        game.discreet = True
        base, said = game.base, []
        like = (
            find(self.like, "item", base.catalogue.names, advice="/help gear lists them.")
            if self.like
            else None
        )
        seen: dict[str, int] = {}
        orphans = _orphans(base)
        for number, cells in self.rows:
            try:
                item = read_item(base, cells, like)
            except BadCell as bad:
                raise Refusal(
                    f"Row {number}, column {bad} Nothing was changed." if number else f"Field {bad}"
                ) from None
            item = item.but(name=orphans.get(item.name) or item.name)
            if seen.setdefault(fold(item.name), number) != number:
                raise Refusal(
                    f"Row {number}, column name: {quoted(item.name)} is in row "
                    f"{seen[fold(item.name)]} too. Keep one."
                )
            was = base.items.get(item.name)
            if item != was:
                fields = item.model_dump(mode="json", exclude_defaults=True)
                as_printed = item == game.book.items.get(item.name)
                game.write(
                    Homebrew, 0, item.name, None if as_printed else Homebrew(name=item.name, fields=fields)
                )
                said.append(f"{'Change' if was else 'Add'} {item.name}: {describe(item, was)}")
            if len(game.rows(Homebrew)) > limits.HOMEBREW:
                raise Refusal(
                    f"A campaign holds {limits.HOMEBREW} homebrew entries at most, and this would be more."
                )
        if self.remove:
            brew = find(
                self.remove, "homebrew entry", Names((each.name, each) for each in game.rows(Homebrew))
            )
            game.drop(brew)
            fate = (
                "the book's entry comes back"
                if brew.name in game.book.items
                else "quivers keep what they hold of it"
            )
            said.append(f"Remove {brew.name}: {fate}")
        warnings = list(self._warnings(game))
        if not said:
            raise Refusal(
                " ".join(["That matches the catalogue as it is, so there is nothing to change.", *warnings])
            )
        summary = f"{plural(len(said), 'change')} to the catalogue."
        game.lines += [Line(text, Secrecy.GM) for text in (summary, *warnings, *said)]

    def _warnings(self, game: Game) -> Iterator[str]:
        """What is allowed, but is as likely a slip."""
        fields = game.ruleset.item.model_fields
        if unread := [quoted(each) for _, cells in self.rows[:1] for each in cells if each not in fields]:
            yield f"Not read: {listed(unread)}. The columns are {listed(fields, most=len(fields))}."
        was, now = game.base.catalogue, game.derive(Homebrew, 0, game.book.catalogue)
        # Unless a type of ammunition has gone, only a launcher that was just written can lack any.
        gone = was.ammunition.keys() - now.ammunition.keys()
        written = [now.items[each.after.name] for each in game.changed() if isinstance(each.after, Homebrew)]
        idle = [
            f"{item.name} takes {quoted(item.takes)}"
            for item in (now.items.values() if gone else written)
            if item.kind is Kind.LAUNCHER
            and fold(item.takes) not in now.ammunition
            and (item in written or fold(item.takes) in gone)
        ]
        if idle:
            yield f"No ammunition fits yet: {listed(idle)}."
