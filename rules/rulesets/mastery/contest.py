"""Attack against defence: which defences are open, which is best, and who wins."""

from collections import defaultdict
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.landing import helpless
from rules.model.catalogue import Kind
from rules.model.fighter import PRONE, SLUNG, Fighter
from rules.rulesets.mastery import health, sheet
from rules.rulesets.mastery.items import figures
from rules.rulesets.mastery.tests import Level, chance, level_of
from rules.shot import Defence, Shot, Test

BLOCK, DODGE, COUNTERSTRIKE, IGNORE = "block", "dodge", "counterstrike", "ignore"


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
    def of(test: Test) -> "Side":
        return Side(chance(test.terms), test.stunned, test.terms[0].value)


def contest(kind: str, attack: int, defence: int, *, stray: bool = False) -> Contest:
    if attack < Level.MARGINAL_SUCCESS or attack < defence:
        return Contest.STOPPED
    if attack > defence or kind == COUNTERSTRIKE:
        return Contest.LANDS
    return Contest.TIED if kind == DODGE and not stray else Contest.STOPPED


def tiebreak(attack_roll: int, defence_roll: int, attack_mastery: int, defence_mastery: int) -> int:
    """Above 0 the attacker wins, below it the defender; at 0 it goes to d10s."""
    return attack_roll - defence_roll or attack_mastery - defence_mastery


def advantages(winner: int, loser: int) -> int:
    return max(0, winner - loser - 1) if winner >= Level.MARGINAL_SUCCESS else 0


def rolls_by_level(side: Side) -> dict[int, list[int]]:
    found = defaultdict(list)
    for roll in range(1, 101):
        found[level_of(roll, side.chance, stunned=side.stunned)].append(roll)
    return found


@lru_cache(maxsize=1024)
def landing_chances(
    attack: Side, kind: str, defence: Side | None, *, strays: bool = False
) -> dict[int, float]:
    """For each level of the attack, the chance that it is rolled and gets past the defence."""
    defended = rolls_by_level(defence) if defence else {Level.CRITICAL_FAILURE: [0]}
    found = {}
    for level, rolls in rolls_by_level(attack).items():
        stray = strays and level == Level.MARGINAL_FAILURE
        ways = 0.0
        for other, others in defended.items():
            result = contest(kind, Level.MARGINAL_SUCCESS if stray else level, other, stray=stray)
            if result is Contest.LANDS:
                ways += len(rolls) * len(others)
            elif result is Contest.TIED:
                assert defence is not None
                breaks = [tiebreak(a, d, attack.mastery, defence.mastery) for a in rolls for d in others]
                ways += sum(each > 0 for each in breaks) + breaks.count(0) / 2
        found[level] = ways / (100 * (100 if defence else 1))
    return found


def open_defences(shot: Shot, target: Fighter) -> dict[str, Defence]:
    """Each defence that the target could make, with its test not yet rolled."""
    game = target.game
    prone = (PRONE, -game.number("prone_defence") * target.has(PRONE))
    stunned = health.state(target) == health.STUNNED and bool(game.setting("stunned_defence"))
    sums = {}
    able = not sheet.crippled(target, "melee")
    if able and (shields := target.gear(Kind.SHIELD)) and not target.has(SLUNG):
        shield = max(map(figures, shields), key=lambda each: each.block)
        acrobatics = ("acrobatics", 2 * sheet.index(target, "acrobatics"))
        sums[BLOCK] = sheet.skill_terms(target, "melee", acrobatics, (shield.name, shield.block), prone)
    if not sheet.crippled(target, "dodge"):
        sums[DODGE] = sheet.skill_terms(target, "dodge", prone)
    if able and not shot.lob and shot.distance <= sheet.stat(target, "reach"):
        sums[COUNTERSTRIKE] = sheet.skill_terms(target, "melee", prone)
    found = {
        kind: Defence(kind=kind, test=Test(terms=each, chance=chance(each), stunned=stunned))
        for kind, each in sums.items()
    }
    found[IGNORE] = Defence(kind=IGNORE)
    return found


def best(shot: Shot, defences: dict[str, Defence], *, stray: bool = False) -> Defence:
    """The lowest chance of being hit. Any block or dodge beats ignoring the shot."""
    rolled = [defences[kind] for kind in (BLOCK, DODGE) if kind in defences]
    if len(rolled) < 2:
        return rolled[0] if rolled else defences[IGNORE]

    def risk(defence: Defence) -> float:
        assert defence.test is not None
        side = Side.of(defence.test)
        if stray:
            # Block and dodge both win a stray's ties, so the higher chance is the better.
            return -side.chance
        return sum(landing_chances(Side.of(shot.attack), defence.kind, side).values())

    return min(rolled, key=risk)


def choose_defence(shot: Shot, target: Fighter, choice: str, *, stray: bool = False) -> Defence:
    if why := helpless(shot, target):
        return Defence(kind=IGNORE, why=why)
    if choice == IGNORE:
        return Defence(kind=IGNORE)
    defences = open_defences(shot, target)
    return defences.get(choice) or best(shot, defences, stray=stray)
