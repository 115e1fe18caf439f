"""A campaign from an older format, as today's rows and entries. The steps themselves are in `upgrade/`."""

from collections.abc import Callable, Iterator
from random import Random

from data.catalogue import book
from data.renaming import renamed_entry
from data.upgrade import StoredCampaign, run_steps
from rules.actions.people.erase import Renaming, make_nameless, named_for
from rules.engine.rows import Row
from rules.engine.stored import encode
from rules.model.campaign import Campaign, Person
from rules.model.combatant import Combatant
from rules.model.game import Actor, Game
from rules.model.log import Entry, full_address
from rules.model.questions import Question
from rules.storage import read_entry, read_rows


def read_upgraded(old: StoredCampaign, version: int) -> tuple[list[Row], Iterator[Entry]]:
    """Reading each back checks it, so that nothing is stored that cannot be loaded."""
    new = run_steps(old, version)

    def read_log() -> Iterator[Entry]:
        return (read_entry(encode(entry)) for entry in new.read_log())

    rows = read_rows(encode(new.rows))
    return _finish_erasures(new.ruleset, rows, read_log) if version == 1 else (rows, read_log())


def _finish_erasures(
    ruleset: str, rows: list[Row], read_log: Callable[[], Iterator[Entry]]
) -> tuple[list[Row], Iterator[Entry]]:
    """Format 1 left an erased person's display name on the character that had taken it."""
    erased = {row.id for row in rows if isinstance(row, Person) and not row.user}
    if not erased:
        return rows, read_log()
    named = {each for entry in read_log() for person in erased for each in named_for(person, entry)}
    game = Game(Campaign.of(book(ruleset), rows), Actor(0, "", 0), Random())
    renaming = Renaming(named, {each.id: each.name for each in make_nameless(game, erased)})
    # A game also stores whoever acts and where, which here is nobody and nowhere.
    changed = {full_address(row): row for row in (*game.every(Combatant), *game.every(Question))}
    rows = [changed.get(full_address(row), row) for row in rows]
    return rows, (renamed_entry(renaming, entry) or entry for entry in read_log())
