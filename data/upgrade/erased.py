"""Format 1 left an erased person's display name on the character that had taken it."""

from collections.abc import Mapping
from random import Random

from rules.actions.people.erase import Renaming, make_nameless
from rules.engine.rows import Row
from rules.model.book import Book
from rules.model.campaign import Campaign, Person
from rules.model.combatant import Combatant, Who
from rules.model.game import Actor, Game
from rules.model.log import full_address
from rules.model.questions import Question


def finish_erasures(
    book: Book, rows: list[Row], own_names: Mapping[tuple[int, str], int]
) -> tuple[list[Row], Renaming | None]:
    """The rows without those names, and what takes them out of the log, if there are any."""
    erased = {row.id for row in rows if isinstance(row, Person) and not row.user}
    named = [Who(who, name) for (who, name), person in own_names.items() if person in erased]
    if not named:
        return rows, None
    game = Game(Campaign.of(book, rows), Actor(0, "", 0), Random())
    now = {each.id: each.name for each in make_nameless(game, erased)}
    # A game also stores whoever acts and where, which here is nobody and nowhere.
    changed = {full_address(row): row for row in (*game.every(Combatant), *game.every(Question))}
    return [changed.get(full_address(row), row) for row in rows], Renaming(named, now)
