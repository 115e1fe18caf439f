"""Names and values: a typed line such as `luck 12, Grit: 50`, or a block pasted from a character sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from rapidfuzz.distance import OSA

from rules.engine import limits
from rules.engine.errors import Refusal, Unknown
from rules.parsing.names import Names, find, fold, without_hint
from rules.parsing.text import quoted, read_list, tidy

# Bold and italic marks, bullets, square brackets, table rules and rows of dots.
_DECORATION = re.compile(r"[*_`~#>|\[\]•◦▪‣●·…]|\.{2,}")
_LIST_NUMBER = re.compile(r"^[0-9]{1,2}[.)] ")
_BEFORE_A_NAME = re.compile(
    r"[\s/.–—-]*(?:(?:\w+ )?(?:attributes|abilities|skills|stats)\b[\s:–—-]*(?=[^\W\d]|$))?", re.IGNORECASE
)
_PAIR = re.compile(
    r"(?P<name>[^\W\d][^\d:=+]{0,127}?)(?:: ?(?P<label>[A-Za-z]{2}))?"
    r"(?:\.?[ :=(]*|:? [–-] | ?— ?)(?<! \.)"
    r"(?P<value>[+–-]?[0-9]{1,9})(?![0-9]|\.[0-9]|d[0-9]) ?%?\)?"
)
_NAME_ALONE = re.compile(r"[^\W\d][^\d:=+,;]*")
_BONUS = re.compile(r" ?\( ?[+–-][0-9]{1,2} ?\)")
_BASE = r"\(?\bSB[ :=]*[0-9]{1,9}\)?"
_BASE_BESIDE_LEVEL = re.compile(
    rf"{_BASE}[ /]*(?=ML(?![a-z]))|(\bML[ :=]*[0-9]{{1,9}}%?)[ /]*{_BASE}", re.IGNORECASE
)
_SPECIALITY = re.compile(r"(.+?) ?\([^()]+\)")
_NAME_LINE = re.compile(r"(?:character )?name ?[:=] ?(?P<words>[^\W\d][^\d:=+]*)", re.IGNORECASE)
_SHORTEST_OWN_NAME = 3


class _Vocabulary:
    """The stats that a game knows, by name and by abbreviation."""

    def __init__(self, known: tuple[str, ...], abbreviations: tuple[tuple[str, str], ...]) -> None:
        self.names = Names.of(known)
        self.short = Names((short, name) for short, name in abbreviations if name in known)

    def exactly(self, text: str) -> str | None:
        """A speciality, as in Melee (sword), is the stat itself."""
        name = _without_speciality(text)
        return self.names.get(text) or self.names.get(name) or self.short.get(name)

    def find(self, text: str) -> str:
        return self.exactly(text) or find(text, "stat", self.names)

    def find_or_keep(self, text: str) -> str:
        """A known stat, or else the text as the name of one of the table's own."""
        if known := self.exactly(text):
            return known
        if self.names.near(text) or len(fold(text)) < _SHORTEST_OWN_NAME:
            return self.find(text)
        *earlier, last = text.split()
        if earlier and (self.short.get(last) or (self.exactly(last) and self.exactly(earlier[-1]))):
            raise Refusal(f"{quoted(' '.join(earlier))} has no number. Give it one, or leave it out.")
        for key, each in self.names.exact.items():
            if _is_misspelling(fold(_without_speciality(text)), key):
                raise Unknown(f"There is no stat called {quoted(text)}. Did you mean {each.name}?")
        return limits.short_enough("A stat's name", text.lower(), limits.NAME)

    def without_label(self, text: str) -> str:
        """Sheets put a two-letter label between a name and its number, to say what kind of number it is."""
        name, _, last = text.rpartition(" ")
        if name and last.upper() == "SB":
            raise Refusal(f"{quoted(name)} has only its SB, the skill base. Give its ML.")
        if not name or len(last) != 2 or self.exactly(text) or self.exactly(last):
            return text
        if self.exactly(name) or (last.isupper() and not name.isupper()):
            return name
        return text


_vocabulary = lru_cache(maxsize=32)(_Vocabulary)


def _without_speciality(text: str) -> str:
    found = _SPECIALITY.fullmatch(text)
    return found[1] if found else text


