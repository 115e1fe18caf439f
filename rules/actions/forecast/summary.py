"""What many fights add up to."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rules.actions.forecast.fight import Ending, Fought
from rules.combat.figures import Forecast, Risk
from rules.model.combatant import Who

_Z = 1.96
"""For a range that holds 19 times in 20."""


class Summary(NamedTuple):
    figure: Forecast
    likely: tuple[float, float]
    """The least and the most that the true chance of winning is likely to be."""
    stand_offs: float
    usual_rounds: tuple[int, int, int]
    """The middle fight's length, between those of the shortest and longest tenths."""
    spent: dict[str, float]
    """In the average fight, most first."""

    @property
    def wins(self) -> float:
        return self.figure.won[-1]


def likely_range(share: float, fights: int) -> tuple[float, float]:
    """Wilson's interval, which has some width even if every fight went the same way."""
    weight = _Z**2 / fights
    middle = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0, middle - margin), min(1, middle + margin)


def summarise(fights: Sequence[Fought], characters: Sequence[Who], *, can_die: bool) -> Summary:
    count, lengths = len(fights), sorted(each.rounds for each in fights)
    endings = Counter((each.ending, each.rounds) for each in fights)

    def by_round(ending: Ending) -> tuple[float, ...]:
        so_far = accumulate(endings[ending, number] for number in range(1, lengths[-1] + 1))
        return tuple(each / count for each in so_far)

    falls = Counter(who for each in fights for who in each.fell)
    deaths = Counter(who for each in fights for who in each.died)
    risks = tuple(
        Risk(each.name, falls[each.id] / count, deaths[each.id] / count if can_die else None)
        for each in characters
    )
    figure = Forecast(count, by_round(Ending.WON), by_round(Ending.LOST), risks)
    spent = sum((Counter(each.spent) for each in fights), Counter[str]())
    return Summary(
        figure,
        likely_range(figure.won[-1], count),
        sum(each.ending is Ending.STAND_OFF for each in fights) / count,
        (lengths[count // 10], lengths[count // 2], lengths[-1 - count // 10]),
        {item: number / count for item, number in spent.most_common()},
    )
