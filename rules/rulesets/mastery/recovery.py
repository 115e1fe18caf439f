"""Spent shafts: what the field gives back, and what the bench makes of it."""

import math
from collections import Counter
from fractions import Fraction
from typing import get_args

from rules.engine.errors import Refusal
from rules.model.ammunition import Rest
from rules.model.catalogue import Item, Kind
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.settings import shares
from rules.parsing.text import listed
from rules.rows import Ground, Search, Stock
from rules.ruleset import Bench, Recovery
from rules.rulesets.mastery import sheet
from rules.rulesets.mastery.tests import Level, rolled
from rules.shot import Test

HAZARDS = ("water", "deep snow", "undergrowth", "night's delay")
GROUNDS = get_args(Ground)
MINUTES_A_SHAFT, MINUTES_A_LAUNCHER = 10, 60
_PUBLISHED = (25, 50, 25)
_ROWS = {
    "butt": "at the butts",
    "soft": "in soft ground",
    "hard": "on hard ground",
    "timber": "in timber",
    "flesh": "in unarmoured flesh",
    "armour": "in armour or a shield",
    "fled": "in a target that fled",
}


def counts(game: Game, item: Item) -> bool:
    return item.counted


def comes_back(item: Item) -> bool:
    return True


def _row(stock: Stock, search: Search) -> str:
    pile = stock.pile
    if not pile.encounter:
        return "butt"
    if pile.target in search.fled:
        return "fled"
    if pile.rest is Rest.GAP:
        return "armour" if search.bulk else "flesh"
    return pile.rest.value if pile.rest in (Rest.FLESH, Rest.ARMOUR) else search.ground


def _shares(game: Game, row: str) -> tuple[int, int, int]:
    return _PUBLISHED if row in ("hard", "armour") else shares(str(game.setting(f"recover_{row}")))


def largest_remainder(expected: list[Fraction]) -> list[int]:
    """Whole numbers with the same sum; a tie goes to the earlier, better outcome."""
    whole = [math.floor(share) for share in expected]
    by_remainder = sorted(range(len(expected)), key=lambda n: whole[n] - expected[n])
    for n in by_remainder[: int(sum(expected)) - sum(whole)]:
        whole[n] += 1
    return whole


def recover(game: Game, item: str, stocks: list[Stock], search: Search) -> Recovery:
    rows = Counter[str]()
    for stock in stocks:
        rows[_row(stock, search)] += stock.count
    where = listed(f"{count:,} {_ROWS[row]}" for row, count in rows.items())
    entry = game.items.get(item)
    if entry and entry.kind is Kind.THROWN:
        return Recovery(rows.total() - rows["fled"], 0, f"{where}; thrown weapons come back whole")

    takes = [game.number("hazard_" + name.replace("'", "").replace(" ", "_")) for name in search.hazards]
    if search.hazards:
        where += f"; {listed(search.hazards)} took a share"
    if search.bulk:
        kept = math.prod((Fraction(100 - take, 100) for take in takes), start=Fraction(1))
        fit, hurt = (
            kept * Fraction(sum(n * _shares(game, row)[k] for row, n in rows.items()), 100) for k in (0, 1)
        )
        serviceable, damaged, _ = largest_remainder([fit, hurt, rows.total() - fit - hurt])
        return Recovery(serviceable, damaged, f"{where}; settled in bulk")

    serviceable = damaged = 0
    for row, count in rows.items():
        whole, bent, _ = _shares(game, row)
        for _ in range(count):
            shaft = f"shaft {len(game.dice.faces) + 1}"
            roll = game.dice.roll(shaft, 100)
            spared = (game.dice.roll(f"{shaft} hazard {n}", 100) > take for n, take in enumerate(takes, 1))
            if roll <= whole + bent and all(spared):
                serviceable += roll <= whole
                damaged += roll > whole
    return Recovery(serviceable, damaged, where)


def _bench_test(fighter: Fighter) -> Test:
    if why := sheet.crippled(fighter, "fletching"):
        raise Refusal(why)
    dice = fighter.game.dice
    sum_of = sheet.skill_terms(fighter, "fletching", level=sheet.untrained_floor(fighter, "fletching"))
    return rolled(sum_of, dice.roll(f"bench {len(dice.faces) + 1}", 100))


def mend_shafts(fighter: Fighter, count: int, minutes: int | None) -> Bench:
    game = fighter.game
    count = count if minutes is None else min(count, minutes // MINUTES_A_SHAFT)
    size = game.number("bench_batch")
    mended = ruined = 0
    tests = []
    for start in range(0, count, size):
        batch = min(size, count - start)
        tests.append(test := _bench_test(fighter))
        if test.level >= Level.MARGINAL_SUCCESS:
            mended += batch
        elif test.level == Level.MARGINAL_FAILURE:
            mended += math.ceil(batch * game.number("bench_failure") / 100)
        else:
            saved = math.ceil(batch * game.number("bench_critical") / 100)
            mended, ruined = mended + saved, ruined + batch - saved
    return Bench(mended, ruined, count * MINUTES_A_SHAFT, tuple(tests))


def mend_weapon(fighter: Fighter, minutes: int | None) -> Bench:
    if minutes is not None and minutes < MINUTES_A_LAUNCHER:
        return Bench(0)
    test = _bench_test(fighter)
    return Bench(int(test.level >= Level.MARGINAL_SUCCESS), 0, MINUTES_A_LAUNCHER, (test,))
