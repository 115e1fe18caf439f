"""The numbers and choices that a GM can change for their campaign."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple

from rules.engine import limits
from rules.parsing.names import choose, fold
from rules.parsing.numbers import read_flag, read_whole

Value = bool | int | str


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


class Setting(NamedTuple):
    default: Value
    about: str
    house: bool
    """False for a table's preference that is no rule at all."""
    main: bool
    """Whether it is one of the few that most tables think about, which are listed first."""
    low: int
    high: int
    choices: tuple[str, ...]
    reader: Callable[[str], object] | None
    """For text with a form of its own, such as dice."""

    def read(self, text: str) -> Value:
        if isinstance(self.default, bool):
            return read_flag(text)
        if isinstance(self.default, int):
            number = 0 if fold(text) == "off" else read_whole(text)
            return limits.within("That setting", number, self.low, self.high)
        if self.reader:
            return str(self.reader(text))
        return choose(text, "choice", self.choices)


def setting(
    default: Value,
    about: str,
    *,
    house: bool = True,
    main: bool = False,
    low: int = 0,
    high: int = limits.NUMBER,
    choices: tuple[str, ...] = (),
    reader: Callable[[str], object] | None = None,
) -> Any:  # noqa: ANN401
    """A field of a Settings class."""
    return field(
        default=default, metadata={Setting: Setting(default, about, house, main, low, high, choices, reader)}
    )


@dataclass(frozen=True, eq=False)
class Settings:
    """Those that every ruleset has. A ruleset extends it with its own."""

    BY_THE_TABLE: ClassVar[tuple[str, ...]] = ()
    """Those that, once changed, have the table roll in place of the bot. A forecast uses their defaults."""

    open_npcs: bool = setting(
        False, "Players see NPCs' numbers. Hidden NPCs stay hidden.", house=False, main=True
    )
    player_rolls: bool = setting(
        False, "Players may enter an attack's die, rolled by hand.", house=False, main=True
    )
    pace: int = setting(
        0,
        "Hours until whoever is waited for is reminded; after as many again play goes on. 0 is off.",
        house=False,
        main=True,
        high=limits.PACE_HOURS,
    )
    npc_turns: str = setting(
        "manual",
        "With auto, NPCs play their own turns by their tactics.",
        house=False,
        main=True,
        choices=("manual", "auto"),
    )
    low_ammunition: int = setting(3, "A card warns when this many or fewer are left.", house=False)
    butt_distance: int = setting(
        60, "The Straw Butt's distance in feet, or the weapon's base range if less.", house=False, low=2
    )
    rank_spacing: int = setting(5, "Feet between the members of an NPC group.", house=False, low=1)


def described(kind: type[Settings]) -> Mapping[str, Setting]:
    return {each.name: each.metadata[Setting] for each in fields(kind)}
