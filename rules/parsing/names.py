"""Matching a typed name: exactly, then by a unique prefix or word, and never by a guess."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Generic, TypeVar

from msgspec import Struct
from rapidfuzz import fuzz, process

from rules.engine import limits
from rules.engine.errors import Ambiguous, Unknown
from rules.parsing.text import listed, quoted

T = TypeVar("T")
HINT = " · "
"""Parts an autocomplete label's name from the hint after it."""

_LONGEST = 4 * limits.NAME
"""No more of a text than this is compared, so that a long one costs no more than a name."""

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | {"-": " ", "_": " ", "'": "", "’": ""}
)
_PLURAL_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("ves", "ff"),
    ("men", "man"),
)


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return tuple(bare.translate(_PLAIN).split())


def fold(text: str) -> str:
    """A name without its case, accents or spacing."""
    return "".join(_words(text[:_LONGEST]))


def without_hint(text: str) -> str:
    """After an edit or a paste, Discord sends a suggestion's whole label in place of its value."""
    return text.partition(HINT)[0]


def _singulars(text: str) -> Iterator[str]:
    """What the text could be the plural of, taking one word at a time: "bolts of fire", "war wolves"."""
    words = _words(text)
    for index, word in enumerate(words):
        for plural, singular in _PLURAL_ENDINGS:
            if len(word) > 3 and word.endswith(plural):
                yield " ".join((*words[:index], word.removesuffix(plural) + singular, *words[index + 1 :]))


def _begins(whole: str, start: str) -> bool:
    """A number is never cut short: Bandit 1 is not a prefix of Bandit 12."""
    return whole.startswith(start) and not (start[-1].isdigit() and whole[len(start) :][:1].isdigit())


class _Name(Struct, Generic[T], frozen=True, gc=False):
    key: str
    name: str
    value: T


class Names(Generic[T]):
    """Things by name. `other_names` gives, for some of the names, other words that find the same thing."""

    __slots__ = ("exact", "others")

    def __init__(
        self, things: Iterable[tuple[str, T]], other_names: Mapping[str, Iterable[str]] | None = None
    ) -> None:
        self.exact = {(key := fold(name)): _Name(key, name, value) for name, value in things}
        self.others = {
            fold(other): self.exact[fold(name)]
            for name, others in (other_names or {}).items()
            for other in others
        }

    @staticmethod
    def of(names: Iterable[str]) -> "Names[str]":
        """Where the thing that is looked for is the name itself."""
        return Names((name, name) for name in names)

    def get(self, text: str) -> T | None:
        found = self.exact.get(fold(text))
        return found.value if found else None

    def containing(self, text: str) -> Iterator[tuple[str, T]]:
        """For autocomplete: names that start with the text, then those that hold all its words."""
        words = _words(without_hint(text)[:_LONGEST])
        key = "".join(words)
        every = self.exact.values()
        if other := self.others.get(key):
            yield other.name, other.value
        yield from ((each.name, each.value) for each in every if each.key.startswith(key))
        if words:
            for each in every:
                if (
                    words[0] in each.key
                    and not each.key.startswith(key)
                    and all(w in each.key for w in words)
                ):
                    yield each.name, each.value

    def near(self, text: str) -> list[_Name[T]]:
        """The names that the text begins, whole or word by word; or the one that it is another name for."""
        words = _words(without_hint(text)[:_LONGEST])
        key = "".join(words)
        if not key:
            return []
        if key in self.others:
            return [self.others[key]]
        return [
            each
            for each in self.exact.values()
            if words[0] in each.key
            and (
                _begins(each.key, key)
                or all(any(_begins(own, word) for own in _words(each.name)) for word in words)
            )
        ]


def _matches(text: str, pools: tuple[Names[T], ...]) -> list[_Name[T]]:
    def exactly(*texts: str) -> list[_Name[T]]:
        keys = dict.fromkeys(map(fold, texts))
        return [pool.exact[key] for pool in pools for key in keys if key in pool.exact]

    def nearly(*texts: str) -> list[_Name[T]]:
        found: list[_Name[T]] = []
        for pool in pools:
            found += {each.key: each for typed in texts for each in pool.near(typed)}.values()
        return found

    # A name may itself hold the mark that parts a label, so hints come off one at a time.
    while not (found := exactly(text)) and HINT in text:
        text = text.rpartition(HINT)[0]
    if found:
        return found
    singulars = list(_singulars(text))
    by_other_name = [pool.others[key] for pool in pools for key in map(fold, singulars) if key in pool.others]
    # Both count, so that "Hans" is never taken for Han while Hans Gruber is there.
    return exactly(*singulars) + nearly(text) or by_other_name or nearly(*singulars)


def find(text: str, what: str, *pools: Names[T], advice: str = "") -> T:
    """The one thing that the text names, or a refusal with suggestions."""
    limits.short_enough("A name", text, limits.NAME * 2)
    found = _matches(text, pools)
    if len(found) == 1:
        return found[0].value
    if found:
        raise Ambiguous(
            f"{quoted(text)} could be {listed((each.name for each in found), 'or', 8)}. Say which."
        )
    known = {each.key: each.name for each in chain.from_iterable(pool.exact.values() for pool in pools)}
    close = process.extract(
        fold(without_hint(text)), list(known), scorer=fuzz.WRatio, limit=3, score_cutoff=65
    )
    if close:
        advice = f"Did you mean {listed((known[key] for key, _, _ in close), 'or')}?"
    elif known and not advice:
        advice = f"Choose from {listed(known.values(), 'or')}."
    raise Unknown(f"There is no {what} called {quoted(text)}. {advice}".strip())


def choose(text: str, what: str, options: Iterable[str]) -> str:
    return find(text, what, Names.of(options))
