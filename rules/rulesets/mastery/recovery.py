"""What the field gives back of spent shafts."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rules.combat.field import of_all
from rules.engine import limits
from rules.engine.dice import Dice
from rules.engine.events import Event, Style, Wording
from rules.model.ammunition import Found, Rest, Search, Stock
from rules.model.catalogue import Kind
from rules.model.game import Game
from rules.parsing.text import listed
from rules.rulesets.mastery.fighter import settings_of
from rules.rulesets.mastery.settings import MasterySettings, Shares, read_shares

HAZARDS = ("water", "deep snow", "undergrowth", "night's delay")
GROUNDS = ("soft", "hard", "timber")

_PUBLISHED = Shares(25, 50, 25)
_PLACES = {
    "butt": "at the butts",
    "soft": "in soft ground",
    "hard": "on hard ground",
    "timber": "in timber",
    "flesh": "in unarmoured flesh",
    "armour": "in armour or a shield",
    "fled": "in a target that fled",
}


class LookedIn(Event, frozen=True, tag="mastery_looked_in"):
    style = Style.ASIDE

    places: dict[str, int]
    hazards: tuple[str, ...] = ()
    """Those that took any."""
    bulk: bool = False
    thrown: bool = False

    def text(self, words: Wording) -> str:
        places = listed(f"{count:,} {_PLACES.get(place, place)}" for place, count in self.places.items())
        parts = [of_all(self.places) + places]
        if self.thrown:
            parts.append("thrown weapons come back whole")
        if self.hazards:
            parts.append(f"{listed(self.hazards)} took a share")
        if self.bulk:
            parts.append("settled in bulk")
        return "; ".join(parts)


def _place(stock: Stock, search: Search) -> str:
    pile = stock.pile
    if not pile.encounter:
        return "butt"
    if pile.target in search.fled:
        return "fled"
    if pile.rest is Rest.GAP:
        return "armour" if search.bulk else "flesh"
    if pile.rest in (Rest.FLESH, Rest.ARMOUR, Rest.TIMBER):
        return pile.rest.value
    return search.ground or GROUNDS[0]


def _shares(settings: MasterySettings, place: str) -> Shares:
    house = {
        "butt": settings.recover_butt,
        "soft": settings.recover_soft,
        "timber": settings.recover_timber,
        "flesh": settings.recover_flesh,
        "fled": settings.recover_fled,
    }
    return read_shares(house[place]) if place in house else _PUBLISHED


def _hazard_takes(settings: MasterySettings, hazards: Sequence[str]) -> dict[str, int]:
    takes = (
        settings.hazard_water,
        settings.hazard_deep_snow,
        settings.hazard_undergrowth,
        settings.hazard_nights_delay,
    )
    return {name: takes[HAZARDS.index(name)] for name in hazards}


def largest_remainder(expected: list[Fraction]) -> list[int]:
    """Whole numbers with the same sum; a tie goes to the earlier, better outcome."""
    whole = [math.floor(share) for share in expected]
    by_remainder = sorted(range(len(expected)), key=lambda n: whole[n] - expected[n])
    for n in by_remainder[: int(sum(expected)) - sum(whole)]:
        whole[n] += 1
    return whole


def recover(game: Game, item: str, stocks: Sequence[Stock], search: Search) -> Found:
    places, settings = Counter[str](), settings_of(game)
    for stock in stocks:
        places[_place(stock, search)] += stock.count
    if item in game.items and game.items[item].kind is Kind.THROWN:
        return Found(places.total() - places["fled"], 0, LookedIn(dict(places), thrown=True))

    counts = Counter[Shares]()
    for place, count in places.items():
        counts[_shares(settings, place)] += count
    takes = _hazard_takes(settings, search.hazards)
    bulk = search.bulk or game.dice.thrown + places.total() > limits.ROLLED_SHAFTS
    if bulk:
        serviceable, damaged = _in_bulk(counts, takes.values())
        lost_some = serviceable + damaged < sum(_in_bulk(counts, ()))
        took = {name for name, take in takes.items() if take and lost_some}
    else:
        serviceable, damaged, took = _one_by_one(counts, takes, game.dice)
    return Found(
        serviceable, damaged, LookedIn(dict(places), tuple(name for name in takes if name in took), bulk)
    )


def _in_bulk(counts: Mapping[Shares, int], takes: Iterable[int]) -> tuple[int, int]:
    kept = math.prod((Fraction(100 - take, 100) for take in takes), start=Fraction(1, 100))
    fit = kept * sum(shares.serviceable * count for shares, count in counts.items())
    hurt = kept * sum(shares.damaged * count for shares, count in counts.items())
    serviceable, damaged, _ = largest_remainder([fit, hurt, sum(counts.values()) - fit - hurt])
    return serviceable, damaged


def _one_by_one(
    counts: Mapping[Shares, int], takes: Mapping[str, int], dice: Dice
) -> tuple[int, int, set[str]]:
    """The serviceable, the damaged, and the hazards that took any."""
    serviceable = damaged = 0
    took = set()
    for shares, count in counts.items():
        for _ in range(count):
            roll = dice.fresh("shaft", 100)
            if roll > 100 - shares.lost:
                continue
            if hazard := next(
                (name for name, take in takes.items() if dice.fresh("hazard", 100) <= take), ""
            ):
                took.add(hazard)
            elif roll <= shares.serviceable:
                serviceable += 1
            else:
                damaged += 1
    return serviceable, damaged, took
