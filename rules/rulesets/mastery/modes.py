"""The ways to strike with a weapon or a body, and the text in which they are written."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from rules.engine import limits
from rules.engine.dice import Throw
from rules.engine.errors import Refusal
from rules.parsing.dice import read_throw
from rules.parsing.text import listed, quoted

Aspect = Literal["blunt", "edged", "piercing", "fire"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
MOST_MODES = 8
ROLES = ("manipulator", "locomotor", "core")
LIMBS = FIST, FOOT = "fist", "foot"

_EXAMPLE = "Write a mode like: cut d10+3 edged zone 6 length 5."
_IMPACT = re.compile(r"(?<!\S)[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?(?!\S)")
_USUAL_ZONE_DIE = 6
_FLAGS = ("bleeds", "no block", *ROLES, *LIMBS)
_RANGES = {
    "zone": (1, limits.SIDES),
    "length": (0, limits.NUMBER),
    "hands": (0, 2),
    "attack": (-limits.NUMBER, limits.NUMBER),
    "block": (-limits.NUMBER, limits.NUMBER),
    "counterstrike": (-limits.NUMBER, limits.NUMBER),
    "pierces": (0, limits.NUMBER),
    "skill": (1, limits.NUMBER),
}


class Mode(NamedTuple):
    name: str
    impact: Throw
    aspect: Aspect
    zone_die: int = _USUAL_ZONE_DIE
    length: int = 0
    """In feet."""
    hands: int = 1
    attack: int = 0
    block: int | None = 0
    """None if it cannot block."""
    counterstrike: int = 0
    pierces: int = 0
    bleeds: bool = False
    skill: int = 0
    """A natural attack's own skill, whose impact already includes Strength. With 0 it tests Melee."""
    role: str = ""
    """The one role whose wounds impair it, in place of those that impair Melee."""
    limb: str = ""
    """One of LIMBS, for a bare blow that armour there makes harder."""


def read_modes(text: str) -> tuple[Mode, ...]:
    """Modes with slashes between them: `cut d10+3 edged length 5 / impale d8+1 piercing length 5`."""
    limits.short_enough("The list of modes", text, limits.LINE)
    parts = re.split(r"[/,;]", text.lower().replace("−", "-"))
    modes = tuple(_read_mode(" ".join(part.split())) for part in parts if part.strip())
    if len(modes) > MOST_MODES:
        raise Refusal(f"An entry has {MOST_MODES} modes at most.")
    names = [mode.name for mode in modes]
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"Two modes are called {quoted(name)}. Give each its own name.")
    return modes


def _read_mode(text: str) -> Mode:
    impact = _IMPACT.search(text)
    if not impact:
        raise Refusal(f"{quoted(text)} has no impact dice. {_EXAMPLE}")
    name = limits.short_enough("A mode's name", text[: impact.start()].strip(), limits.NAME)
    aspect, *words = text[impact.end() :].split() or [""]
    if aspect not in ASPECTS:
        raise Refusal(f"{quoted(text)} needs {listed(ASPECTS, 'or')} after its dice. {_EXAMPLE}")
    given = _read_figures(iter(words))
    natural = "skill" in given
    cannot_block = "no block" in given or (natural and "block" not in given)
    return Mode(
        name=name or "strike",
        impact=read_throw(impact[0]),
        aspect=aspect,
        zone_die=given.get("zone", _USUAL_ZONE_DIE),
        length=given.get("length", 0),
        hands=given.get("hands", 0 if natural else 1),
        attack=given.get("attack", 0),
        block=None if cannot_block else given.get("block", 0),
        counterstrike=given.get("counterstrike", 0),
        pierces=given.get("pierces", 0),
        bleeds="bleeds" in given,
        skill=given.get("skill", 0),
        role=_one_of(ROLES, given),
        limb=_one_of(LIMBS, given),
    )


def _one_of(words: tuple[str, ...], given: dict[str, int]) -> str:
    found = [word for word in words if word in given]
    if len(found) > 1:
        raise Refusal(f"A mode gives {listed(found)}. Keep one.")
    return "".join(found)


def _read_figures(words: Iterator[str]) -> dict[str, int]:
    """What follows the aspect. A flag, such as `bleeds`, has no number and counts as 1."""
    given: dict[str, int] = {}
    for word in words:
        name = f"no {next(words, '')}".strip() if word == "no" else word
        if name in given:
            raise Refusal(f"A mode gives {name} twice. Keep one.")
        if name in _FLAGS:
            given[name] = 1
        elif name in _RANGES:
            given[name] = _read_number(name, next(words, ""))
        else:
            raise Refusal(f"A mode has no {quoted(name)}. It takes {listed([*_RANGES, *_FLAGS], most=20)}.")
    if "block" in given and "no block" in given:
        raise Refusal("A mode gives both block and no block. Keep one.")
    return given


def _read_number(name: str, text: str) -> int:
    if name == "zone":
        text = text.removeprefix("d")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        raise Refusal(f"A mode's {name} needs a whole number after it. {_EXAMPLE}")
    return limits.within(f"A mode's {name}", int(text), *_RANGES[name])
