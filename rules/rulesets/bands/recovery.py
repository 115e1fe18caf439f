"""What comes back after an encounter."""

from collections import Counter

from rules.model.ammunition import Rest
from rules.model.catalogue import Item
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.text import listed
from rules.rows import Search, Stock
from rules.ruleset import Bench, Recovery
from rules.rulesets.bands.items import figures

HAZARDS = ("deep water", "fire", "unreachable ground")
_RULES = {
    "half": "half come back, rounded down",
    "all": "thrown weapons come back if they can be reached",
    "never": "this kind is used up",
}


def counts(game: Game, item: Item) -> bool:
    return item.counted or bool(game.setting("scarce_stones"))


def comes_back(item: Item) -> bool:
    return figures(item).recovered != "never"


def _beyond_reach(stock: Stock, search: Search) -> str:
    pile = stock.pile
    if pile.rest is Rest.ASTRAY:
        return "lost to a setback"
    if pile.target in search.fled:
        return "in a target that fled"
    return f"in {listed(search.hazards, 'or')}" if search.hazards and pile.rest is Rest.GROUND else ""


def recover(game: Game, item: str, stocks: list[Stock], search: Search) -> Recovery:
    # What was only dropped was never spent, so it is all picked up.
    dropped = sum(stock.count for stock in stocks if stock.pile.rest is Rest.DROPPED)
    spent = Counter[str]()
    for stock in stocks:
        if stock.pile.rest is not Rest.DROPPED:
            spent[_beyond_reach(stock, search)] += stock.count
    reachable = spent.pop("", 0)
    entry = game.items.get(item)
    rule = figures(entry).recovered if entry else "half"
    why = [f"{count:,} {where}" for where, count in spent.items()]
    why += [f"{reachable:,} within reach: {_RULES[rule]}"] * bool(reachable)
    why += [f"{dropped:,} only dropped"] * bool(dropped)
    return Recovery({"half": reachable // 2, "all": reachable, "never": 0}[rule] + dropped, 0, "; ".join(why))


def mend_shafts(fighter: Fighter, count: int, minutes: int | None) -> Bench:
    return Bench(count)


def mend_weapon(fighter: Fighter, minutes: int | None) -> Bench:
    return Bench(1)