def _is_misspelling(typed: str, known: str) -> bool:
    if len(typed) == len(known) and typed[0] != known[0]:
        return False  # a rhyme, such as baking and raking, is another word
    slips = 1 if len(known) < 8 else 2
    return OSA.distance(typed, known, score_cutoff=slips) <= slips


def read_stats(
    text: str, known: Iterable[str], *, abbreviations: Mapping[str, str], own: bool = False
) -> dict[str, int]:
    """With `own`, a name that is not known is kept, in lower case. The caller checks each value's range."""
    known = tuple(known)
    vocabulary = _vocabulary(known, tuple(abbreviations.items()))
    found: dict[str, int] = {}
    for typed, value in _pairs(text, known, vocabulary):
        typed = vocabulary.without_label(typed)
        name = vocabulary.find_or_keep(typed) if own else vocabulary.find(typed)
        if found.setdefault(name, value) != value:
            raise Refusal(f"{name.capitalize()} is given twice, as {found[name]} and {value}. Keep one.")
    return found


def has_name_line(text: str) -> bool:
    """Whether `read_stats` passed over one, in a text that it has read."""
    return any(_NAME_LINE.search(part) for part in _parts(text))


def _parts(text: str) -> Iterator[str]:
    for part in read_list(text.replace("−", "-")):
        plain = _LIST_NUMBER.sub("", tidy(_DECORATION.sub(" ", part))).replace(" :", ":")
        yield _BASE_BESIDE_LEVEL.sub(r"\1", plain)


def _after_name_line(line: re.Match[str], vocabulary: _Vocabulary) -> str:
    """If stats follow on the same line, only one that is known can show where the name ends."""
    words, rest = line["words"].split(" "), line.string[line.end() :]
    if not rest:
        return ""
    for start in range(1, len(words)):
        after = " ".join(words[start:]) + rest
        if (pair := _PAIR.match(after)) and vocabulary.exactly(vocabulary.without_label(tidy(pair["name"]))):
            return after
    raise Refusal(f"I cannot tell where the name ends in {quoted(line.string)}. Leave the name out.")


def _pairs(text: str, known: tuple[str, ...], vocabulary: _Vocabulary) -> Iterator[tuple[str, int]]:
    """Pairs may run together, as Discord turns the line breaks in an option into spaces."""
    for part in _parts(text):
        rest = part
        while rest := _BEFORE_A_NAME.sub("", rest, count=1):
            if line := _NAME_LINE.match(rest):
                rest = _after_name_line(line, vocabulary)
                continue
            pair = _PAIR.match(rest)
            if not pair:
                example = ", ".join(f"{name} {value}" for name, value in zip(known, (12, 10), strict=False))
                raise Refusal(
                    f"I cannot read {quoted(rest)}. Give a name and a whole number for each, "
                    f"like “{example}”."
                )
            yield tidy(f"{pair['name']} {pair['label'] or ''}"), int(pair["value"].replace("–", "-"))
            rest = rest[pair.end() :]
            # After a signed number, there is no telling which of the two is the bonus.
            if pair["value"].isdecimal() and (bonus := _BONUS.match(rest)):
                rest = rest[bonus.end() :]


def read_stat(text: str, known: Iterable[str], *, abbreviations: Mapping[str, str]) -> str:
    return _vocabulary(tuple(known), tuple(abbreviations.items())).find(without_hint(text).strip())


def read_own_stat(text: str, known: Iterable[str], *, abbreviations: Mapping[str, str]) -> str:
    """A known stat, or else one of the table's own, spelt as a sheet would keep it."""
    if not _NAME_ALONE.fullmatch(text):
        raise Refusal(f"{quoted(text)} cannot be on a sheet. Give one name, with no number.")
    return _vocabulary(tuple(known), tuple(abbreviations.items())).find_or_keep(text)


def stats_line(stats: dict[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in stats.items())


def read_fields(text: str, fields: Iterable[str]) -> dict[str, str]:
    """The same kind of line where a value may be words: `weight 3, colour: dark red, size=large`."""
    names = Names.of(fields)
    found: dict[str, str] = {}
    for part in read_list(text):
        pair = re.fullmatch(r"([^:=]+?)\s*[:=]\s*(.*)|(\S+)\s*(.*)", part)
        assert pair is not None
        name = find(pair[1] or pair[3], "field", names)
        if name in found:
            raise Refusal(f"{name.capitalize()} is given twice. Keep one.")
        found[name] = pair[2] if pair[1] else pair[4] or "yes"
    return found
