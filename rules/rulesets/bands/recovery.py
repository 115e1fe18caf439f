"""What comes back after an encounter."""

from collections import Counter
from collections.abc import Sequence

from rules.combat.field import of_all
from rules.engine.events import Event, Style, Wording
from rules.model.ammunition import Found, Rest, Search, Stock
from rules.model.catalogue import Item
from rules.model.game import Game
from rules.parsing.text import listed
from rules.rulesets.bands.items import figures

HAZARDS = ("deep water", "fire", "unreachable ground")

_RULES = {
    "half": "half come back, rounded down",
    "all": "thrown weapons come back if they can be reached",
    "never": "this kind is used up",
}


class LookedIn(Event, frozen=True, tag="bands_looked_in"):
    style = Style.ASIDE

    places: dict[str, int]
    rule: str
    hazards: tuple[str, ...] = ()

    def text(self, words: Wording) -> str:
        where = {
            "astray": "lost to a setback",
            "fled": "in a target that fled",
            "hazard": f"in {listed(self.hazards, 'or')}",
            "reachable": f"within reach: {_RULES.get(self.rule, '')}",
            "dropped": "only dropped",
        }
        return of_all(self.places) + "; ".join(
            f"{self.places[place]:,} {text}" for place, text in where.items() if place in self.places
        )


def comes_back(ammo: Item) -> bool:
    return figures(ammo).recovered != "never"


def _place(stock: Stock, search: Search) -> str:
    pile = stock.pile
    if pile.rest in (Rest.ASTRAY, Rest.DROPPED):
        return pile.rest.value
    if pile.target in search.fled:
        return "fled"
    return "hazard" if search.hazards and pile.rest is Rest.GROUND else "reachable"


def recover(game: Game, item: str, stocks: Sequence[Stock], search: Search) -> Found:
    places = Counter[str]()
    for stock in stocks:
        places[_place(stock, search)] += stock.count
    rule = figures(game.items[item]).recovered if item in game.items else "half"
    found = {"half": places["reachable"] // 2, "all": places["reachable"], "never": 0}[rule]
    # What was only dropped was never spent, so it is all picked up.
    return Found(found + places["dropped"], 0, LookedIn(dict(places), rule, search.hazards))
