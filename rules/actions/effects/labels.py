"""Reading a typed condition: one that the rules know, or else a label of the table's own."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from rules.engine.errors import Refusal
from rules.model.combatant import DAMAGED, DROPPED, JAMMED, SLUNG, STRAINED
from rules.parsing.names import fold, without_hint
from rules.parsing.text import quoted, read_name

OF_WEAPONS = (DAMAGED, DROPPED, JAMMED, STRAINED, SLUNG)
_SHORTEST_START, _SHORT_WORD, _LONG_WORD = 3, 4, 8


def known_as(text: str, known: Sequence[str]) -> str:
    """The one that the text is, or is the start of; or "" if there is not just one."""
    typed = fold(without_hint(text))
    whole = [each for each in known if fold(each) == typed]
    begun = [each for each in known if len(typed) >= _SHORTEST_START and fold(each).startswith(typed)]
    found = whole or begun
    return found[0] if len(found) == 1 else ""


def misspelt(text: str, known: Sequence[str]) -> str:
    """The known condition that the text looks like a slip for, or ""."""
    typed = fold(text)
    for name in known:
        slips = 2 if len(name) >= _LONG_WORD else 1
        # One other letter in a short word makes another word: deaf is not dead.
        is_another_word = len(name) == len(typed) <= _SHORT_WORD and sorted(name) != sorted(typed)
        if typed[:1] == name[:1] and OSA.distance(typed, fold(name)) <= slips and not is_another_word:
            return name
    return ""


def read_label(text: str) -> str:
    label = read_name(without_hint(text))
    if fold(label) in map(fold, OF_WEAPONS):
        raise Refusal(f"The rules keep {quoted(label)} for weapons and shields. Choose another word.")
    return label
