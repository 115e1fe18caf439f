"""Who has run off, with shafts in them, when an encounter ends."""

from collections.abc import Collection

from rules.combat import roster
from rules.engine.events import Wording
from rules.model.ammunition import Stock
from rules.model.combatant import PARTY, Deed, Ref, Who
from rules.model.encounter import Departed
from rules.model.game import Game
from rules.parsing.names import fold

ALL, NONE = "all", "none"
"""In place of a list of names."""


class Fled(Deed, frozen=True, tag="fled"):
    presumed: bool = False
    """Whether nobody said so."""

    def predicate(self, words: Wording) -> str:
        return "is still standing, and counts as fled" if self.presumed else "has fled"

    def of_several(self, words: Wording) -> str:
        return "are still standing, and count as fled" if self.presumed else "have fled"


def is_word(game: Game, text: str | None, word: str) -> bool:
    """Whether that word was typed, and is nobody's name."""
    return text is not None and fold(text) == word and not roster.is_name(game, text)


def struck(game: Game) -> set[int]:
    """Those who have a shaft of this encounter in them."""
    encounter = game.encounter_of(game.scene)
    return {each.pile.target for each in game.every(Stock) if each.pile.encounter == encounter}


def may_have_fled(game: Game, kept: Collection[int]) -> list[Who]:
    """The NPCs who still stand with shafts in them, but for allies and those who surrendered or are kept."""
    carrying = struck(game).difference(kept)
    npcs = (each for each in roster.present(game) if each.who.npc and each.id in carrying)
    return [each.who for each in npcs if not each.out and each.who.side_name != PARTY]


def left_with_shafts(game: Game) -> list[Who]:
    """The NPCs who left on their feet before the end, with shafts in them."""
    carrying = struck(game)
    return [each.seen_as() for each in game.rows(Departed, game.scene) if each.fled and each.id in carrying]


def named_as_fled(game: Game, names: str) -> list[Who]:
    """They may be here still, or have left."""
    return [who for part in roster.list_parts(game, names) for who in _here_or_gone(game, part)]


def _here_or_gone(game: Game, ref: Ref) -> list[Who]:
    text, departed = fold(str(ref)), game.rows(Departed, game.scene)
    gone = [each.seen_as() for each in departed if text in (fold(each.name), fold(each.group))]
    game.draft.named.update(gone)
    if gone and not (roster.is_name(game, str(ref)) or roster.groups(game).get(str(ref))):
        return gone
    return [*gone, *(each.who for each in roster.named_or_group(game, ref))]
