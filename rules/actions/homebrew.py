"""A campaign's own weapons, ammunition and armour."""

from collections.abc import Iterator

from pydantic import Field

from rules.actions.action import Action
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.catalogue import Item, Kind
from rules.model.cells import BadCell, Cells, read_item
from rules.model.game import Game
from rules.model.log import Line, Secrecy
from rules.model.settings import shown
from rules.parsing.names import Names, find, fold
from rules.parsing.text import listed, plural, quoted
from rules.rows import Homebrew, Sheet, Stock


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


def _written(item: Item, was: Item | None) -> str:
    audience = "Only GMs see it, until a character holds it" if item.secret else "Everyone sees it"
    return f"{'Change' if was else 'Add'} {item.name}: {describe(item, was)}. {audience}."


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
                item = read_item(base.ruleset.item, base.ruleset.unit, base.catalogue.names, cells, like)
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
                said.append(_written(item, was))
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
