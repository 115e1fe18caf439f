"""Who is on a map: the letter or number on each token, and the names that a map's key gives them."""

from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from cogs.images import wording
from rules.combat.figures import Marker
from rules.model.combatant import Who
from rules.parsing.text import runs


class Part(NamedTuple):
    """A group, or someone with a name of their own."""

    name: str
    letter: str
    """Empty for a group whose numbers are enough to tell it by."""
    markers: list[Marker]

    @property
    def hits(self) -> int:
        return sum(each.hits for each in self.markers)

    def label(self, marker: Marker) -> str:
        """What is written on the marker's token."""
        return self.letter + member_number(marker.who)


def members(name: str, markers: Sequence[Marker], longest: int) -> str:
    """Levy 1-3, 7. A long list becomes a count, put first so that it is not read as a member."""
    found = filter(None, (member_number(each.who) for each in markers))
    numbers = runs(sorted(found, key=int)).replace("–", "-")
    if len(markers) > 1 and len(numbers) > longest:
        return f"{len(markers)} x {name}"
    return f"{name} {numbers}".rstrip()


def member_number(who: Who) -> str:
    """The 3 of Bandit 3 in the group Bandit. Empty for one with a name of their own."""
    number = who.name.removeprefix(f"{who.group} ")
    return number if who.group and number.isascii() and number.isdecimal() and len(number) <= 3 else ""


def cast_of(markers: Sequence[Marker]) -> list[Part]:
    """The worst hit first, and then characters. No two tokens of one side have the same label.

    The hidden get their letters last, so that everyone else has the same on the GM's copy as on the players'.
    """
    together: dict[tuple[str, str, int], list[Marker]] = {}
    for marker in sorted(markers, key=lambda each: (each.who.hidden, each.who.npc, each.who.id)):
        who = marker.who
        key = (who.group, who.side_name, 0) if member_number(who) else (who.name, who.side_name, who.id)
        together.setdefault(key, []).append(marker)

    parts, used, numbered_sides = [], set(), set()
    for (name, side, _), members in together.items():
        if not member_number(members[0].who):
            letter = next(each for each in _letters_for(name) if each not in used)
        elif side in numbered_sides:
            # In lower case, so that b2 is not taken for the square B2; and never l2, which reads as 12.
            letters = (each.lower() for each in _letters_for(name, pairs=False))
            letter = next(each for each in letters if each not in used and each != "l")
        else:
            letter = ""
            numbered_sides.add(side)
        used.add(letter)
        parts.append(Part(name, letter, members))
    return sorted(parts, key=lambda part: -part.hits)


def _letters_for(name: str, *, pairs: bool = True) -> Iterator[str]:
    """From the most telling: the name's first letter, that with a later one, and then any letters."""
    letters = [char for char in wording.plain(name).upper() if char.isalpha()]
    yield from letters[:1]
    if pairs:
        yield from (letters[0] + later.lower() for later in letters[1:])
    yield from ascii_uppercase
    yield from (first + last.lower() for first, last in product(ascii_uppercase, repeat=2))
