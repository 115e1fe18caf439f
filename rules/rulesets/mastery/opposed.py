"""Attack against defence, as pure stages that real attacks and the odds share."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.model.terms import Terms
from rules.rulesets.mastery.checks import CF, MF, MS, chance, level_of
from rules.rulesets.mastery.facts import BLOCK, COUNTERSTRIKE, DODGE, IGNORE


class Contest(Enum):
    LANDS = auto()
    STOPPED = auto()
    TIED = auto()


class Side(NamedTuple):
    """All that a contest needs to know of one side before it rolls."""

    chance: int
    stunned: bool
    mastery: int

    @staticmethod
    def of(terms: Terms, *, stunned: bool) -> "Side":
        return Side(chance(terms), stunned, terms[0].value)


def contest(kind: str, attack: int, defence: int, *, stray: bool = False) -> Contest:
    if attack < MS or attack < defence:
        return Contest.STOPPED
    if attack > defence or kind == COUNTERSTRIKE:
        return Contest.LANDS
    return Contest.TIED if kind == DODGE and not stray else Contest.STOPPED


def tiebreak(attack_roll: int, defence_roll: int, attack_mastery: int, defence_mastery: int) -> int:
    """Above 0 the attacker wins, below it the defender; at 0 it goes to d10s."""
    return attack_roll - defence_roll or attack_mastery - defence_mastery


def advantages(winner: int, loser: int) -> int:
    return max(0, winner - loser - 1) if winner >= MS else 0


def _rolls_by_level(side: Side) -> dict[int, list[int]]:
    found = defaultdict(list)
    for roll in range(1, 101):
        found[level_of(roll, side.chance, stunned=side.stunned)].append(roll)
    return found


@lru_cache(maxsize=1024)
def landing_chances(
    attack: Side, kind: str, defence: Side | None, *, strays: bool = False
) -> dict[int, float]:
    """For each level of the attack, the chance that it is rolled and gets past the defence."""
    defended = _rolls_by_level(defence) if defence else {CF: [0]}
    found = {}
    for level, rolls in _rolls_by_level(attack).items():
        stray, ways = strays and level == MF, 0.0
        for other, others in defended.items():
            result = contest(kind, MS if stray else level, other, stray=stray)
            if result is Contest.LANDS:
                ways += len(rolls) * len(others)
            elif result is Contest.TIED:
                assert defence is not None
                breaks = [tiebreak(a, d, attack.mastery, defence.mastery) for a in rolls for d in others]
                ways += sum(each > 0 for each in breaks) + breaks.count(0) / 2
        found[level] = ways / (100 * (100 if defence else 1))
    return found


def defence_made(choice: str, attack: Side, defences: Mapping[str, Side], *, stray: bool = False) -> str:
    """The choice if it is open, or else the lowest chance of being hit. Any block or dodge beats none."""
    if choice in defences or choice == IGNORE:
        return choice
    rolled = [kind for kind in (BLOCK, DODGE) if kind in defences]
    if len(rolled) < 2:
        return rolled[0] if rolled else IGNORE
    if stray:
        # Block and dodge both win a stray's ties, so the higher chance is the better.
        return max(rolled, key=lambda kind: defences[kind].chance)
    return min(rolled, key=lambda kind: sum(landing_chances(attack, kind, defences[kind]).values()))
