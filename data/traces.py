"""Finding where a person's display name has got to in a campaign, so that it can be erased."""

from collections.abc import Iterable

from rules.actions.effects.conditions import is_a_label
from rules.actions.people.erase import NAMELESS, as_a_word, named_for
from rules.engine import limits
from rules.engine.rows import Row
from rules.model.combatant import Combatant, Condition, Sheet
from rules.model.encounter import Modifier
from rules.model.game import Game
from rules.model.log import Entry


class Traces:
    """Of the game's user. It starts from the state, and is then shown the whole log."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.named = {each: 0 for each in game.rows(Combatant) if each.named_for == game.person}
        """The characters that took the name, each with an entry that says so."""
        self._own = {each.id for each in game.rows(Combatant) if each.player == game.person}
        self._typed: dict[tuple[int, str, int], int] = {}
        """By whom it is on, its text and the longest that it may be: an entry that has it."""
        for row in (*game.every(Sheet), *game.every(Condition), *game.every(Modifier)):
            self._note(row, 0)

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.named |= dict.fromkeys(named_for(self._game.person, entry), entry.id)
            for change in entry.changes:
                self._note(change.row, entry.id)

    def _note(self, row: Row, entry: int) -> None:
        if isinstance(row, Combatant) and row.player == self._game.person:
            self._own.add(row.id)
        elif isinstance(row, Sheet) and row.notes:
            self._typed[row.who, row.notes, limits.NOTE] = entry
        elif isinstance(row, Modifier) or (isinstance(row, Condition) and is_a_label(self._game, row)):
            self._typed[row.who, row.name, limits.NAME] = entry

    def reworded(self) -> dict[str, str]:
        """What each label, modifier's name and sheet's notes becomes, if it has the name in it.

        A name that no character took is looked for only on their own characters, since it can be any word.
        """
        taken = sorted({each.name for each in self.named}, key=len, reverse=True)
        own_name = self._game.person_name(self._game.person)
        found: dict[str, str] = {}
        for who, text, longest in self._typed:
            names = [*taken, own_name] if who in self._own else taken if longest == limits.NAME else []
            new = found.get(text, text)
            for name in filter(None, names):
                new = as_a_word(name).sub(NAMELESS, new)
            if new != text:
                found[text] = new[:longest].strip()
        return found

    def sources(self, reworded: Iterable[str]) -> set[int]:
        """The entries from which all of it could be found again."""
        texts = set(reworded)
        return {
            *self.named.values(),
            *(entry for (_, text, _), entry in self._typed.items() if text in texts),
        }
